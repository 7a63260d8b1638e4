// What one person looks like.
#pragma once

#include <sprawl/city/detail/cast/skeleton.h>
#include <sprawl/city/detail/geometry/shape.h>

namespace sprawl::city {

enum class Top : std::uint8_t { tee, hoodie, jacket, suit, puffer, coat };
enum class Bottom : std::uint8_t { trousers, leggings, skirt };
enum class Hair : std::uint8_t { shaved, short_cut, curls, crest, cap, beanie, bob, long_cut, bun, ponytail };
enum class Luggage : std::uint8_t { none, backpack, satchel };
enum class Eyewear : std::uint8_t { none, shades, visor };

struct Outfit {
    Build build = Build::broad;
    float girth = 0;  ///< From 0 for lean to 1.
    Top top = Top::tee;
    Bottom bottom = Bottom::trousers;
    Hair hair = Hair::short_cut;
    Luggage luggage = Luggage::none;
    Eyewear eyewear = Eyewear::none;
    bool has_beard = false;
    bool has_boots = false;

    Rgb skin;
    Rgb hair_colour;
    Paint outer;  ///< The top. It is white, for a tint to colour.
    Paint shirt;
    Paint legwear;
    Paint shoes;
    Paint soles;
    Paint accent;  ///< Of a tie, a hat or a bag.
    std::optional<Paint> neon;
    std::optional<Paint> umbrella;
    std::vector<std::uint32_t> tints;
    std::uint64_t seed = 0;
};

/// Neighbouring indices differ in build, top and hair.
[[nodiscard]] Outfit choose_outfit(std::size_t index, const Style& style);

}  // namespace sprawl::city
