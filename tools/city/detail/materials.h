// The city's materials. They are white: colour comes from vertices and tints.
#pragma once

#include <sprawl/city/style.h>
#include <sprawl/format/material.h>

#include <cstdint>
#include <span>
#include <vector>

namespace sprawl::city {

namespace material {

constexpr std::uint32_t kFinishCount = 5;

/// Indices into the library's materials.
enum Index : std::uint32_t {
    matte,
    cloth,
    painted_metal,
    bare_metal,
    plastic,
    car_paint,
    // No tint changes the other parts of a car.
    car_trim,
    car_gloss,
    car_glass,
    car_lamp,
    chrome,
    car_signal,   ///< A lamp that glows by day too.
    clean_paint,  ///< For cars that move.
    // Of the parts of a person, only the dyed ones take a tint.
    dyed_fabric,
    dyed_leather,
    fabric,
    leather,
    skin,
    hair,
    canopy,
    neon_trim,
    dark_glass,
    asphalt,
    road_paint,
    paving,
    grass,
    water,
    leaf_card,
    leaf_mass,
    bark,
    billboard,
    neon,
    light_strip,
    light_box,
    letter_face,
    printed_sign,   ///< Shows the image of the signs,
    printed_tubes,  ///< this shows it brighter,
    lit_poster,     ///< and this by day too.
    louvres,
    lamp_glow,
    lamp_spark,  ///< Stands for a lamp's head from far off.
    signal_glow,
    flat_roof,
    pitched_roof,
    metal_roof,
    room_glow,
    clear_glass,
    lit_asphalt,  ///< It glows with distance, until it matches the next,
    lit_road,     ///< which stands for asphalt and its lamps in proxies.
    lit_land,     ///< Stands for a whole town's streets and yards.
    first_wall,
    first_shop_front = first_wall + kFinishCount,
    first_facade = first_shop_front + kFinishCount,
};

constexpr std::uint32_t wall(format::Finish finish) { return first_wall + std::uint32_t(finish); }
constexpr std::uint32_t shop_front(format::Finish finish) { return first_shop_front + std::uint32_t(finish); }

}  // namespace material

/// The sort of building that a facade suits.
enum class Scale : std::uint8_t { house, street, tower, works };

/// What stands out from a facade.
enum class Relief : std::uint8_t { none, piers, fins, bands, balconies, fire_escape, braces };

/// Which size of its window a facade shows.
enum class WindowCut : std::uint8_t { usual, narrow, grand };

/// One way of putting windows in a wall.
struct Facade {
    Scale scale;
    format::Finish finish;
    format::WindowLayout windows;
    double bay_width;
    double floor_height;
    Relief relief = Relief::none;

    [[nodiscard]] std::uint32_t material(WindowCut cut = WindowCut::usual) const;
    [[nodiscard]] format::WindowLayout windows_of(WindowCut cut) const;
    /// 0 for a wall too narrow for a window.
    [[nodiscard]] int bays_in(double width) const { return int(width / bay_width + 0.35); }
};

std::span<const Facade> facades();
std::vector<format::Material> make_materials(const Style& style);

}  // namespace sprawl::city
