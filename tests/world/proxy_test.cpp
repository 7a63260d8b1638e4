#include "walk.h"

namespace sprawl::world {
namespace {

/// A row of tall plates, 300 m apart, from x = 0 to 9 km.
class Skyline : public testing::Test {
protected:
    static constexpr int kTowers = 30;
    static float x_of(int tower) { return 300.0f * float(tower) + 20; }

    Skyline() {
        scheduler.flag_jobs_longer_than({});
        test::Town town{0};
        town.extras.meshes = {test::Town::plate(40, 0)};
        for (int tower = 0; tower < kTowers; ++tower) {
            town.extras.nodes.push_back(
                {.position = {x_of(tower), 50, 20}, .streaming_distance = 24000, .is_skyline = true});
        }
        path = town.cook_into(folder);
    }

    /// How many triangles in the scene lie over a point on each tower.
    static std::vector<int> coverage(const SceneMirror& mirror) {
        std::vector<int> counts(kTowers);
        for (const auto& [slot, instance] : mirror.instances) {
            const format::MeshView mesh{mirror.geometries.at(instance.geometry).span().subspan(instance.mesh_offset)};
            for (const format::Cluster& cluster : mesh.clusters.first(mesh.header.levels[0].cluster_count)) {
                for (const uint triangle : mesh.triangles.subspan(cluster.first_triangle, cluster.triangle_count)) {
                    const uint3 corners = format::triangle_corners(triangle) + cluster.first_vertex;
                    const float3 middle =
                        (mesh.positions[corners.x] + mesh.positions[corners.y] + mesh.positions[corners.z]) / 3.0f;
                    ++counts.at(std::size_t((offset_between({}, instance.position) + middle * instance.scale).x / 300));
                }
            }
        }
        return counts;
    }

    std::uint32_t sector_of_first_tower() const {
        const format::Manifest manifest = cook::WorldFile::open(path).value().manifest().value();
        const auto found = std::ranges::find_if(manifest.sectors, [](const format::SectorInfo& sector) {
            return sector.proxy_tier == 0 && sector.bounds.low.x < 100;
        });
        return std::uint32_t(found - manifest.sectors.begin());
    }

    const std::vector<int> each_once = std::vector<int>(kTowers, 1);
    jobs::Scheduler scheduler{2};
    test::TemporaryFolder folder;
    std::string path;
    test::CapturedLog log;
};

TEST_F(Skyline, EachTowerIsDrawnExactlyOnceInEveryFrameOfADrive) {
    Walk walk{path};
    walk.mirror.keeps_meshes = true;
    walk.settle(at(0, 0));
    walk.budget.work = 1;
    for (float x = 0; x < 9000; x += 15) {
        walk.update(at(x, 0, {100, 0, 0}));
        ASSERT_EQ(coverage(walk.mirror), each_once) << x;
        scheduler.run_until(walk.streamer.loads());
    }
    EXPECT_FALSE(walk.streamer.sector(sector_of_first_tower()));
    EXPECT_LT(walk.mirror.instances.size(), std::size_t{kTowers});
}

TEST_F(Skyline, NoHoleOpensAfterATeleport) {
    Walk walk{path};
    walk.mirror.keeps_meshes = true;
    walk.settle(at(0, 0));
    walk.budget.work = 1;
    do {
        scheduler.run_until(walk.streamer.loads());
        walk.update(at(8000, 0));
        ASSERT_GE(std::ranges::min(coverage(walk.mirror)), 1);
    } while (walk.streamer.progress() != Progress::settled);
    EXPECT_EQ(coverage(walk.mirror), each_once);
}

TEST_F(Skyline, TheProxyOfADamagedSectorStays) {
    test::damage_part(path, {format::PartKind::sector, sector_of_first_tower()});
    Walk walk{path};
    walk.mirror.keeps_meshes = true;
    walk.settle(at(0, 0));
    EXPECT_EQ(log.lines().size(), 1u);
    EXPECT_EQ(coverage(walk.mirror), each_once);
}

}  // namespace
}  // namespace sprawl::world
