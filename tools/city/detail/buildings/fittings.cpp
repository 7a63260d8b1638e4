#include <sprawl/city/detail/buildings/model.h>
#include <sprawl/city/detail/geometry/random.h>

namespace sprawl::city {
namespace {

/// Places `count` of a repeating prop in as few runs as it can. `placement_of(index)` is where a run starts.
void place_runs(const Model& model, Prop first, int count, auto&& placement_of) {
    for (int size = kRunSizes - 1, done = 0; size >= 0; --size) {
        for (; count - done >= 1 << size; done += 1 << size) model.place(first + size, placement_of(done));
    }
}

void add_relief(const Model& model, const Wall& wall) {
    const Look& look = wall.solid->look;
    const double bay = wall.width() / wall.bays;
    const auto at = [&](double bays, int floor, float3 scale, Rgb tint) {
        return Placement{wall.at(bays / wall.bays),
                         wall.bottom + floor * wall.floor_height,
                         wall.facing(),
                         scale,
                         tint,
                         0,
                         kDetailDistance,
                         true};
    };
    const Relief relief = look.facade->relief;
    if (relief == Relief::piers || relief == Relief::fins) {
        // Fins stand on every other mullion.
        const int stride = relief == Relief::fins ? 2 : 1;
        const float3 scale = stretch(stride * bay / kModelBay, (wall.top() - wall.bottom) / kModelWall, 1);
        const Rgb tint =
            relief == Relief::fins ? between(look.wall, grey(0.5f), 0.3f) : between(look.wall, look.trim, 0.4f);
        place_runs(model, relief == Relief::fins ? Prop::fins : Prop::piers, (wall.bays - 1) / stride,
                   [&](int index) { return at(stride * (index + 1), 0, scale, tint); });
    } else if (relief == Relief::bands) {
        const float3 scale = stretch(wall.width() / kModelWall, wall.floor_height / kModelFloor, 1);
        place_runs(model, Prop::bands, wall.floors - 1, [&](int index) { return at(0, index + 1, scale, look.trim); });
    }
}

/// It is the very top of its building, and so counts as part of it.
void add_beacon(const Model& model, Point position, double y) {
    model.place(Prop::beacon,
                {.position = position, .y = y, .streaming_distance = kSkylineDistance, .is_skyline = true});
    prefab::MeshNode& node = model.tile.prefab.nodes.back();
    node.kind = format::SurfaceKind::building;
    node.source = model.building.source;
}

/// Finds room for things on one flat roof.
class Rooftop {
public:
    Rooftop(const Model& model, const Solid& solid, Random& random)
        : model_(model), solid_(solid), box_(fit_box(solid.plan.outer)), random_(random) {}

    /// Where it was put, if there was room.
    std::optional<Point> add(Prop prop, double radius, double scale = 1, Rgb tint = {}) {
        constexpr int kTries = 5;
        radius *= scale;
        for (int attempt = 0; attempt < kTries; ++attempt) {
            const Point share{random_.spread(0.9), random_.spread(0.9)};
            const Point place = box_.at(share.x, share.z);
            if (!has_room(place, radius)) continue;
            taken_.emplace_back(place, radius);
            model_.place(prop, {place, solid_.top, right_of(box_.axis), float3(float(scale)), tint});
            return place;
        }
        return {};
    }

    /// Fills the room that is left with rows of panels and ducts, and with small things between them.
    void clutter(double share) {
        constexpr double kAisle = 2.25, kClearance = 0.95;
        const int rows = int(2 * box_.half_width / kAisle), columns = int(2 * box_.half_length / kRowPitch);
        const Tile& tile = model_.tile;
        const Point facing = right_of(box_.axis);
        const std::array joined{tile.pick(Family::roof_row, random_), tile.pick(Family::roof_row, random_)};
        for (int row = 0; row < rows; ++row) {
            const Point middle = box_.centre + facing * ((row - (rows - 1) / 2.0) * kAisle);
            for (int column = 0; column < columns;) {
                const int end = std::min(column + random_.whole(3, 8), columns);
                const double roll = random_.unit() / share;
                const Pick& run = random_.pick(joined);
                for (; column < end; ++column) {
                    const Point place = middle + box_.axis * ((column - (columns - 1) / 2.0) * kRowPitch);
                    const bool is_run = roll < 0.4;
                    if (!(is_run || random_.chance(0.4 * share)) || !has_room(place, kClearance)) continue;
                    model_.place(is_run ? run : tile.pick(Family::roof_thing, random_), {place, solid_.top, facing});
                }
            }
        }
    }

private:
    [[nodiscard]] bool has_room(Point place, double radius) const {
        const auto crowds = [&](const std::pair<Point, double>& other) {
            return distance(other.first, place) < other.second + radius;
        };
        const auto towers_over = [&](const Solid& other) {
            return &other != &solid_ && other.top >= solid_.top && overlap(other.bounds, around(place, radius)) &&
                   (other.covers(place) || distance_to_edge(other.plan, place) < radius);
        };
        return solid_.covers(place) && distance_to_edge(solid_.plan, place) > radius + 0.5 &&
               std::ranges::none_of(taken_, crowds) && std::ranges::none_of(model_.solids, towers_over);
    }

    const Model& model_;
    const Solid& solid_;
    Box box_;
    Random& random_;
    std::vector<std::pair<Point, double>> taken_;
};

void add_roof_plant(const Model& model, const Solid& solid, Random& random) {
    constexpr double kSmallestRoof = 70, kRoofPerUnit = 130, kMostUnits = 12;
    const double size = area(solid.plan);
    const Facade& facade = *solid.look.facade;
    if (size < kSmallestRoof || facade.scale == Scale::house || !solid.look.has_windows) return;
    Rooftop roof(model, solid, random);
    const bool is_highest = &solid == model.solids.data();
    if (is_highest && solid.top > 10) roof.add(Prop::stair_head, 2.8, size > 500 ? 1.5 : 1, solid.look.wall);
    if (is_highest && solid.top > 19 && solid.top < 110 && facade.finish <= format::Finish::stone &&
        random.chance(0.6 * model.tile.site.density.bustle(model.setting.position))) {
        roof.add(Prop::water_tank, 2, rounded(random.range(0.8, 1.25), 0.125));
    }
    if (is_highest && random.chance(solid.top > 60 ? 0.5 : 0.08)) {
        const double scale = rounded(std::clamp(solid.top / 70, 0.5, 3.0), 0.25);
        const std::optional<Point> mast = roof.add(Prop::aerial, 0.8, scale);
        if (mast && solid.top > 90) add_beacon(model, *mast, solid.top + 10 * scale);
    }
    const int units = int(std::min(size / kRoofPerUnit, kMostUnits) * (is_highest ? 1 : 0.4) + random.unit());
    for (int unit = 0; unit < units; ++unit) {
        const double roll = random.unit();
        const Rgb tint = grey(0.5f + 0.25f * float(random.whole(0, 2)));
        if (roll < 0.25 && size > 400) {
            roof.add(Prop::cooling_tower, 3.9, 1, tint);
        } else {
            roof.add(roll < 0.75 ? Prop::air_handler : Prop::vent, 1.6, 1, tint);
        }
    }
    if (model.dressing > 0) roof.clutter(model.dressing * model.dressing);
}

void add_beacons(const Model& model) {
    constexpr double kHazardHeight = 120;
    const Solid& highest = *std::ranges::max_element(model.solids, {}, &Solid::top);
    if (highest.top < kHazardHeight) return;

    const Ring& ring = highest.plan.outer;
    if (highest.roof.shape == RoofShape::flat) {
        for (const std::size_t corner : {std::size_t(0), ring.size() / 2})
            add_beacon(model, ring[corner], highest.top + 1.2);
    } else if (highest.roof.shape == RoofShape::pyramidal) {
        add_beacon(model, centroid(ring), highest.top);
    }
}

/// Holds up a roof that has no walls.
void add_posts(const Model& model, const Solid& solid) {
    constexpr double kPost = 0.25;
    const Box box = fit_box(solid.plan.outer);
    for (const Point foot : Box{box.centre, box.axis, box.half_length * 0.85, box.half_width * 0.8}.corners()) {
        if (!solid.covers(foot) || model.tile.site.streets.nearest(foot, kPost)) continue;
        model.place(Prop::cube, {foot, -model.foundation, box.axis,
                                 stretch(kPost, solid.bottom + model.foundation, kPost), grey(0.3f)});
    }
}

}  // namespace

void add_fittings(Model& model) {
    Random random(mix(model.setting.seed, seed_of("fittings")));
    for (const Wall& wall : model.walls) {
        if (wall.bays < 2 || wall.floors < 2) continue;
        const bool stands_clear = wall.solid->look.facade->scale == Scale::tower && wall.floors > 5;
        if (wall.faces_street || stands_clear) add_relief(model, wall);
    }
    for (const Solid& solid : model.solids) {
        if (solid.roof.shape == RoofShape::flat) add_roof_plant(model, solid, random);
        if (model.building.use == BuildingUse::canopy && solid.bottom > 0) add_posts(model, solid);
    }
    add_beacons(model);
    const Solid& main = model.solids[0];
    if (model.building.use == BuildingUse::house && main.roof.shape != RoofShape::flat && random.chance(0.7)) {
        const Box box = fit_box(main.plan.outer);
        const Point place = box.at(random.spread(0.3), 0.15);
        if (main.covers(place)) model.place(Prop::chimney, {place, main.top - 0.25, box.axis});
    }
}

}  // namespace sprawl::city
