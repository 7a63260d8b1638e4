#include "built_city.h"
#include "rays.h"

#include <sprawl/prefab/skyline.h>

#include <gtest/gtest.h>

namespace sprawl::city::test {
namespace {

/// A square kilometre that rises to the south, with a river from west to east.
Description valley() {
    return {.bounds = {{-500, -500}, {500, 500}},
            .ground = {.origin = {-500, -500}, .spacing = 1000, .columns = 2, .heights = {0, 0, 30, 30}},
            .areas = {{"river", AreaKind::water, {rectangle(-600, -400, 600, -200)}}}};
}

struct Backdrop {
    explicit Backdrop(const Description& description) {
        const auto city = build_city(description, neon_style());
        const prefab::Prefab last = city->build_prefab(city->prefab_count() - 1);
        for (const prefab::MeshNode& node : last.nodes) {
            EXPECT_EQ(node.source, prefab::kBackdropSource);
            const prefab::Mesh& mesh = last.meshes.at(node.mesh.index);
            const prefab::Surface& surface = mesh.levels[0].surface;
            const bool is_land = mesh.levels.size() == 1;
            if (is_land || std::hypot(node.position.x, node.position.z) < 1500)
                add_triangles(is_land ? land : towns, node, surface);
            for (std::size_t index = 0; is_land && index < surface.materials.size(); ++index) {
                if (city->library().materials[surface.materials[index]].pattern == Pattern::water)
                    water.push_back(land[land.size() - surface.materials.size() + index]);
            }
        }
    }

    std::vector<Corners> land, water, towns;
};

RayHit drop(std::span<const Corners> triangles, float x, float z) { return cast(triangles, {x, 1000, z}, {0, -1, 0}); }

TEST(Backdrop, CoversTheLandRoundACityAndMeetsItsEdgeButStaysOutside) {
    const Backdrop backdrop(valley());
    for (float turn = 0.1f; turn < 6.28f; turn += 0.37f) {
        for (const float reach : {720.0f, 1900.0f, 6100.0f, 14000.0f})
            EXPECT_TRUE(drop(backdrop.land, reach * std::cos(turn), reach * std::sin(turn)).is_front)
                << turn << ", " << reach;
    }
    for (const float z : {-450.0f, 13.0f, 470.0f})
        EXPECT_NEAR(1000 - drop(backdrop.land, 500.2f, z).distance, 30 * (z + 500) / 1000, 0.7f);
    EXPECT_GT(backdrop.towns.size(), 10'000u);
    for (const std::vector<Corners>* triangles : {&backdrop.land, &backdrop.towns}) {
        for (const Corners& corners : *triangles) {
            for (const float3 corner : corners)
                ASSERT_TRUE(corner.y < 0 || std::max(std::abs(corner.x), std::abs(corner.z)) >= 499.5f)
                    << corner.x << ", " << corner.z;
        }
    }
}

TEST(Backdrop, CarriesARiverOnOutwardsAndBuildsNothingInIt) {
    const Backdrop backdrop(valley());
    for (const float x : {-700.0f, -520.0f, 520.0f, 700.0f}) {
        EXPECT_TRUE(drop(backdrop.water, x, -300).is_front) << x;
        EXPECT_FALSE(drop(backdrop.towns, x, -300).is_front) << x;
        EXPECT_FALSE(drop(backdrop.water, x, 100).is_front) << x;
    }
}

TEST(Backdrop, StaysInsideTheWorldAtItsCorner) {
    const Backdrop backdrop({.bounds = {{15'900, -16'383}, {16'383, -16'000}}});
    ASSERT_FALSE(backdrop.land.empty());
    for (const Corners& corners : backdrop.land) {
        for (const float3 corner : corners) ASSERT_LT(max_lane(abs(corner)), 16'384);
    }
}

}  // namespace
}  // namespace sprawl::city::test
