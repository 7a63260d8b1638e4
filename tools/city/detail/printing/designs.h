// What is printed on signs and posters. `number` counts through the style's words, so that few are used twice.
#pragma once

#include <sprawl/city/detail/printing/canvas.h>

namespace sprawl::city {

struct Design {
    Canvas canvas;
    bool is_tubes = false;  ///< Thin bright lines on a dark board.
};

Design design_sign(uint2 size, const Style& style, std::size_t number, Random& random);
Design design_poster(uint2 size, const Style& style, std::size_t number, Random& random);

constexpr std::size_t kSubjects = 8;

/// A thing for a poster to sell, about `size` tall, lit from its sides in two colours. Any `kind` is valid.
/// At night a face is in deep shade, behind a visor.
void draw_subject(Canvas& canvas, std::size_t kind, float2 middle, float size, float3 first, float3 second,
                  bool is_night);

constexpr Typeface kTypefaces[] = {
    {.width = 0.56f, .weight = 0.1f, .spacing = 0.1f},
    {.width = 0.3f, .weight = 0.085f, .spacing = 0.08f},
    {.width = 0.95f, .weight = 0.1f, .spacing = 0.12f, .is_curved = false},
    {.width = 0.62f, .weight = 0.115f, .spacing = 0.07f, .slant = 0.25f},
    {.width = 0.6f, .weight = 0.085f, .spacing = 0.2f, .hairline = 0.35f, .has_serifs = true},
    {.width = 0.6f, .weight = 0.11f, .spacing = 0.17f, .hairline = 0.7f, .has_serifs = true},
    {.width = 0.55f, .weight = 0.14f, .spacing = 0.08f, .hairline = 0.3f},
    {.width = 0.8f, .weight = 0.09f, .spacing = 0.1f, .slant = 0.3f, .is_curved = false},
    {.width = 0.72f, .weight = 0.05f, .spacing = 0.45f},
    {.width = 0.45f, .weight = 0.075f, .spacing = 0.15f, .slant = 0.2f, .hairline = 0.4f, .has_serifs = true},
};
constexpr Typeface kSmallPrint{.width = 0.55f, .weight = 0.07f, .spacing = 0.24f};

inline const std::string& nth(const std::vector<std::string>& words, std::size_t number) {
    return words[number % words.size()];
}

}  // namespace sprawl::city
