// What the game's movies have in common.
#pragma once

#include <sprawl/app/movies.h>

namespace sprawl::game {

constexpr float4 kCyan = ui::rgb(0x35e6ff);
constexpr float4 kPink = ui::rgb(0xff3d9a);
constexpr float4 kAmber = ui::rgb(0xffc83d);
constexpr float4 kWhite = ui::rgb(0xf4f8ff);
constexpr float4 kGrey = ui::rgb(0x9aa8c2);
constexpr float4 kPanel = ui::rgb(0x070a14, 0.72f);

[[nodiscard]] constexpr float4 faded(float4 colour, float alpha) { return {colour.xyz, colour.w * alpha}; }

/// An overlay has the picture's shape, and is at least this large in its own units.
constexpr float2 kLeastScreen{1440.0f, 1080.0f};
[[nodiscard]] float2 screen_size_for(float2 pixels);

/// A movie that follows the picture's shape.
[[nodiscard]] Shared<ui::Movie> make_overlay(const ui::Fonts& fonts);
/// A group of an overlay that stays `offset` from a place given in shares of the screen.
ui::Element add_anchor(ui::Movie& overlay, ui::Element parent, float2 share, float2 offset = {});

ui::Element add_at(ui::Tree& tree, ui::Element parent, float2 place, Shared<const ui::Content> content = {});
/// Words that never change. `place` is on their first baseline.
ui::Element add_label(ui::Movie& movie, ui::Element parent, float2 place, std::string_view words,
                      const ui::TextStyle& style, ui::Paint paint = kWhite);
/// The same for the value of that name.
ui::Element add_reading(ui::Movie& movie, ui::Element parent, float2 place, std::string_view name,
                        const ui::TextStyle& style, ui::Paint paint = kWhite);

/// With its top left and bottom right corners cut off.
[[nodiscard]] ui::Path plate(const ui::Box& box, float cut);
[[nodiscard]] ui::Path polygon(std::initializer_list<float2> corners);
[[nodiscard]] ui::Gradient ramp(float2 from, float2 to, std::initializer_list<ui::Stop> stops);
[[nodiscard]] ui::Gradient glow(float2 centre, float radius, std::initializer_list<ui::Stop> stops);

}  // namespace sprawl::game
