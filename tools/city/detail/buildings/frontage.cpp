#include <sprawl/city/detail/buildings/model.h>

namespace sprawl::city {
namespace {

/// Covers a ground-floor window with a door. Returns the share of the wall's width at which it stands.
double add_door(Model& model, const Wall& wall, Random& random) {
    const int bay = random.whole(0, wall.bays - 1);
    const auto [facade, cut] = wall.cell(bay, 0);
    const format::WindowLayout windows = (facade ? facade : wall.solid->look.facade)->windows_of(cut);
    const double share = (bay + 0.5) / wall.bays;
    const double width = windows.width * wall.width() / wall.bays,
                 top = (windows.sill + windows.height) * wall.floor_height;
    const double scale = std::max(std::ceil(width * 8) / 8, 1.0), rise = std::max(std::ceil(top / 2.1 * 8) / 8, 1.0);
    constexpr double kWidestDoor = 2, kHighestStep = 0.9;
    if (scale > kWidestDoor || model.floor_y - model.tile.site.terrain.height(wall.at(share)) > kHighestStep)
        return share;
    model.place(model.tile.pick(Family::door, random), {wall.at(share), 0, wall.facing(), stretch(scale, rise, 1)});
    model.hoardings.push_back({&wall, share, share, 0, top});
    return share;
}

/// Stands things along the foot of a wall, clear of its doors and of the road.
void line_wall(const Model& model, const Wall& wall, std::optional<Point> door, Random& random) {
    constexpr double kPitch = 1.9, kPassage = 1.6;
    Tile& tile = model.tile;
    const int places = int(wall.width() / kPitch) - 1;
    const Point facing = wall.facing();
    for (int place = 0; place < places;) {
        const double roll = random.unit();
        const Family family = wall.shop_bays == 0 || roll < 0.15 ? Family::refuse
                              : roll < 0.4                       ? Family::cafe_table
                                                                 : Family::shop_thing;
        const double share = model.dressing * (family == Family::cafe_table ? 1 : wall.shop_bays > 0 ? 0.7 : 0.3);
        const Pick table = tile.pick(Family::cafe_table, random);
        for (const int end = std::min(place + random.whole(2, 4), places); place < end; ++place) {
            if (!random.chance(share)) continue;
            const Pick thing = family == Family::cafe_table ? table : tile.pick(family, random);
            const double depth = tile.props.facts(thing.prop).size.z / 2 + (family == Family::cafe_table ? 0.4 : 0.15);
            const Point foot = wall.at((place + 1.0) / (places + 1), depth);
            if (door && distance(foot, *door) < 1.6) continue;
            if (model.room && distance(foot, model.room->door) < model.room->door_width / 2 + 1) continue;
            const std::optional<double> y = model.ground.footing(foot, 0.1);
            if (y && !tile.site.streets.nearest(foot, depth + kPassage)) tile.place(thing, {foot, *y, facing});
        }
    }
}

void add_shop_lamps(const Model& model, const Wall& wall, Random& random) {
    if (!random.chance(model.dressing)) return;
    const Pick lamp = model.tile.pick(Family::wall_lamp, random);
    for (int pier = 1; pier < wall.shop_bays; ++pier)
        model.place(lamp, {wall.at(double(pier) / wall.shop_bays), 2.125, wall.facing()});
}

}  // namespace

void dress_frontage(Model& model) {
    Random random(mix(model.setting.seed, seed_of("frontage")));
    for (const Wall& wall : model.walls) {
        const bool is_on_ground = wall.shop_bays > 0 || wall.bottom <= model.shop_height;
        if (wall.blank || !is_on_ground || wall.solid->bottom > 0 || !wall.solid->look.has_windows) continue;
        const bool has_door = wall.faces_street && wall.bays > 0 && wall.floors > 0 && wall.bottom == 0;
        if (wall.solid->look.facade->scale == Scale::house) {
            if (has_door) return lay_out_garden(model, wall, add_door(model, wall, random));
            continue;
        }
        const std::optional<Point> door =
            has_door ? std::optional(wall.at(add_door(model, wall, random))) : std::nullopt;
        add_shop_lamps(model, wall, random);
        line_wall(model, wall, door, random);
    }
}

}  // namespace sprawl::city
