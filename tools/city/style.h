// What a city looks like, apart from its plan. import::read_style() fills one from a file; docs/styles.md has the keys.
#pragma once

#include <array>
#include <string>
#include <vector>

namespace sprawl::city {

/// A linear colour.
struct Rgb {
    float red = 1;
    float green = 1;
    float blue = 1;

    bool operator==(const Rgb&) const = default;
    constexpr Rgb operator*(double scale) const {
        return {float(red * scale), float(green * scale), float(blue * scale)};
    }
};

/// Every list holds at least one entry, and every mix a weight above 0.
struct Style {
    using Palette = std::vector<Rgb>;
    using Mix = std::array<double, 5>;  ///< Weights of plaster, brick, stone, concrete and curtain glass.

    struct Palettes {
        Palette plaster, brick, stone, concrete, metal, glass;
        Palette flat_roofs, tiled_roofs, sheet_roofs;
        Palette shop_fronts, awnings, sign_boards, cars;
        Palette neon, shop_lights, floodlights, street_lamps, suburb_lamps;
    } palette;

    struct Facades {
        Mix houses, streets, towers, skyscrapers, works;
    } facades{};

    /// Each from 0 to 1.
    struct Signs {
        double density = 0;
        double billboards = 0;
        double screens = 0;
        double tubes = 0;
        double ideograms = 0;
        double light_strips = 0;
    } signs;

    /// UTF-8, in letters that the font has.
    struct Words {
        std::vector<std::string> trades, brands, slogans;
    } words;

    struct Rooms {
        double lit = 1;       ///< Multiplies the usual share.
        double warmth = 0.5;  ///< From 0 to 1.
        double coloured = 0;  ///< From 0 to 1: how many glow in a neon colour.
    } rooms;

    /// Each multiplies the usual amount.
    struct Streets {
        double dressing = 1;
        double trees = 1;
        double parked_cars = 1;
    } streets;

    double backdrop_km = 0;  ///< How far invented towns reach beyond the bounds. With 0 there is no land there.
    double grime = 0.5;      ///< From 0 to 1.
};

}  // namespace sprawl::city
