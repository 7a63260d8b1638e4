#include "built_city.h"

#include <sprawl/math/functions.h>

#include <gtest/gtest.h>

#include <numbers>
#include <set>

namespace sprawl::city::test {
namespace {

bool is_wall(const Face& face) {
    return face.kind == SurfaceKind::building && std::abs(normalize(face.vector_area()).y) < 1e-3f;
}
bool is_roof(const Face& face) { return face.kind == SurfaceKind::building && normalize(face.vector_area()).y > 1e-3f; }

Description land_with(Polygon outline, Massing massing, std::vector<BuildingPart> parts = {}) {
    Description land = open_land();
    land.buildings.push_back(
        {.source = "way/1", .outline = {std::move(outline)}, .massing = massing, .parts = std::move(parts)});
    return land;
}

BuildingPart part(Ring ring, Massing massing) { return {.polygon = {std::move(ring)}, .massing = massing}; }

/// The walls and roofs of a building on the ground close it if they add up to its footprint, facing up.
void expect_closed(const BuiltCity& city, double footprint) {
    float3 sum(0.0f);
    for (const Face& face : city.faces) {
        if (face.kind != SurfaceKind::building) continue;
        sum += face.vector_area();
        for (const prefab::Vertex& corner : face.corners) EXPECT_GT(dot(corner.normal, face.vector_area()), 0);
    }
    EXPECT_NEAR(sum.x, 0, 0.01);
    EXPECT_NEAR(sum.y, footprint, 0.01);
    EXPECT_NEAR(sum.z, 0, 0.01);
}

Ring circle(double radius, int sides) {
    Ring ring;
    for (int side = 0; side < sides; ++side) {
        const double angle = 2 * std::numbers::pi * side / sides;
        ring.push_back({radius * std::cos(angle), radius * std::sin(angle)});
    }
    return ring;
}

TEST(Building, ABoxHasItsAreasAndVolumeInEitherWinding) {
    Ring outline = rectangle(-10, -5, 10, 5);
    for (int winding = 0; winding < 2; ++winding) {
        const BuiltCity city(land_with({outline}, {.height = 22}), kWithoutTrim);
        EXPECT_EQ(city.buildings, 1u);
        EXPECT_NEAR(city.area(is_wall), 60 * 22, 0.01);
        EXPECT_NEAR(city.area(is_roof), 200, 0.01);
        EXPECT_NEAR(city.building_volume(), 200 * 22, 0.01);
        expect_closed(city, 200);
        std::ranges::reverse(outline);
        outline.push_back(outline[0]);
    }
}

TEST(Building, TrimLeavesTheRoofAtItsHeightAndIsLeftOutFarAway) {
    const Description land = land_with({rectangle(-10, -5, 10, 5)}, {.height = 22});
    const BuiltCity near(land), far(land, kWithoutTrim);
    EXPECT_DOUBLE_EQ(std::round(near.probe(1, 2).at(0).y * 1000), 22'000);
    EXPECT_EQ(near.probe(1, 2).at(0).face->source, "way/1");
    EXPECT_GT(near.probe(1, 4.9).at(0).y, 22.3);
    EXPECT_NEAR(far.probe(1, 4.9).at(0).y, 22, 1e-4);
}

TEST(Building, ACourtyardIsOpenAndItsWallsFaceIntoIt) {
    const BuiltCity city(land_with({rectangle(-20, -20, 20, 20), {rectangle(-5, -5, 5, 5)}}, {.height = 10}),
                         kWithoutTrim);
    ASSERT_EQ(city.probe(1, 2).size(), 1u);
    EXPECT_EQ(city.probe(1, 2)[0].face->kind, SurfaceKind::ground);
    EXPECT_NEAR(city.area([](const Face& face) {
        return is_wall(face) && dot(face.vector_area(), face.corners[0].position) < 0;
    }),
                400, 0.01);
    EXPECT_NEAR(city.building_volume(), 1500 * 10, 0.01);
}

TEST(Building, ARaisedPartHasAnUndersideAndTheRestOfTheOutlineIsKept) {
    const BuiltCity city(land_with({rectangle(0, 0, 30, 10)}, {.height = 12},
                                   {part(rectangle(20, 0, 30, 10), {.height = 20, .min_height = 6})}),
                         kWithoutTrim);
    const std::vector<Hit> hits = city.probe(24, 3);
    ASSERT_EQ(hits.size(), 3u);
    EXPECT_NEAR(hits[0].y, 20, 1e-4);
    EXPECT_NEAR(hits[1].y, 6, 1e-4);
    EXPECT_FALSE(hits[1].faces_up);
    EXPECT_NEAR(city.building_volume(), 200 * 12 + 100 * 14, 0.01);
    EXPECT_NEAR(city.area(is_wall), 60 * 12 + 40 * 14 - 2 * 10 * 6, 0.01);
    EXPECT_EQ(city.buildings, 1u);
}

TEST(Building, OverlappingPartsDrawEachSharedWallAndRoofOnce) {
    const BuiltCity nested(
        land_with({}, {},
                  {part(rectangle(0, 0, 30, 20), {.height = 10}), part(rectangle(0, 0, 10, 10), {.height = 40})}),
        kWithoutTrim);
    EXPECT_NEAR(nested.area(is_wall), 100 * 10 + 40 * 30, 0.01);
    const BuiltCity level(
        land_with({}, {},
                  {part(rectangle(0, 0, 20, 10), {.height = 10}), part(rectangle(10, 0, 30, 10), {.height = 10})}),
        kWithoutTrim);
    EXPECT_NEAR(level.area(is_wall), 80 * 10, 0.01);
    EXPECT_NEAR(level.area(is_roof), 300, 0.01);
}

TEST(Building, AThinMastIsKeptAtAnyDistance) {
    for (const float error : {0.0f, kWithoutTrim, 4.0f}) {
        const BuiltCity city(land_with({rectangle(-20, -20, 20, 20)}, {.height = 300},
                                       {part(circle(0.15, 12), {.height = 440, .min_height = 300})}),
                             error);
        EXPECT_NEAR(city.probe(0.03, 0.02).at(0).y, 440, 1e-3);
    }
}

TEST(Building, RoofsHaveTheirTextbookVolumesWithinTheHeight) {
    constexpr double kLength = 20, kWidth = 10, kRise = 4, kEaves = 8, kPlan = kLength * kWidth;
    const std::pair<RoofShape, double> roofs[] = {
        {RoofShape::gabled, kPlan * kRise / 2},
        {RoofShape::skillion, kPlan * kRise / 2},
        {RoofShape::pyramidal, kPlan * kRise / 3},
        {RoofShape::hipped, kWidth * kRise * (3 * kLength - kWidth) / 6},
        {RoofShape::mansard, kRise / 6 * (kPlan + 4 * 18 * 8 + 16 * 6)},
        {RoofShape::round, kPlan * kRise / 4 * 10 * std::sin(std::numbers::pi / 10)},
    };
    for (const auto& [shape, volume] : roofs) {
        SCOPED_TRACE(int(shape));
        const BuiltCity city(
            land_with({rectangle(0, 0, kLength, kWidth)}, {.height = kEaves + kRise, .roof = {shape, kRise}}),
            kWithoutTrim);
        EXPECT_NEAR(city.building_volume(), kPlan * kEaves + volume, 0.01);
        expect_closed(city, kPlan);
    }
}

TEST(Building, ADomeIsCloseToAHemisphere) {
    const BuiltCity city(land_with({circle(10, 64)}, {.height = 10, .roof = {RoofShape::dome, 10}}));
    EXPECT_NEAR(city.building_volume() / (2 * std::numbers::pi / 3 * 1000), 1, 0.025);
    EXPECT_NEAR(city.probe(0.011, 0.003).at(0).y, 10, 0.01);
}

TEST(Building, ASlopeFacesItsDirectionAndARidgeCanRunAcross) {
    const BuiltCity east(land_with({rectangle(0, 0, 20, 10)}, {.height = 12, .roof = {RoofShape::skillion, 4, 90.0f}}));
    EXPECT_NEAR(east.probe(5, 3).at(0).y, 11, 1e-3);
    const BuiltCity across(land_with(
        {rectangle(0, 0, 20, 10)}, {.height = 12, .roof = {.shape = RoofShape::gabled, .height = 4, .across = true}}));
    EXPECT_NEAR(across.probe(7.5, 1).at(0).y, 11, 1e-3);
}

TEST(Building, ATowerMappedAsMostlyRoofHasWindowsAllTheWayUp) {
    const BuiltCity city(
        land_with({rectangle(0, 0, 40, 30)}, {.height = 200, .roof = {RoofShape::skillion, 150, 90.0f}}), kWithoutTrim);
    const double sides = 2 * 40 * (50 + 75) + 30 * (50 + 200), slope = 30 * std::hypot(40, 150);
    EXPECT_NEAR(city.area([](const Face& face) { return face.pattern == Pattern::facade; }), sides + slope, 0.1);
}

TEST(Building, APitchedRoofLeavesItsCourtyardOpen) {
    const BuiltCity city(land_with({rectangle(-20, -20, 20, 20), {rectangle(-8, -8, 8, 8)}},
                                   {.height = 15, .roof = {RoofShape::gabled, 3}}),
                         kWithoutTrim);
    EXPECT_EQ(city.probe(1, 2).size(), 1u);
    EXPECT_NEAR(city.probe(14, 1).at(0).y, 15, 1e-3);
    expect_closed(city, 1600 - 256);
}

TEST(Building, EachWallHasWholeBaysOfItsOwnAndTheMappedFloors) {
    const BuiltCity city(land_with({rectangle(0, 0, 23.3, 11.7)}, {.height = 22, .levels = 7}));
    std::set<float> columns, rows;
    for (const Face& face : city.faces) {
        if (face.pattern != Pattern::facade) continue;
        const float3 rightwards = cross(float3(0, 1, 0), face.vector_area());
        const auto& [a, b, c] = face.corners;
        EXPECT_GE(dot(b.position - a.position, rightwards) * (b.uv.x - a.uv.x), 0);
        for (const prefab::Vertex& corner : face.corners) {
            EXPECT_EQ(corner.uv.x, std::round(corner.uv.x));
            columns.insert(corner.uv.x);
            rows.insert(corner.uv.y);
        }
    }
    EXPECT_EQ(columns.size(), 8u);
    EXPECT_EQ(rows, (std::set<float>{0, 7}));
}

TEST(Building, ARoundTowerHasWindowsThoughEachWallIsShort) {
    const BuiltCity city(land_with({circle(8, 48)}, {.height = 30}), kWithoutTrim);
    EXPECT_NEAR(city.area([](const Face& face) { return face.pattern == Pattern::facade; }), city.area(is_wall), 0.01);
}

TEST(Building, ShopFrontsFaceTheStreetAndCarryTheMappedName) {
    Description land = land_with({rectangle(0, -30, 20, -10)}, {.height = 20});
    land.roads.push_back(road("way/2", {{-90, 0}, {90, 0}}));
    land.features.push_back({.kind = FeatureKind::shop, .position = {10, -13}, .name = "Mo Tea"});
    const BuiltCity city(land);
    EXPECT_GT(city.area([](const Face& face) { return face.pattern == Pattern::shop_front; }), 20 * 3);
    EXPECT_EQ(
        city.area([](const Face& face) { return face.pattern == Pattern::shop_front && face.vector_area().z <= 0; }),
        0);
    land.features[0].name = "Mo Teacup";
    EXPECT_EQ(BuiltCity(land).props.size(), city.props.size() + 3);
}

TEST(Building, BadOnesAreRepairedOrListedAndTheRestAreBuilt) {
    Description land = land_with({{{0, 0}, {20, 20}, {20, 0}, {0, 20}}}, {.height = 10});
    const auto add = [&](const char* source, Ring ring, float height) {
        land.buildings.push_back({.source = source, .outline = {{std::move(ring)}}, .massing = {.height = height}});
    };
    add("line", {{30, 0}, {40, 0}, {50, 0}}, 10);
    add("empty", {}, 10);
    add("flat", rectangle(30, 30, 40, 40), 0);
    add("nan", {{30, 0}, {NAN, 0}, {50, 9}}, 10);
    add("far", rectangle(20'000, 0, 20'010, 10), 10);
    add("endless", rectangle(50, 50, 60, 60), INFINITY);
    add("beyond the ground", rectangle(300, 300, 310, 310), 10);
    const BuiltCity city(land, kWithoutTrim);
    std::set<std::string> skipped;
    for (const prefab::Skipped& entry : city.skipped) skipped.insert(entry.source);
    EXPECT_EQ(skipped, (std::set<std::string>{"line", "empty", "flat", "nan", "far", "endless"}));
    EXPECT_EQ(city.buildings, 2u);
    EXPECT_NEAR(city.building_volume(), 200 * 10 + 100 * 10, 0.01);
}

}  // namespace
}  // namespace sprawl::city::test
