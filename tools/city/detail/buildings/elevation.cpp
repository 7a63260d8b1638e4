#include <sprawl/city/detail/buildings/elevation.h>

namespace sprawl::city {

Tier Elevation::tier(int floor) const {
    const Composition& plan = look->composition;
    if (!has_tiers) return Tier::shaft;
    const int from_top = floors - 1 - floor;
    if (has_base && floor < std::min(plan.base_floors, floors / 4)) return Tier::base;
    if (from_top < std::min(plan.crown_floors, floors / (look->is_masonry() ? 4 : 12)))
        return look->is_masonry() ? Tier::crown : Tier::plant;
    const bool is_plant = plan.plant_every > 0 && (floor + 1) % plan.plant_every == 0 && from_top > 5;
    return is_plant ? Tier::plant : Tier::shaft;
}

Strip Elevation::strip(int bay) const {
    if (!has_strips) return Strip::usual;
    const int from_end = std::min(bay, bays - 1 - bay), ends = bays > 11 ? 2 : 1;
    switch (look->composition.rhythm) {
        case Rhythm::even:
            return Strip::usual;
        case Rhythm::pavilions:
            return from_end < ends ? Strip::end : Strip::usual;
        case Rhythm::grouped:
            return from_end < 1 ? Strip::end : Strip::feature;
        case Rhythm::centred:
            return from_end >= (bays + 1) / 3 ? Strip::feature : from_end < 1 ? Strip::end : Strip::usual;
        case Rhythm::cored:
            if (bay >= bays / 4 && bay < bays / 4 + ends) return Strip::blank;
            return bay == bays / 4 + ends ? Strip::feature : Strip::usual;
    }
    std::unreachable();
}

bool Elevation::has_pier(int bay) const {
    if (!has_strips || bay <= 0 || bay >= bays) return false;
    if (strip(bay) != strip(bay - 1)) return true;
    // Groups are counted from both ends, and the middle one takes up the difference.
    const int from_end = std::min(bay, bays - bay), group = look->composition.group;
    return look->composition.rhythm == Rhythm::grouped && (from_end - 1) % group == 0 && bays - 2 * from_end != 1;
}

bool Elevation::has_belt(int floor) const {
    if (!has_tiers || floor <= 0 || floor >= floors) return false;
    const int every = look->composition.belt_every;
    const bool is_regular = every > 0 && floor % every == 0 && tier(floor) == Tier::shaft && floors - floor > every;
    return is_regular || tier(floor) != tier(floor - 1);
}

Cell Elevation::cell(int bay, int floor) const {
    const Tier level = tier(floor);
    const Strip column = strip(bay);
    if (level == Tier::base) return {look->composition.base, WindowCut::grand};
    if (column == Strip::blank || (level == Tier::plant && column != Strip::end)) return {};
    if (column == Strip::end) return {look->facade, WindowCut::narrow};
    if (level == Tier::crown) return {look->facade, WindowCut::grand};
    return {column == Strip::feature ? look->composition.feature : look->facade};
}

Paint Elevation::paint(int bay, int floor) const {
    const auto [facade, cut] = cell(bay, floor);
    const Composition& plan = look->composition;
    if (facade == nullptr) {
        if (strip(bay) == Strip::blank) return {material::wall(plan.base->finish), plan.base_colour};
        return {material::louvres, between(look->wall * 0.25, grey(0.04f), 0.5f)};
    }
    const Tier level = tier(floor);
    return {facade->material(cut), level == Tier::base            ? plan.base_colour
                                   : level == Tier::crown         ? between(look->wall, look->trim, 0.6f)
                                   : strip(bay) == Strip::feature ? plan.feature_colour
                                                                  : look->wall};
}

}  // namespace sprawl::city
