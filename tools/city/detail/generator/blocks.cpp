#include <sprawl/city/detail/generator/blocks.h>

namespace sprawl::city {
namespace {

constexpr double kSmallestLot = 60;

/// Measures out of a ring across one of its edges.
Slope beyond_edge(Point from, Point to) { return Slope::from(from, right_of(direction(from, to))); }

Slope shifted(const Slope& slope, double by) { return {slope.gradient, slope.offset + by}; }

/// Halves a block unevenly, again and again, into lots of about `size` square metres.
void split_into_lots(Random& random, const Ring& block, double size, std::vector<Ring>& lots) {
    if (block.empty()) return;
    if (signed_area(block) < size * random.range(0.6, 1.9)) return lots.push_back(block);
    const Box box = fit_box(block);
    const Slope cut = Slope::from(box.at(random.spread(0.3), 0), box.axis);
    split_into_lots(random, clipped(block, cut), size, lots);
    split_into_lots(random, clipped(block, -cut), size, lots);
}

/// Cuts a strip off each side of a block, longest first, and each strip into lots. Calls `visit(lot, along)`, where
/// the street is to the right of `along`. Returns the land left in the middle.
Ring for_each_frontage(Random& random, const Ring& block, double depth, double width, auto&& visit) {
    std::vector<std::pair<Point, Point>> sides;
    for_each_edge(block, [&](Point from, Point to) { sides.emplace_back(from, to); });
    std::ranges::stable_sort(sides, std::greater{}, [](const auto& side) { return distance(side.first, side.second); });
    Ring rest = block;
    for (const auto& [from, to] : sides) {
        const Slope back = shifted(beyond_edge(from, to), depth);
        Ring strip = clipped(rest, -back);
        rest = clipped(rest, back);
        const Point along = direction(from, to);
        while (!strip.empty()) {
            const Box box = box_along(strip, along);
            const double wanted = width * random.range(0.7, 1.45);
            const double taken = 2 * box.half_length < wanted + 0.6 * width ? 2 * box.half_length + 1 : wanted;
            const Slope side = Slope::from(box.at(-1, 0) + along * taken, along);
            const Ring lot = clipped(strip, side);
            strip = clipped(strip, -side);
            if (signed_area(lot) > kSmallestLot) visit(lot, along);
        }
    }
    return rest;
}

void add_part(Building& building, Ring plan, double height, Roof roof = {}) {
    building.parts.push_back({.polygon = {std::move(plan)}, .massing = {.height = float(height), .roof = roof}});
}

/// A wall-to-wall building, now and then with a set-back top storey or a mansard.
void add_street_building(Developer& developer, const Ring& lot, double height) {
    constexpr BuildingUse kUses[] = {BuildingUse::apartments, BuildingUse::apartments, BuildingUse::apartments,
                                     BuildingUse::apartments, BuildingUse::office,     BuildingUse::retail,
                                     BuildingUse::hotel};
    Random& random = developer.random;
    const BuildingUse use = random.pick(kUses);
    const double roll = random.unit();
    const bool has_mansard = roll < 0.18 && height < 28;
    Building& building =
        developer.add_building(use, lot, rounded(height, 0.25), has_mansard ? Roof{RoofShape::mansard, 3.5f} : Roof{});
    if (roll < 0.7 || height < 20) return;
    const Ring upper = inset(lot, 2.5);
    if (signed_area(upper) < kSmallestLot) return;
    add_part(building, lot, rounded(height, 0.25));
    add_part(building, upper, rounded(height * random.range(1.15, 1.4), 0.25));
}

void add_house(Developer& developer, const Ring& lot, Point along, RoofShape usual_roof) {
    Random& random = developer.random;
    const Box land = box_along(lot, along);
    const Point front = right_of(along);
    Box house{.axis = along,
              .half_length = std::min(land.half_length - 1.6, random.range(4.5, 7)),
              .half_width = random.range(4, 5.5)};
    house.centre = land.at(0, 1) - front * (house.half_width + random.range(3.5, 5.5));
    const auto fits = [&](const Box& box) {
        return std::ranges::all_of(box.corners(), [&](Point corner) { return contains(lot, corner); });
    };
    if (house.half_length < 3.2 || !fits(house)) return;
    const double eaves = random.chance(0.72) ? 5.875 : 3.125, rise = rounded(random.range(2.2, 3.8), 0.125);
    const RoofShape shape = random.chance(0.7) ? usual_roof : RoofShape::gabled;
    developer.add_building(BuildingUse::house, house.corners(), eaves + rise,
                           {.shape = shape, .height = float(rise), .across = random.chance(0.3)});
    const Box shed{land.at(random.spread(0.5), -0.76), along, 1.7, 2.2};
    if (random.chance(0.3) && fits(shed) && dot(house.at(0, -1) - shed.at(0, 1), front) > 1) {
        developer.add_building(BuildingUse::shed, shed.corners(), 3, {RoofShape::gabled, 0.75f});
    }
}

void add_tanks(Developer& developer, const Box& yard) {
    const double radius = std::min(developer.random.range(6, 10), yard.half_width - 1),
                 height = developer.random.range(9, 18);
    const int columns = int(yard.half_length / (radius + 1)), rows = int(yard.half_width / (radius + 1));
    for (int tank = 0; tank < columns * rows; ++tank) {
        const int row = tank / columns;
        const Point middle = yard.at((2.0 * (tank % columns) + 1) / columns - 1, (2.0 * row + 1) / rows - 1);
        developer
            .add_building(BuildingUse::shed, ellipse({middle, yard.axis, radius, radius}, 20), height,
                          {RoofShape::dome, 1.5f})
            .appearance = {WallMaterial::plaster, Colour{225, 226, 222}, Colour{200, 202, 204}};
    }
}

void add_factory(Developer& developer, const Box& yard) {
    Random& random = developer.random;
    const Box hall{yard.at(0, -0.2), yard.axis, yard.half_length, yard.half_width * 0.8};
    const double eaves = rounded(random.range(7, 15), 0.5);
    Building& building = developer.add_building(BuildingUse::industrial, hall.corners(), eaves);
    constexpr RoofShape kRoofs[] = {RoofShape::flat, RoofShape::flat, RoofShape::gabled, RoofShape::round,
                                    RoofShape::skillion};
    const RoofShape shape = random.pick(kRoofs);
    const int aisles = shape == RoofShape::flat ? 0 : int(hall.half_length / (shape == RoofShape::skillion ? 4 : 9));
    for (int aisle = 0; aisle < aisles; ++aisle) {
        const Box plan{hall.at((2.0 * aisle + 1) / aisles - 1, 0), hall.axis, hall.half_length / aisles,
                       hall.half_width};
        add_part(building, plan.corners(), eaves + 3.5,
                 {shape, 3.5f, float(angle_between(hall.axis, {0, -1}) / kDegree)});
    }
    if (yard.half_width < 16 || !random.chance(0.35)) return;
    developer
        .add_building(BuildingUse::shed, ellipse({yard.at(random.spread(0.7), 0.82), yard.axis, 2, 2}, 16),
                      random.range(40, 70))
        .appearance.material = WallMaterial::brick;
}

/// A rounded, uneven outline that fills most of a box.
Ring blob(Random& random, const Box& box) {
    constexpr int kSides = 36;
    const double first_phase = random.range(0, kTurn), second_phase = random.range(0, kTurn);
    Ring ring = ellipse(box, kSides);
    for (int side = 0; side < kSides; ++side) {
        const double angle = kTurn * side / kSides;
        ring[side] =
            between(box.centre, ring[side],
                    0.88 + 0.07 * std::sin(2 * angle + first_phase) + 0.05 * std::sin(3 * angle + second_phase));
    }
    return ring;
}

}  // namespace

Building& Developer::add_building(BuildingUse use, Ring plan, double height, Roof roof) {
    Building& building = city.buildings.emplace_back("building/" + std::to_string(city.buildings.size() + 1));
    building.use = use;
    building.outline.push_back({std::move(plan)});
    building.massing = {.height = float(height), .roof = roof};
    return building;
}

void Developer::add_area(AreaKind kind, Ring outline) {
    if (!outline.empty())
        city.areas.push_back({"area/" + std::to_string(city.areas.size() + 1), kind, {std::move(outline)}});
}

Road& Developer::add_road(RoadClass road_class, double width, std::span<const Point> line) {
    Road& road = city.roads.emplace_back("road/" + std::to_string(city.roads.size() + 1));
    road.road_class = road_class;
    road.width = float(width);
    // Not a round number, so that round positions never fall on the edge between two ids.
    constexpr double kSamePlace = 0.1372953;
    for (const Point point : line) {
        const auto id = std::int64_t(seed_of(point, kSamePlace));
        if (road.line.empty() || road.line.back().id != id) road.line.push_back({point, id});
    }
    return road;
}

Ring inset(const Ring& block, double by) {
    Ring inner = block;
    for_each_edge(block, [&](Point from, Point to) { inner = clipped(inner, shifted(beyond_edge(from, to), by)); });
    return inner;
}

Box inner_box(const Ring& block) {
    Box box = fit_box(block);
    box.centre = centroid(block);
    double scale = 1;
    for_each_edge(block, [&](Point from, Point to) {
        const Slope out = beyond_edge(from, to);
        const double reach = std::abs(dot(out.gradient, box.axis)) * box.half_length +
                             std::abs(leftward(out.gradient, box.axis)) * box.half_width;
        scale = std::min(scale, -out(box.centre) / reach);
    });
    return {box.centre, box.axis, box.half_length * scale, box.half_width * scale};
}

void fill_with_towers(Developer& developer, const Ring& block, double height, bool landmark) {
    constexpr double kLotSize = 1900, kTowerLot = 1050;
    Random& random = developer.random;
    if (landmark) return add_tower(developer, block, height, true);
    std::vector<Ring> lots;
    split_into_lots(random, block, kLotSize, lots);
    for (const Ring& lot : lots) {
        const double roll = random.unit();
        if (signed_area(lot) > kTowerLot && roll > 0.25) {
            add_tower(developer, lot, 50 + height * roll * random.range(0.35, 1), false);
        } else if (roll < 0.05) {
            developer.add_area(random.chance(0.5) ? AreaKind::plaza : AreaKind::park, inset(lot, 1));
        } else {
            std::vector<Ring> plots;
            split_into_lots(random, lot, kLotSize / 4, plots);
            for (const Ring& plot : plots) {
                if (signed_area(plot) > kSmallestLot) add_street_building(developer, plot, random.range(15, 46));
            }
        }
    }
}

void fill_with_terraces(Developer& developer, const Ring& block, double height) {
    Random& random = developer.random;
    if (signed_area(block) > 1500 && random.chance(0.1)) return fill_with_towers(developer, block, 2.5 * height, false);
    const double depth = random.range(14, 19), width = random.range(13, 22);
    const Ring court = for_each_frontage(random, block, depth, width, [&](const Ring& lot, Point along) {
        const Box box = box_along(lot, along);
        const bool is_shallow = random.chance(0.5);
        const Ring plan =
            is_shallow ? clipped(lot, Slope::from(box.at(0, random.range(-0.9, -0.55)), -right_of(along))) : lot;
        const double scale = random.chance(0.1) ? 1.6 : 1;
        if (signed_area(plan) > kSmallestLot)
            add_street_building(developer, plan, height * scale * random.range(0.7, 1.2));
    });
    developer.add_area(AreaKind::park, inset(court, 2));
}

void fill_with_houses(Developer& developer, const Ring& block) {
    Random& random = developer.random;
    const RoofShape usual_roof = random.chance(0.5) ? RoofShape::hipped : RoofShape::gabled;
    const double depth = std::min(fit_box(block).half_width, 27.0);
    for_each_frontage(random, block, depth, 15,
                      [&](const Ring& lot, Point along) { add_house(developer, lot, along, usual_roof); });
}

void fill_with_works(Developer& developer, const Ring& block) {
    std::vector<Ring> lots;
    split_into_lots(developer.random, block, 4200, lots);
    for (const Ring& lot : lots) {
        const Ring plot = inset(lot, 3);
        const Box yard = plot.empty() ? Box{} : inner_box(plot);
        const double roll = developer.random.unit();
        if (yard.half_width < 8 || roll < 0.12) {
            developer.add_area(AreaKind::parking, plot);
        } else if (roll < 0.28) {
            add_tanks(developer, yard);
        } else {
            add_factory(developer, yard);
        }
    }
}

void fill_with_park(Developer& developer, const Ring& block, bool with_pond) {
    constexpr double kPathWidth = 3.5;
    Random& random = developer.random;
    const Box box = inner_box(block);
    const auto scaled = [&](Point middle, double along, double across) {
        return Box{middle, box.axis, box.half_length * along, box.half_width * across};
    };
    Ring loop = blob(random, scaled(box.centre, 0.8, 0.8));
    for (const Point gate : block) {
        const Point joint = std::ranges::min(loop, {}, [&](Point point) { return distance(point, gate); });
        developer.add_road(RoadClass::footway, kPathWidth, std::array{gate, joint});
    }
    loop.push_back(loop[0]);
    developer.add_road(RoadClass::footway, kPathWidth, loop);
    developer.add_area(AreaKind::grass, blob(random, scaled(box.at(0.25, 0.1), 0.42, 0.55)));
    developer.add_area(with_pond ? AreaKind::water : AreaKind::wood,
                       blob(random, scaled(box.at(-0.25, -0.08), 0.32, 0.45)));
    for (const double side : {-0.72, 0.72})
        developer.add_area(AreaKind::wood, blob(random, scaled(box.at(side, side), 0.28, 0.28)));
}

}  // namespace sprawl::city
