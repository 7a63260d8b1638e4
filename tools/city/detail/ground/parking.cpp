#include <sprawl/city/detail/geometry/random.h>
#include <sprawl/city/detail/ground/ground_plan.h>
#include <sprawl/city/detail/props/cars/cars.h>

namespace sprawl::city {
namespace {

/// For the car last placed, which is waiting for someone.
void switch_lights_on(Tile& tile, CarKind kind, Point place, Point facing) {
    prefab::MeshNode lamps = tile.prefab.nodes.back();
    lamps.mesh.index = std::uint32_t(Prop::first_car_lamps + int(kind));
    lamps.tint = prefab::kWhite;
    tile.prefab.nodes.push_back(lamps);
    const CarSize& size = size_of(kind);
    for (const double side : {-0.68, 0.68}) {
        tile.add_head_light(place + facing * (size.half_length + 0.1) + right_of(facing) * (side * size.half_width),
                            lamps.position.y + size.nose - 0.1, facing);
    }
}

void park_car(Tile& tile, Point place, Point facing, bool urban) {
    using enum CarKind;
    constexpr CarKind kKinds[] = {saloon,     saloon,     saloon,     hatchback, hatchback, estate,
                                  off_roader, off_roader, off_roader, van,       pickup};
    constexpr double kHalfWheelbase = 1.4;
    Random random(mix(seed_of(place), seed_of("car")));
    CarKind kind = random.pick(kKinds);
    if (random.chance(0.03 + 0.2 * tile.site.neon(place))) kind = coupe;
    if (urban && random.chance(0.06)) kind = lorry;
    if (urban && random.chance(0.14)) kind = taxi;
    const Rgb paint = kind == taxi                        ? kTaxiPaint
                      : kind == van && random.chance(0.7) ? kVanPaint
                      : kind == coupe                     ? random.pick(kLoudPaints)
                                                          : random.pick(tile.site.style.palette.cars);
    const Terrain& terrain = tile.site.terrain;
    const double rise =
        terrain.height(place + facing * kHalfWheelbase) - terrain.height(place - facing * kHalfWheelbase);
    tile.place(Prop::first_car + int(kind), {.position = place,
                                             .y = terrain.height(place),
                                             .facing = facing,
                                             .tint = paint,
                                             .seed = kind == taxi ? std::uint32_t(random.whole(0, 255)) : 0,
                                             .climb = rise / (2 * kHalfWheelbase)});
    if (urban && random.chance(kind == taxi ? 0.7 : 0.2)) switch_lights_on(tile, kind, place, facing);
}

void line_with_cars(Tile& tile, const Street& street, double side) {
    constexpr double kFromKerb = 1.1, kHalfCar = 2.6;
    const double end = street.path.length() - clear_reach(street, 1) - kParkingSpace;
    for (double station = clear_reach(street, 0) + kParkingSpace; station < end; station += kParkingSpace) {
        Random random(seed_of(street.path.at(station).at(side)));
        const Section cut = street.path.at(station + random.spread(0.3));
        const Point place = cut.at(side * (street.half_width - kFromKerb));
        const auto blocks_crossing = [&](double crossing) { return std::abs(crossing - station) < kParkingSpace; };
        if (!contains(tile.bounds, place) ||
            !random.chance((street.urban ? 0.7 : 0.3) * tile.site.style.streets.parked_cars) ||
            std::ranges::any_of(street.crossings, blocks_crossing) ||
            tile.site.streets.nearest(place, kHalfCar, &street) || tile.site.is_built_on(place, 1)) {
            continue;
        }
        if (street.urban && random.chance(0.05 * std::sqrt(tile.site.greenery())) &&
            tile.site.terrain.is_level(around(place, kHalfCar))) {
            tile.place(tile.pick(Family::road_works, random),
                       {place, tile.site.terrain.height(place), cut.right * -side});
            continue;
        }
        park_car(tile, place, cut.forward() * (street.road->one_way ? 1 : side), street.urban);
    }
}

void fill_car_park(Tile& tile, const GroundPlan& plan, const Area& area) {
    constexpr double kBay = 2.6, kRowPitch = 8.5, kLargest = 40000;
    const Box box = fit_box(area.polygon.outer);
    if (box.area() > kLargest) return;
    for (double across = 3 - box.half_width; across < box.half_width; across += kRowPitch) {
        for (double along = 2 - box.half_length; along < box.half_length; along += kBay) {
            const Point facing = right_of(box.axis), place = box.centre + box.axis * along + facing * across;
            if (!contains(tile.bounds, place) ||
                !Random(seed_of(place)).chance(0.55 * tile.site.style.streets.parked_cars))
                continue;
            const auto is_free = [&](double reach) { return plan.use_at(place + facing * reach).area == &area; };
            if (is_free(2.4) && is_free(-2.4) && plan.footing(place, 2.5)) park_car(tile, place, facing, false);
        }
    }
}

}  // namespace

void park_cars(Tile& tile, const GroundPlan& plan) {
    for (const Street* street : tile.site.streets.near(tile.bounds)) {
        if (street->lanes.parking_left && !has_cycle_lane(*street)) line_with_cars(tile, *street, -1);
        if (street->lanes.parking_right) line_with_cars(tile, *street, 1);
    }
    for (const std::uint32_t index : tile.site.areas.find(tile.bounds)) {
        const Area& area = tile.site.description.areas[index];
        if (area.kind == AreaKind::parking) fill_car_park(tile, plan, area);
    }
}

}  // namespace sprawl::city
