#include "built_city.h"

#include <sprawl/math/functions.h>

#include <gtest/gtest.h>

#include <map>
#include <random>

namespace sprawl::city::test {
namespace {

bool is_paint(const Face& face) { return face.pattern == Pattern::road_paint; }

bool is_kerb(const Face& face) { return face.kind == SurfaceKind::road && face.pattern == Pattern::wall; }

Description crossroads() {
    Description land = open_land();
    land.roads = {road("way/1", {{-100, 20}, {30, 20}, {100, 20}}, 14),
                  road("way/2", {{30, -100}, {30, 20}, {30, 100}})};
    return land;
}

/// Bends, an acute fork, a change of width, a path, and areas that overlap each other and the roads.
Description tangle() {
    Description land = crossroads();
    land.roads.push_back(
        road("way/3", {{30, 20}, {-20, -10}, {-40, -50}, {-35, -52}, {-80, -90}}, 7, RoadClass::residential));
    land.roads.push_back(road("way/4", {{-80, -90}, {-99, -60}}, 11));
    land.roads.push_back(road("way/5", {{-90, 90}, {0, 60}, {90, -70}}, 2, RoadClass::footway));
    land.areas = {{"way/6", AreaKind::park, {rectangle(-300, 30, 10, 95)}},
                  {"way/7", AreaKind::water, {rectangle(-70, 40, 0, 70), {rectangle(-50, 50, -40, 60)}}},
                  {"way/8", AreaKind::wood, {{{40, -90}, {95, -10}, {95, -90}, {40, -10}}}}};
    return land;
}

HeightField hills() {
    HeightField field{.origin = {-128, -128}, .spacing = 32, .columns = 9};
    for (int sample = 0; sample < 81; ++sample) field.heights.push_back(float(sample * sample % 7) / 2);
    return field;
}

TEST(Ground, OpenLandRoadsPavementsAndWaterAreAtTheirLevels) {
    const BuiltCity city(tangle());
    const auto expect_only = [&](double x, double z, SurfaceKind kind, const char* source, double y) {
        const std::vector<Hit> hits = city.probe(x, z);
        ASSERT_EQ(hits.size(), 1u) << x << ", " << z;
        EXPECT_EQ(hits[0].face->kind, kind);
        EXPECT_EQ(hits[0].face->source, source);
        EXPECT_NEAR(hits[0].y, y, 1e-4);
    };
    expect_only(70.1, 80.2, SurfaceKind::ground, "", 0);
    expect_only(80.1, 21.2, SurfaceKind::road, "way/1", 0);
    expect_only(80.1, 28.2, SurfaceKind::road, "way/1", 0.125);
    expect_only(-60.1, 45.2, SurfaceKind::water, "way/7", -1.25);
    expect_only(-45.1, 55.2, SurfaceKind::ground, "way/6", 0);
}

TEST(Ground, IsCoveredExactlyOnceWithNoCracksEvenOnHills) {
    for (const HeightField& field : {HeightField{}, hills()}) {
        Description land = tangle();
        land.ground = field;
        const BuiltCity city(land);
        EXPECT_TRUE(city.skipped.empty());
        double covered = 0;
        std::map<std::array<long, 4>, int> edges;
        for (const Face& face : city.faces) {
            if (is_paint(face) || is_kerb(face) || std::abs(face.corners[0].normal.y) < 0.1f) continue;
            EXPECT_GE(face.vector_area().y, -1e-4);
            covered += face.vector_area().y;
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const float3 from = face.corners[corner].position * 61.3f,
                             to = face.corners[(corner + 1) % 3].position * 61.3f;
                ++edges[{std::lround(from.x), std::lround(from.z), std::lround(to.x), std::lround(to.z)}];
                --edges[{std::lround(to.x), std::lround(to.z), std::lround(from.x), std::lround(from.z)}];
            }
        }
        EXPECT_NEAR(covered, 200 * 200, 0.05);
        // Every edge inside the ground is matched by one running the other way, so there are no T-junctions.
        for (const auto& [edge, balance] : edges) {
            const auto on_rim = [&](std::size_t axis) {
                return edge[axis] == edge[axis + 2] && std::abs(edge[axis]) == 6130;
            };
            EXPECT_TRUE(balance == 0 || on_rim(0) || on_rim(1)) << edge[0] / 61.3 << ", " << edge[1] / 61.3;
        }
    }
}

TEST(Ground, AStraightRoadHasItsAreaPavementsAndKerbs) {
    Description land = open_land();
    land.roads = {road("way/1", {{-60, -40}, {60, 50}})};
    const BuiltCity city(land);
    constexpr double kLength = 150, kPavement = 2.25;
    EXPECT_NEAR(city.area([](const Face& face) { return face.pattern == Pattern::asphalt; }), kLength * 10, 2);
    EXPECT_NEAR(city.area([](const Face& face) { return face.pattern == Pattern::paving; }), kLength * 2 * kPavement,
                2);
    EXPECT_NEAR(city.area([](const Face& face) { return face.vector_area().y == 0; }),
                4 * (kLength + kPavement) * 0.125 + 2 * kLength * 0.012, 0.2);
    EXPECT_NEAR(city.area([](const Face& face) { return is_kerb(face) && face.vector_area().y > 0; }),
                2 * kLength * 0.1875, 0.5);
}

TEST(Ground, AJunctionHasRoundCornersAndCrossingsButNoPaintInside) {
    const BuiltCity city(crossroads());
    EXPECT_EQ(city.probe(35.4, 27.3).at(0).face->pattern, Pattern::asphalt);
    EXPECT_EQ(city.probe(36.6, 28.5).at(0).face->pattern, Pattern::paving);
    double zebra = 0;
    for (const Face& face : city.faces) {
        if (!is_paint(face)) continue;
        const float3 middle = (face.corners[0].position + face.corners[1].position + face.corners[2].position) / 3.0f;
        EXPECT_FALSE(std::abs(middle.x - 30) < 6 && std::abs(middle.z - 20) < 8);
        if (middle.x > 36 && middle.x < 40) zebra += face.vector_area().y;
    }
    EXPECT_NEAR(zebra / (14 * 3.2), 0.45, 0.1);
}

TEST(Ground, PaintLiesJustAboveTheAsphaltOnHills) {
    Description land = tangle();
    land.ground = hills();
    const BuiltCity city(land);
    int checked = 0;
    for (const Face& face : city.faces) {
        if (!is_paint(face) || face.vector_area().y < 0.1f) continue;
        const float3 middle =
            face.corners[0].position * 0.31f + face.corners[1].position * 0.33f + face.corners[2].position * 0.36f;
        const std::vector<Hit> hits = city.probe(middle.x, middle.z);
        ASSERT_EQ(hits.size(), 2u) << middle.x << ", " << middle.z;
        EXPECT_EQ(hits[1].face->pattern, Pattern::asphalt);
        EXPECT_NEAR(hits[0].y - hits[1].y, 0.012, 0.002);
        ++checked;
    }
    EXPECT_GT(checked, 100);
}

TEST(Ground, FollowsASlopeAndBuildingsReachDownToIt) {
    Description land = crossroads();
    land.ground = {.origin = {-100, -100}, .spacing = 200, .columns = 2, .heights = {0, 20, 0, 20}};
    land.buildings.push_back({.outline = {{rectangle(-60, -60, -40, -40)}}, .massing = {.height = 10}});
    const BuiltCity city(land);
    EXPECT_NEAR(city.probe(-80, 70.1).at(0).y, 2, 1e-3);
    EXPECT_NEAR(city.probe(-51, -48).at(0).y, 16, 1e-3);
    float lowest = 100;
    for (const Face& face : city.faces) {
        if (face.kind == SurfaceKind::building) lowest = std::min(lowest, face.corners[0].position.y);
    }
    EXPECT_LE(lowest, 4);
    for (const Metres3& point : city.source->roads().points) EXPECT_NEAR(point.y, (point.x + 100) / 10, 1e-3);
}

TEST(Ground, TheNetworkHoldsOnlyRoadsThatCarsUseOnTheSurface) {
    Description land = crossroads();
    land.roads.push_back(road("path", {{-50, -50}, {-50, 0}}, 2, RoadClass::footway));
    land.roads.push_back(road("tunnel", {{-70, -90}, {-70, 90}}));
    land.roads.back().tunnel = true;
    const BuiltCity city(land);
    EXPECT_EQ(city.source->roads().points.size(), 5u);
    EXPECT_EQ(city.source->roads().links.size(), 4u);
    EXPECT_EQ(city.probe(-70.1, -60.2).at(0).face->kind, SurfaceKind::ground);
}

TEST(Ground, ALongBridgeClearsTheRoadBeneathAndComesDownAtItsEnds) {
    Description land = open_land();
    land.roads = {road("under", {{0, -100}, {0, 100}}), road("west", {{-100, 10}, {-80, 10}}),
                  road("east", {{80, 10}, {100, 10}}), road("bridge", {{-80, 10}, {80, 10}})};
    land.roads.back().bridge = true;
    const BuiltCity city(land);
    const std::vector<Hit> hits = city.probe(1.1, 11.3);
    ASSERT_EQ(hits.size(), 3u);
    EXPECT_EQ(hits[0].face->source, "bridge");
    EXPECT_FALSE(hits[1].faces_up);
    EXPECT_GE(hits[1].y, 4.5);
    EXPECT_EQ(hits[2].face->source, "under");
    EXPECT_LT(city.probe(-79.5, 11.3).at(0).y, 0.1);
}

TEST(Ground, ARailwayAboveAStreetStandsOnColumnsClearOfTheLanes) {
    Description land = open_land();
    land.roads = {road("street", {{-100, 0}, {100, 0}}), road("railway", {{-99, 0}, {99, 0}}, 4, RoadClass::railway)};
    land.roads.back().bridge = true;
    const BuiltCity city(land);
    int feet = 0;
    for (const Face& face : city.faces) {
        for (const prefab::Vertex& corner : face.corners) {
            if (face.source != "railway" || corner.position.y > 3.5f) continue;
            EXPECT_GT(std::abs(corner.position.z), 5);
            ++feet;
        }
    }
    EXPECT_GT(feet, 0);
}

TEST(Ground, NoTreeOrLampStandsInALaneInWaterOrInABuilding) {
    Description land = tangle();
    land.dressing = 0;  // Reeds do stand in water.
    land.buildings.push_back({.outline = {{rectangle(60, -70, 90, -30)}}, .massing = {.height = 8}});
    std::mt19937 random(7);
    for (int index = 0; index < 400; ++index) {
        land.features.push_back({.kind = index % 2 ? FeatureKind::tree : FeatureKind::lamp,
                                 .position = {double(random() % 1900) / 10 - 95, double(random() % 1900) / 10 - 95}});
    }
    const BuiltCity city(land);
    int trees = 0, lamps = 0;
    for (const prefab::MeshNode& prop : city.props) {
        const auto lights_it = [&](const prefab::LightNode& light) {
            return std::hypot(light.position.x - prop.position.x, light.position.z - prop.position.z) < 2.1;
        };
        const prefab::Surface& surface = city.source->library().meshes.at(prop.mesh.index).levels[0].surface;
        const bool is_lamp = std::ranges::any_of(surface.materials, [&](std::uint32_t material) {
            return city.source->library().materials[material].emissive.x > 10;
        });
        if (prop.kind != SurfaceKind::foliage && !is_lamp) continue;
        ++(is_lamp ? lamps : trees);
        EXPECT_TRUE(!is_lamp || std::ranges::any_of(city.lights, lights_it));
        const Hit under = city.probe(prop.position.x + 0.0011, prop.position.z + 0.0007).at(0);
        EXPECT_TRUE(under.face->pattern == Pattern::grass || under.face->pattern == Pattern::paving ||
                    is_kerb(*under.face))
            << prop.position.x << ", " << prop.position.z;
        EXPECT_NEAR(under.y, prop.position.y, 0.02);
    }
    EXPECT_GT(trees, 150);
    EXPECT_GT(lamps, 150);
}

TEST(Ground, DressingPlantsOnlyOpenGroundAndOnlyLowThingsInWater) {
    Description land = tangle();
    land.buildings.push_back({.outline = {{rectangle(60, -70, 90, -30)}}, .massing = {.height = 8}});
    const BuiltCity city(land);
    int on_land = 0, in_water = 0;
    for (const prefab::MeshNode& prop : city.props) {
        if (prop.kind != SurfaceKind::foliage) continue;
        const auto under = [&](double side) {
            return city.probe(prop.position.x + side * 0.0011, prop.position.z + side * 0.0007).at(0);
        };
        // Grass may grow on the very edge of a pavement.
        const Hit ground = std::ranges::min({under(1), under(-1)}, {},
                                            [&](const Hit& hit) { return std::abs(hit.y - prop.position.y); });
        SCOPED_TRACE(testing::Message() << prop.position.x << ", " << prop.position.z);
        const Pattern pattern = ground.face->pattern;
        if (pattern == Pattern::water) {
            const prefab::Surface& surface = city.source->library().meshes.at(prop.mesh.index).levels[0].surface;
            EXPECT_TRUE(std::ranges::all_of(
                surface.vertices, [&](const prefab::Vertex& vertex) { return vertex.position.y * prop.scale.y < 3; }));
            ++in_water;
        } else {
            EXPECT_TRUE(pattern == Pattern::grass || pattern == Pattern::paving || is_kerb(*ground.face));
            EXPECT_NEAR(ground.y, prop.position.y, 0.02);
            ++on_land;
        }
    }
    EXPECT_GT(on_land, 150);
    EXPECT_GT(in_water, 0);
}

}  // namespace
}  // namespace sprawl::city::test
