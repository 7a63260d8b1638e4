#include "built_city.h"

#include <sprawl/city/generator.h>
#include <sprawl/math/functions.h>

#include <gtest/gtest.h>

#include <set>

namespace sprawl::city::test {
namespace {

TEST(Generator, TilesAreTheSameInAnyOrderAndOnAnyThreadButDifferBySeed) {
    const auto first = build_city(generate_city({0.5, 3}), neon_style()),
               second = build_city(generate_city({0.5, 3}), neon_style());
    std::vector<std::vector<double>> parallel(second->prefab_count());
    {
        std::vector<std::jthread> threads;
        for (std::size_t index = parallel.size(); index-- > 0;) {
            threads.emplace_back([&, index] { parallel[index] = contents(second->build_prefab(index)); });
        }
    }
    for (std::size_t index = 0; index < parallel.size(); ++index)
        EXPECT_TRUE(contents(first->build_prefab(index)) == parallel[index]);
    EXPECT_FALSE(contents(build_city(generate_city({0.5, 4}), neon_style())->build_prefab(0)) == parallel[0]);
}

TEST(Generator, TheDemoSizeHoldsEveryDistrictWithTowersAtTheOrigin) {
    const Description city = generate_city({2, 1});
    std::set<AreaKind> areas;
    for (const Area& area : city.areas) areas.insert(area.kind);
    for (const AreaKind kind :
         {AreaKind::water, AreaKind::park, AreaKind::wood, AreaKind::industrial, AreaKind::residential}) {
        EXPECT_TRUE(areas.contains(kind)) << int(kind);
    }
    int towers = 0, houses = 0;
    for (const Building& building : city.buildings) {
        houses += building.use == BuildingUse::house && building.massing.roof.shape != RoofShape::flat;
        if (std::ranges::none_of(building.parts, [](const BuildingPart& part) { return part.massing.height > 150; }))
            continue;
        ++towers;
        EXPECT_LT(std::hypot(building.outline[0].outer[0].x, building.outline[0].outer[0].z), 600);
    }
    EXPECT_GE(towers, 8);
    EXPECT_GE(houses, 500);
    EXPECT_GT(std::ranges::max(city.ground.heights), 10);
    EXPECT_TRUE(std::ranges::any_of(city.roads, &Road::bridge));
}

TEST(Generator, EveryRoadCanBeReachedAndLeftAtAnySize) {
    for (const double km : {kMinGeneratedKm, 0.6, 1.0, 2.0, 3.3}) {
        const auto city = build_city(generate_city({km, std::uint64_t(km * 10)}), neon_style());
        const prefab::RoadNetwork& roads = city->roads();
        for (const bool backwards : {false, true}) {
            std::vector<std::vector<std::uint32_t>> onward(roads.points.size());
            for (const auto& link : roads.links) {
                const bool one_way = (link.flags & format::kRoadOneWay) != 0;
                if (!one_way || !backwards) onward[link.from].push_back(link.to);
                if (!one_way || backwards) onward[link.to].push_back(link.from);
            }
            std::vector<std::uint32_t> reached{0};
            std::vector<bool> seen(onward.size());
            seen[0] = true;
            for (std::size_t index = 0; index < reached.size(); ++index) {
                for (const std::uint32_t next : onward[reached[index]]) {
                    if (!seen[next]) reached.push_back(next);
                    seen[next] = true;
                }
            }
            EXPECT_EQ(reached.size(), roads.points.size()) << km << " km";
        }
    }
}

TEST(Generator, EveryBuildingIsBuiltAndNoneStandsInARoad) {
    const Description description = generate_city({0.8, 5});
    const BuiltCity city(description, kWithoutTrim);
    EXPECT_EQ(city.buildings, description.buildings.size());
    for (const prefab::Skipped& entry : city.skipped) ADD_FAILURE() << entry.source << ": " << entry.reason;
    const prefab::RoadNetwork& roads = city.source->roads();
    for (std::size_t index = 0; index < roads.links.size(); index += 5) {
        const Metres3 &from = roads.points[roads.links[index].from], &to = roads.points[roads.links[index].to];
        const std::vector<Hit> hits =
            city.probe(std::lerp(from.x, to.x, 0.43) + 0.013, std::lerp(from.z, to.z, 0.43) + 0.017);
        EXPECT_EQ(hits.at(0).face->kind, SurfaceKind::road);
        EXPECT_TRUE(std::ranges::any_of(
            hits, [&](const Hit& hit) { return std::abs(hit.y - std::lerp(from.y, to.y, 0.43)) < 0.3; }));
    }
}

TEST(Library, EveryMeshHasSoundTrianglesAndCoarserLevels) {
    const auto city = build_city({}, neon_style());
    for (const prefab::Mesh& mesh : city->library().meshes) {
        SCOPED_TRACE(&mesh - city->library().meshes.data());
        ASSERT_FALSE(mesh.levels.empty());
        for (std::size_t level = 0; level < mesh.levels.size(); ++level) {
            const prefab::Surface& surface = mesh.levels[level].surface;
            ASSERT_FALSE(surface.materials.empty());
            EXPECT_LT(std::ranges::max(surface.materials), city->library().materials.size());
            for (const prefab::Vertex& vertex : surface.vertices) ASSERT_NEAR(length(vertex.normal), 1, 1e-3);
            if (level == 0) continue;
            EXPECT_GT(mesh.levels[level].error, mesh.levels[level - 1].error);
            EXPECT_LT(surface.materials.size(), mesh.levels[level - 1].surface.materials.size());
        }
    }
}

}  // namespace
}  // namespace sprawl::city::test
