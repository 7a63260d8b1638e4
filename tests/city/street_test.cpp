#include "built_city.h"
#include "rays.h"

#include <sprawl/city/detail/props/props.h>

#include <gtest/gtest.h>

namespace sprawl::city::test {
namespace {

/// A one-way street eastwards along Z = 0 and a two-way avenue along X = 0, between tall blocks.
Description downtown(const std::string& name = "First") {
    Description land{.bounds = {{-200, -200}, {200, 200}}, .dressing = 0.3f};
    land.roads = {road(name + " Street", {{-200, 0}, {0, 0}, {200, 0}}, 11, RoadClass::tertiary),
                  road(name + " Avenue", {{0, -200}, {0, 0}, {0, 200}}, 18, RoadClass::primary)};
    land.roads[0].one_way = true;
    land.roads[0].lanes = 2;
    land.roads[1].lanes = 4;
    for (const double x : {-195, 15}) {
        for (const double z : {-191, 11})
            land.buildings.push_back({.use = BuildingUse::shed,
                                      .outline = {{rectangle(x, z, x + 180, z + 180)}},
                                      .massing = {.height = 200}});
    }
    return land;
}

std::vector<prefab::MeshNode> placed(const BuiltCity& city, Prop first, Prop last) {
    std::vector<prefab::MeshNode> found;
    std::ranges::copy_if(city.props, std::back_inserter(found), [&](const prefab::MeshNode& node) {
        return Prop(node.mesh.index) >= first && Prop(node.mesh.index) <= last;
    });
    return found;
}

std::vector<prefab::MeshNode> cars_in(const BuiltCity& city) {
    return placed(city, Prop::first_car, Prop::first_car + (kCarKinds - 1));
}

float3 facing_of(const prefab::MeshNode& node) { return rotate(node.rotation, {0, 0, 1}); }

TEST(Streets, ArrowsPointWithTheTrafficAndSignalsFaceIt) {
    const BuiltCity city(downtown());
    const auto traffic_at = [](float3 place) {
        return std::abs(place.x) > std::abs(place.z) ? float3(1, 0, 0) : float3(0, 0, -sign(place.x));
    };
    const auto arrows = placed(city, Prop::arrow_ahead, Prop::arrow_ahead_or_left);
    EXPECT_GE(arrows.size(), 6u);
    for (const prefab::MeshNode& arrow : arrows) {
        EXPECT_GT(dot(facing_of(arrow), traffic_at(position_of(arrow))), 0.99f);
        EXPECT_LT(dot(facing_of(arrow), position_of(arrow)), 0) << "It leads away from the junction";
        EXPECT_EQ(arrow.kind, SurfaceKind::road);
    }
    const auto signals = placed(city, Prop::signal_red, Prop::signal_green);
    ASSERT_EQ(signals.size(), 3u);
    for (const prefab::MeshNode& signal : signals) {
        const float3 place = position_of(signal);
        EXPECT_GT(dot(facing_of(signal), place), 0);
        // One road is stopped while the other goes.
        EXPECT_EQ(Prop(signal.mesh.index) == Prop::signal_red, std::abs(facing_of(signal).x) > 0.9f);
    }
}

TEST(Streets, LeaveTheirLanesClearUpToALorrysHeight) {
    const BuiltCity city(downtown());
    for (const prefab::MeshNode& prop : city.props) {
        if (std::min(std::abs(prop.position.x), std::abs(prop.position.z)) > 11 || prop.position.y > 4) continue;
        std::vector<Corners> triangles;
        add_triangles(triangles, prop, city.source->library().meshes[prop.mesh.index].levels[0].surface);
        for (const Corners& corners : triangles) {
            // Parking takes 2.1 m on each side, and a mirror may overhang it.
            const float3 corner = corners[0];
            const bool is_over_lane = std::abs(corner.z) < 5.5f - 2.4f || std::abs(corner.x) < 9 - 2.4f;
            ASSERT_FALSE(is_over_lane && corner.y > 0.06f && corner.y < 4.2f)
                << "mesh " << prop.mesh.index << " at " << corner.x << ", " << corner.y << ", " << corner.z;
        }
    }
}

TEST(Streets, SomeHaveBusOrCycleLanesAndNobodyParksInThose) {
    int with_buses = 0, with_cycles = 0;
    for (const char* name :
         {"First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth", "Tenth"}) {
        const BuiltCity city(downtown(name));
        const auto words = placed(city, Prop::word_bus, Prop::word_bus);
        with_buses += !words.empty();
        for (const prefab::MeshNode& word : words) EXPECT_NEAR(std::abs(word.position.x), 5.2, 0.1);
        const bool has_cycles = !placed(city, Prop::cycle_mark, Prop::cycle_mark).empty();
        with_cycles += has_cycles;
        EXPECT_NE(has_cycles, std::ranges::any_of(cars_in(city), [](const prefab::MeshNode& car) {
                      return std::abs(car.position.z + 4.4) < 0.5;
                  }));
    }
    EXPECT_TRUE(with_buses > 0 && with_buses < 10) << with_buses;
    EXPECT_TRUE(with_cycles > 0 && with_cycles < 10) << with_cycles;
}

TEST(Streets, CablesEndInWalls) {
    const BuiltCity city(downtown());
    const auto spans = placed(city, Prop::cables, Prop::festoon);
    EXPECT_GT(spans.size(), 3u);
    for (const prefab::MeshNode& span : spans) {
        for (const float side : {-0.5f, 0.5f}) {
            const float3 end =
                position_of(span) + rotate(span.rotation, span.scale * float3(side * float(kModelSpan), 0, 0));
            EXPECT_NEAR(std::min(std::abs(end.x) - 15, std::abs(end.z) - 11), 0.25f, 0.45f);
        }
    }
}

TEST(Streets, TakeTheirCarsTreesAndLamplightFromTheStyle) {
    Style style = neon_style();
    style.streets.trees = 2;
    const BuiltCity usual(downtown(), 0, style);
    EXPECT_GT(cars_in(usual).size(), 50u);
    EXPECT_GT(placed(usual, Prop::plane_tree, Prop::conifer).size(), 20u);
    style.streets.parked_cars = style.streets.trees = 0;
    style.palette.street_lamps = {{0, 0, 1}};
    const BuiltCity bare(downtown(), 0, style);
    EXPECT_TRUE(cars_in(bare).empty());
    EXPECT_TRUE(placed(bare, Prop::plane_tree, Prop::conifer).empty());
    const auto is_blue = [](const prefab::LightNode& node) {
        return node.light.intensity.x == 0 && node.light.intensity.z > 1000;
    };
    EXPECT_EQ(std::size_t(std::ranges::count_if(bare.lights, is_blue)),
              placed(bare, Prop::street_lamp, Prop::blade_lamp).size());
}

}  // namespace
}  // namespace sprawl::city::test
