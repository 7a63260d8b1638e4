#include <sprawl/city/detail/buildings/model.h>
#include <sprawl/city/detail/geometry/random.h>

namespace sprawl::city {
namespace {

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

    /// Where the first was put, if there was room. Up to `count` stand in a row. Given a distance, they are part of
    /// the skyline.
    std::optional<Point> add(Prop prop, float distance, float3 scale = float3(1.0f), Rgb tint = {}, int count = 1) {
        constexpr int kTries = 6;
        const float3 size = model_.tile.props.facts(prop).size * scale;
        const Point across = right_of(box_.axis), step = across * (1.25 * size.z);
        const Point room{box_.half_length - size.x / 2 - 0.75, box_.half_width - size.z / 2 - 0.75};
        for (int attempt = 0; attempt < kTries && room.x > 0 && room.z > 0; ++attempt) {
            const Point offset{rounded(random_.spread(room.x), 0.5), rounded(random_.spread(room.z), 0.5)};
            const Point first = box_.centre + box_.axis * offset.x + across * offset.z;
            int placed = 0;
            for (; placed < count && take_room(first + step * placed, size); ++placed)
                model_.place(prop, {first + step * placed, solid_.top, across, scale, tint, 0, distance, distance > 0});
            if (placed > 0) return first;
        }
        return {};
    }

    /// Lift motors, a stair and a tank, which stand on the skyline.
    void add_penthouses(double size) {
        const Look& look = solid_.look;
        const float far = solid_.top > 30 ? kLowRiseDistance : kDetailDistance;
        const Rgb tint = look.facade->finish == format::Finish::metal ? grey(0.25f) : look.wall;
        if (solid_.top > 110 && size > 700 && !look.is_masonry() && random_.chance(0.35))
            add(Prop::helipad, kDetailDistance);
        if (solid_.top > 20 && size > 220) {
            const auto side = [&](double half) {
                return rounded(std::clamp(half * random_.range(0.6, 0.95) / kPlantRoom.out, 0.5, 2.5), 0.125);
            };
            const double length = side(box_.half_length), width = side(box_.half_width);
            add(Prop::plant_room, far, stretch(length, solid_.top > 70 ? 1.25 : 0.875, width), tint);
        }
        const double bustle = model_.tile.site.density.bustle(model_.setting.position);
        const std::optional<Point> stair = add(Prop::stair_head, kDetailDistance, float3(1.0f), tint);
        if (stair && random_.chance(model_.dressing * bustle)) {
            model_.tile.add_glow(*stair + right_of(box_.axis) * 3.5, model_.floor_y + solid_.top + 3.25,
                                 random_.pick(model_.tile.site.style.palette.shop_lights) * 700, 22);
        }
        for (int tank = 0; tank < (size > 600 ? 2 : 1) && solid_.top > 19 && solid_.top < 130 && look.is_masonry();
             ++tank) {
            if (random_.chance(0.7 * bustle)) add(Prop::water_tank, far, float3(0.125f * float(random_.whole(7, 10))));
        }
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
                    const bool is_run = roll < 0.25;
                    if (!(is_run || random_.chance(0.4 * share)) || !has_room(place, kClearance)) continue;
                    if (is_run) {
                        model_.place(run, {place, solid_.top, facing});
                    } else {
                        const Pick thing = tile.pick(Family::roof_thing, random_);
                        model_.place(thing, {place, solid_.top, facing, float3(0.125f * float(random_.whole(5, 9)))});
                    }
                }
            }
        }
    }

private:
    /// A long thing takes the room of a row of discs.
    bool take_room(Point place, float3 size) {
        const double radius = 0.6 * std::min(size.x, size.z);
        const int discs = int(std::ceil(std::max(size.x, size.z) / std::min(size.x, size.z) - 0.2));
        const Point half = (size.x > size.z ? box_.axis : right_of(box_.axis)) * (std::abs(size.x - size.z) / 2);
        const auto row = std::views::iota(0, discs) | std::views::transform([&](int disc) {
                             return between(place - half, place + half, discs == 1 ? 0.5 : disc / (discs - 1.0));
                         });
        if (!std::ranges::all_of(row, [&](Point middle) { return has_room(middle, radius); })) return false;
        for (const Point middle : row) taken_.emplace_back(middle, radius);
        return true;
    }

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
    constexpr double kSmallestRoof = 70, kRoofPerUnit = 170, kMostUnits = 9;
    const double size = area(solid.plan);
    const Facade& facade = *solid.look.facade;
    if (size < kSmallestRoof || facade.scale == Scale::house || !solid.look.has_windows) return;
    Rooftop roof(model, solid, random);
    const bool is_highest = &solid == model.solids.data();
    if (is_highest && solid.top > 10) roof.add_penthouses(size);
    if (is_highest && random.chance(solid.top > 60 ? 0.65 : 0.1)) {
        const double scale = rounded(std::clamp(solid.top / 60, 0.5, 3.0), 0.25);
        const bool is_lattice = solid.top > 90 && random.chance(0.6);
        const std::optional<Point> mast =
            roof.add(is_lattice ? Prop::mast : Prop::aerial, is_lattice ? kLowRiseDistance : 0, float3(float(scale)));
        if (mast && is_lattice) add_beacon(model, *mast, solid.top + 10 * scale);
    }
    const int units = int(std::min(size / kRoofPerUnit, kMostUnits) * (is_highest ? 1 : 0.5) + random.unit());
    for (int unit = 0; unit < units; ++unit) {
        const double roll = random.unit();
        const Rgb tint = grey(0.5f + 0.25f * float(random.whole(0, 2)));
        if (roll < 0.28 && size > 300) {
            roof.add(Prop::cooling_tower, kDetailDistance, float3(size > 900 ? 1.375f : 1.0f), tint, 2);
        } else if (roll < 0.45) {
            roof.add(Prop::duct, kDetailDistance, stretch(size > 400 ? 1 : 0.5, 1, 1), tint, 2);
        } else if (roll < 0.55 && solid.top < 60) {
            roof.add(Prop::skylight, kDetailDistance, float3(1.0f), {}, 3);
        } else {
            roof.add(roll < 0.82 ? Prop::air_handler : Prop::vent, roll < 0.82 ? kDetailDistance : 0, float3(1.0f),
                     tint, 3);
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
