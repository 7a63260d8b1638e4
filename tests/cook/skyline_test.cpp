#include "fixtures.h"

#include <sprawl/cook/map.h>
#include <sprawl/jobs/scheduler.h>

namespace sprawl::cook::test {
namespace {

using format::SurfaceKind;

class Skyline : public Cooking {
protected:
    /// The first node of a tier, which has a mesh of its own.
    format::MeshView first_mesh(uint tier) {
        const auto found = std::ranges::find(manifest.sectors, tier, &format::SectorInfo::proxy_tier);
        loaded = world->sector(uint(found - manifest.sectors.begin()), manifest).value();
        return format::MeshView{loaded.geometry.span().subspan(loaded.mesh_nodes[0].mesh)};
    }

    /// The triangles of a node that face up, in the world.
    std::vector<Triangle> roofs_of(const format::Sector& sector, const format::MeshNode& node) const {
        const bool is_own = node.owner == format::MeshOwner::sector;
        const memory::SharedBytes bytes = is_own ? sector.geometry : world->mesh(node.mesh, manifest).value();
        std::vector<Triangle> roofs;
        for (const format::Placement& placement : sector.placements_of(node)) {
            for (Triangle corners : triangles_of(format::MeshView{bytes.span().subspan(is_own ? node.mesh : 0)}, 0)) {
                for (float3& corner : corners) {
                    corner =
                        offset_between({}, placement.position) + rotate(placement.rotation, corner * placement.scale);
                }
                if (placement.scale.x < 0) std::swap(corners[1], corners[2]);
                if (cross(corners[1] - corners[0], corners[2] - corners[0]).y > 1) roofs.push_back(corners);
            }
        }
        return roofs;
    }

    bool is_attached(const format::SectorInfo& sector, float3 eye) const {
        return length(eye - clamp(eye, sector.bounds.low, sector.bounds.high)) < sector.streaming_distance;
    }
    /// By the rules of docs/world-format.md.
    bool is_shown(uint sector, uint node, float3 eye) const {
        return is_attached(manifest.sectors[sector], eye) &&
               std::ranges::none_of(manifest.sectors, [&](const format::SectorInfo& finer) {
                   return finer.proxy.sector == sector && node - finer.proxy.first_node < finer.proxy.node_count &&
                          is_attached(finer, eye);
               });
    }

    format::Sector loaded;
};

bool is_over(const Triangle& corners, float3 point) {
    return std::ranges::all_of(std::views::iota(0u, 3u), [&](uint edge) {
        return cross(corners[(edge + 1) % 3] - corners[edge], point - corners[edge]).y > 0;
    });
}

TEST_F(Skyline, FromAnyDistanceExactlyOneTierCoversEachTower) {
    struct Cover {
        uint sector, node;
    };
    struct Tower {
        float3 roof;
        float distance;
        std::vector<Cover> covers{};
    };
    const prefab::Mesh unit = box({-10, 0, -10}, {10, 1, 10});
    const prefab::MeshRef shared = source.share(unit);
    std::vector<Tower> towers;
    for (uint index = 0; index < 400; ++index) {
        const uint row = index / 20;
        const float3 foot{float(index % 20) * 190 - 900, between(0, 90), float(row) * 170 + 12000};
        const float height = between(20, 300), distance = std::array{800.0f, 2500.0f, 0.0f, 20000.0f}[random() % 4];
        prefab::MeshNode node{.mesh = shared,
                              .position = {foot.x, foot.y, foot.z},
                              .rotation = Quat::from_axis_angle({0, 1, 0}, between(0, 6)),
                              .scale = {index % 3 ? 1.0f : -1.0f, height, 1},
                              .kind = index % 5 ? SurfaceKind::building : SurfaceKind::model,
                              .streaming_distance = distance,
                              .is_skyline = true};
        towers.push_back({foot + rotate(node.rotation, float3(3, height, 1)), distance > 0 ? distance : 6000});
        source.prefabs.emplace_back();
        if (index % 2 == 0) {
            source.prefabs.back().nodes.push_back(node);
        } else {
            node.mesh = {};
            source.add(unit, node);
        }
    }
    // Enough to cut one cell into several sectors.
    source.prefabs[0].nodes.resize(5000, {.mesh = shared, .position = {-850, 0, 12060}, .is_skyline = true});
    cook_and_open();

    for (uint index = 0; const format::Sector& sector : sectors()) {
        EXPECT_TRUE(sector.placements.size() <= 2048 && sector.geometry.size() <= 2_MiB);
        for (uint node = 0; node < sector.mesh_nodes.size(); ++node) {
            for (const Triangle& roof : roofs_of(sector, sector.mesh_nodes[node])) {
                for (Tower& tower : towers) {
                    if (abs(roof[0].y - tower.roof.y) < 0.2f && is_over(roof, tower.roof))
                        tower.covers.push_back({index, node});
                }
            }
        }
        ++index;
    }
    std::array<int, 3> seen_in_tier{};
    for (const Tower& tower : towers) {
        EXPECT_EQ(tower.covers.size(), 1u + (tower.distance > 1000) + (tower.distance > 3000));
        for (float away = 100; away < 20000; away *= 1.3f) {
            const float3 eye = tower.roof + away * normalize(float3(between(-1, 1), between(0, 0.3f), between(-1, 1)));
            int shown = 0;
            for (const auto [sector, node] : tower.covers) {
                if (!is_shown(sector, node, eye)) continue;
                ++shown;
                ++seen_in_tier[manifest.sectors[sector].proxy_tier];
            }
            ASSERT_TRUE(shown == 1 || (shown == 0 && away >= tower.distance)) << shown << " at " << away;
        }
    }
    EXPECT_GT(std::ranges::min(seen_in_tier), 500);
    EXPECT_EQ(heights_at(towers[3].roof.x, towers[3].roof.z).size(), 2u);
}

TEST_F(Skyline, ProxiesTakeAuthoredLevelsWhichAreThenNotStoredTwice) {
    prefab::Mesh mesh;
    for (const auto [cells, error] : {std::pair{16u, 0.0f}, {8u, 0.2f}, {4u, 1.0f}, {2u, 4.0f}, {1u, 9.0f}}) {
        mesh.levels.push_back({flat_sheet(cells, 64).levels[0].surface, error});
    }
    source.add(mesh, {.position = {500, 7, 0}, .is_skyline = true});
    cook_and_open();
    EXPECT_EQ(first_mesh(0).header.level_count, 2u);
    EXPECT_EQ(first_mesh(1).header.triangle_count, 32u);
    EXPECT_EQ(first_mesh(2).header.triangle_count, 8u);
    EXPECT_EQ(loaded.placements[0].position.fixed.y, 0);

    source.prefabs[0].nodes[0] = {.streaming_distance = 50};
    cook_and_open();
    EXPECT_EQ(first_mesh(0).header.level_count, 1u);
}

TEST_F(Skyline, ProxiesKeepTintSeedAndNormals) {
    source.shared.materials[0].pattern = format::Pattern::facade;
    const float3 slope = normalize(float3(-1, 1, 0));
    source.add(
        sheet(1, [&](float u, float v) { return prefab::Vertex{float3(u, u, v) * 40.0f, slope, {u, v}, 0xff80ff80}; }),
        {.scale = {-2, 1, 1}, .tint = 0xffff4080, .seed = 0x1234, .is_skyline = true});
    cook_and_open();
    for (const uint tier : {1u, 2u}) {
        for (const format::VertexAttributes& vertex : first_mesh(tier).attributes) {
            EXPECT_EQ(vertex.colour & 0xffffff, 0x80403du);  // sRGB 128 is 0.216, whose square is sRGB 61.
            EXPECT_EQ(format::seed_in(vertex.colour), 0x34u);
            EXPECT_LT(length(format::unpack_normal(vertex.normal) - normalize(float3(1, 2, 0))), 0.01f);
        }
    }
    first_mesh(0);
    EXPECT_EQ(loaded.placements[0].seed, 0x34u);
}

TEST_F(Skyline, AMeshWithNoLevelsIsSimplifiedForItsProxyEvenIfItIsAllSeams) {
    source.shared.materials.resize(7);
    for (const uint material_count : {1u, 7u}) {
        prefab::Mesh mesh = ball(120, 12);
        for (uint& material : mesh.levels[0].surface.materials) material = uint(random()) % material_count;
        source.shared.meshes.clear();
        source.prefabs[0].nodes = {{.mesh = source.share(mesh), .is_skyline = true}};
        cook_and_open();
        for (const auto [tier, error] : {std::pair{1u, 1.0f}, {2u, 4.0f}}) {
            const std::vector<Triangle> triangles = triangles_of(first_mesh(tier), 0);
            EXPECT_LT(triangles.size(), tier == 1 && material_count > 1 ? 18000u : 2000u);
            float volume = 0;
            for (const auto& [a, b, c] : triangles) volume += dot(a, cross(b, c)) / 6;
            EXPECT_NEAR(std::cbrt(abs(volume) / 4.18879f), 12, error);
        }
    }
}

TEST_F(Skyline, TheGroundOfACellStaysInOneSector) {
    const prefab::MeshRef cube = source.share(box({}, float3(1)));
    for (int index = 0; index < 5000; ++index) {
        source.prefabs[0].nodes.push_back({.mesh = cube,
                                           .position = {between(1, 250), 0, between(1, 250)},
                                           .kind = index % 9 ? SurfaceKind::building : SurfaceKind::road,
                                           .is_skyline = true});
    }
    cook_and_open();
    EXPECT_GE(manifest.sectors.size(), 3u);
    EXPECT_EQ(std::ranges::count_if(sectors(),
                                    [](const format::Sector& sector) {
                                        return std::ranges::contains(sector.mesh_nodes, SurfaceKind::road,
                                                                     &format::MeshNode::kind);
                                    }),
              1);
}

TEST_F(Skyline, TheMapShowsWhatProbeFindsOnTop) {
    for (const double x : {-128, 128}) {
        source.add(flat_sheet(3, 256), {.position = {x, 0, 128}, .kind = SurfaceKind::ground, .is_skyline = true});
    }
    source.add(box({0, -3, 20}, {90, -2, 90}), {.kind = SurfaceKind::water, .is_skyline = true});
    source.add(box({-250, 0, 100}, {250, 1, 112}), {.kind = SurfaceKind::road, .is_skyline = true});
    const prefab::MeshRef house = source.share(box({-20, 0, -9}, {20, 9, 9}));
    for (int index = 0; index < 20; ++index) {
        source.prefabs[0].nodes.push_back({.mesh = house,
                                           .position = {between(-220, 220), 0, between(30, 220)},
                                           .rotation = Quat::from_axis_angle({0, 1, 0}, between(0, 6)),
                                           .kind = SurfaceKind::building,
                                           .is_skyline = true});
    }
    cook_and_open();
    const jobs::Scheduler scheduler{2};
    const Map map = paint_map(*world, manifest, 256).value();
    ASSERT_TRUE(map.size == uint2(256, 128) && map.corner == float2(-256, 0) && map.tiles == 2);
    std::map<SurfaceKind, int> counts;
    for (uint pixel = 0; pixel < map.kinds.size(); pixel += 37) {
        const uint row = pixel / 256;
        const SurfaceKind top = probe(*world, manifest, -255.0 + 2 * (pixel % 256), 1.0 + 2 * row).value()[0].kind;
        ASSERT_EQ(SurfaceKind{map.kinds[pixel]}, top) << pixel;
        ++counts[top];
    }
    EXPECT_TRUE(counts[SurfaceKind::building] > 20 && counts[SurfaceKind::road] > 20);
}

}  // namespace
}  // namespace sprawl::cook::test
