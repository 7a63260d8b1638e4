#include <sprawl/city/detail/geometry/random.h>
#include <sprawl/city/detail/ground/ground_plan.h>

namespace sprawl::city {
namespace {

constexpr Rgb kCarPaints[] = {grey(0.015f),
                              grey(0.015f),
                              grey(0.7f),
                              grey(0.7f),
                              grey(0.35f),
                              grey(0.35f),
                              grey(0.09f),
                              grey(0.09f),
                              {0.32f, 0.015f, 0.015f},
                              {0.015f, 0.04f, 0.17f},
                              {0.08f, 0.17f, 0.3f},
                              {0.025f, 0.08f, 0.05f},
                              {0.35f, 0.3f, 0.22f}};

void park_car(Tile& tile, Point place, Point facing, bool urban) {
    constexpr Prop kShapes[] = {Prop::saloon,    Prop::saloon,     Prop::saloon,     Prop::hatchback,
                                Prop::hatchback, Prop::off_roader, Prop::off_roader, Prop::van};
    constexpr double kHalfWheelbase = 1.4;
    Random random(mix(seed_of(place), seed_of("car")));
    const bool is_taxi = urban && random.chance(0.1);
    const Prop shape = is_taxi ? Prop::taxi : random.pick(kShapes);
    const Terrain& terrain = tile.site.terrain;
    tile.place(shape, {place, terrain.height(place), facing, float3(1.0f),
                       is_taxi ? Rgb{0.8f, 0.45f, 0.02f} : random.pick(kCarPaints)});
    const double fall =
        terrain.height(place - facing * kHalfWheelbase) - terrain.height(place + facing * kHalfWheelbase);
    Quat& rotation = tile.prefab.nodes.back().rotation;
    if (fall != 0) rotation = rotation * Quat::from_axis_angle({1, 0, 0}, float(std::atan2(fall, 2 * kHalfWheelbase)));
}

void line_with_cars(Tile& tile, const Street& street, double side) {
    constexpr double kSpace = 6.1, kFromKerb = 1.1, kHalfCar = 2.6;
    const double end = street.path.length() - clear_reach(street, 1) - kSpace;
    for (double station = clear_reach(street, 0) + kSpace; station < end; station += kSpace) {
        Random random(seed_of(street.path.at(station).at(side)));
        const Section cut = street.path.at(station + random.spread(0.4));
        const Point place = cut.at(side * (street.half_width - kFromKerb));
        const auto blocks_crossing = [&](double crossing) { return std::abs(crossing - station) < kSpace; };
        if (!contains(tile.bounds, place) || !random.chance(street.urban ? 0.55 : 0.3) ||
            std::ranges::any_of(street.crossings, blocks_crossing) ||
            tile.site.streets.nearest(place, kHalfCar, &street) || tile.site.is_built_on(place, 1)) {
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
            if (!contains(tile.bounds, place) || !Random(seed_of(place)).chance(0.55)) continue;
            const auto is_free = [&](double reach) { return plan.use_at(place + facing * reach).area == &area; };
            if (is_free(2.4) && is_free(-2.4) && plan.footing(place, 2.5)) park_car(tile, place, facing, false);
        }
    }
}

}  // namespace

void park_cars(Tile& tile, const GroundPlan& plan) {
    for (const Street* street : tile.site.streets.near(tile.bounds)) {
        if (street->lanes.parking_left) line_with_cars(tile, *street, -1);
        if (street->lanes.parking_right) line_with_cars(tile, *street, 1);
    }
    for (const std::uint32_t index : tile.site.areas.find(tile.bounds)) {
        const Area& area = tile.site.description.areas[index];
        if (area.kind == AreaKind::parking) fill_car_park(tile, plan, area);
    }
}

}  // namespace sprawl::city
