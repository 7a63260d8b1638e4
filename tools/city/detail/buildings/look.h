#pragma once

#include <sprawl/city/detail/geometry/shape.h>
#include <sprawl/city/detail/materials.h>

namespace sprawl::city {

/// What a building's look is chosen from, besides the appearance that the map gives it.
struct Setting {
    std::uint64_t seed = 0;
    BuildingUse use = BuildingUse::unknown;
    Point position;
    double height = 0;
    double footprint = 0;
    bool urban = false;
};

/// How bays differ along a wall: not at all, at its ends, in groups between piers, in its middle, or beside a core.
enum class Rhythm : std::uint8_t { even, pavilions, grouped, centred, cored };

/// What keeps a large wall from being one window repeated. A count of 0 leaves the thing out.
struct Composition {
    const Facade* base;
    const Facade* feature;
    Rgb base_colour;
    Rgb feature_colour;
    Rhythm rhythm = Rhythm::even;
    int group = 2;  ///< Bays between piers.
    int base_floors = 0;
    int crown_floors = 0;
    int plant_every = 0;  ///< Floors.
    int belt_every = 0;
};

struct Look {
    const Facade* facade;
    Rgb wall;
    Rgb trim;  ///< Cornices, ledges and parapets.
    Rgb base;  ///< The shop floor.
    Rgb flat_roof;
    Rgb pitched_roof;
    format::Finish base_finish;
    bool has_windows;
    double cornice;  ///< How far it stands out; 0 for none.
    Composition composition;

    [[nodiscard]] bool is_masonry() const { return facade->finish <= format::Finish::stone; }
    [[nodiscard]] Paint wall_paint() const { return {material::wall(facade->finish), wall}; }
    [[nodiscard]] Paint trim_paint() const {
        return {material::wall(facade->finish == format::Finish::brick ? format::Finish::plaster : facade->finish),
                trim};
    }
};

/// The parts of one building match wherever their appearances do.
Look choose_look(const Style& style, const Setting& setting, const Appearance& appearance);

}  // namespace sprawl::city
