#include "fixtures.h"

#include <sprawl/cook/verify.h>
#include <sprawl/format/roads.h>
#include <sprawl/jobs/scheduler.h>
#include <sprawl/memory/pools.h>

#include <map>

namespace sprawl::cook::test {
namespace {

using format::SurfaceKind;

class Town : public Cooking {
protected:
    static constexpr uint kBlocks = 12, kPropsInABlock = 100;

    Town() {
        const prefab::MeshRef prop = source.share(ball(4, 0.2f));
        source.shared.images = {{.width = 1, .height = 1, .rgba = {1, 2, 3, 4}}};
        source.network = {{{0, 0, 0}, {300, 0, 400}}, {{0, 1, 7, format::kRoadOneWay}}};
        source.prefabs.clear();
        for (uint block = 0; block < kBlocks; ++block) {
            const double west = 16384.0 - 200 * (block + 1);
            prefab::Prefab& prefab = source.prefabs.emplace_back(prefab::Prefab{.buildings = 1});
            source.add(ball(12, 10 + float(block)),
                       {.position = {west + 100, 0, 0}, .source = "way/" + std::to_string(block)});
            for (uint count = 0; count < kPropsInABlock; ++count) {
                prefab.nodes.push_back({.mesh = prop,
                                        .position = {west + between(0, 60), 0, between(0, 60)},
                                        .rotation = Quat::from_axis_angle({0, 1, 0}, between(0, 6)),
                                        .kind = count % 2 ? SurfaceKind::prop : SurfaceKind::foliage});
            }
            prefab.lights.push_back({.position = {west, 5, 0}, .light = {.range = 20}, .streaming_distance = 500});
        }
    }

    std::vector<std::string> damaged_parts() {
        const jobs::Scheduler scheduler{2};
        return verify(WorldFile::open(path).value()).value() | std::views::transform(&Damage::part) |
               std::ranges::to<std::vector>();
    }
};

TEST_F(Town, IsSummedUp) {
    source.world_facts = {prefab::GeoOrigin{-33.8, 151.2}, "© Someone", {}, {{"way/1", "early"}}};
    source.prefabs[5].skipped = {{"way/2", "late"}};
    source.prefabs[3].lights.resize(200, source.prefabs[3].lights[0]);
    const Report report = try_cook().value();
    ASSERT_EQ(report.skipped.size(), 2u);
    EXPECT_EQ(report.skipped[1].reason, "late");

    cook_and_open();
    const format::WorldSummary& summary = manifest.summary;
    EXPECT_EQ(summary.nodes, kBlocks * 52 + 199);
    EXPECT_EQ(summary.foliage, kBlocks * 50);
    EXPECT_EQ(summary.triangles, kBlocks * (288 + kPropsInABlock * 32));
    EXPECT_EQ(summary.buildings, kBlocks);
    EXPECT_EQ(summary.road_metres, 500);
    EXPECT_FLOAT_EQ(summary.bounds.size().y, 42);
    EXPECT_NEAR(summary.densest_spot.x, 16384 - 800, 30);
    EXPECT_TRUE(summary.has_geo_origin && summary.longitude == 151.2);
    EXPECT_EQ(manifest.attribution, "© Someone");
    const auto decode = [](format::ByteSpan raw) { return format::decode_roads(raw, memory::pools::resources); };
    EXPECT_EQ(world->read({format::PartKind::roads}, decode).value().links[0].flags, format::kRoadOneWay);
}

TEST_F(Town, HasEveryNodeOnceAndInsideItsSectorsBoxes) {
    cook_and_open();
    uint next_id = 0;
    for (auto info = manifest.sectors.begin(); const format::Sector& sector : sectors()) {
        EXPECT_EQ(info->first_node_id, next_id);
        next_id += uint(sector.placements.size() + sector.light_nodes.size());
        Aabb ranges;
        for (const format::NodeRange& range : sector.ranges) {
            const float3 centre = offset_between({}, sector.origin) + range.centre;
            const float reach = range.radius + range.distance;
            ranges.grow({centre - reach, centre + reach});
        }
        for (const float3 margin : {ranges.low - info->streaming_box.low, info->streaming_box.high - ranges.high}) {
            EXPECT_TRUE(min_lane(margin) >= 0 && max_lane(margin) < 0.1f);
        }
        ++info;
    }
    EXPECT_EQ(next_id, kBlocks * (kPropsInABlock + 2));
}

TEST_F(Town, HasTheSameBytesAtAnyWorkerCount) {
    ASSERT_TRUE(try_cook(1));
    const std::string alone = read_file(path);
    for (const unsigned workers : {2u, 7u}) {
        ASSERT_TRUE(try_cook(workers));
        EXPECT_TRUE(read_file(path) == alone) << workers;
    }
}

TEST_F(Town, ReportsProgressFromNothingToAll) {
    std::vector<std::size_t> building;
    ASSERT_TRUE(try_cook(3, [&](const Progress& progress) {
        if (progress.stage == "Building" && progress.total == kBlocks) building.push_back(progress.done);
    }));
    EXPECT_TRUE(std::ranges::equal(building, std::views::iota(0u, kBlocks + 1)));
}

TEST_F(Town, VerifyNamesEachDamagedPart) {
    cook_and_open();
    EXPECT_TRUE(damaged_parts().empty());
    std::string bytes = read_file(path);
    std::vector<std::string> expected;
    for (const format::Part& part : world->table().parts | std::views::reverse) {
        bytes[part.offset + random() % part.stored_bytes] ^= 1;
        folder.write("test.world", bytes);
        expected.insert(expected.begin(), to_text(part.name).c_str());
        ASSERT_EQ(damaged_parts(), expected);
    }
    bytes.back() ^= 1;
    EXPECT_EQ(WorldFile::open(folder.write("test.world", bytes)).error().message.view(),
              path + ": table: damaged: its checksum does not match");
}

TEST_F(Town, AFailedCookNamesTheFirstFaultAndKeepsTheOldFile) {
    folder.write("test.world", "old");
    source.prefabs[9].nodes[0].position.z = NAN;
    source.prefabs[8].nodes[0].position = {1, -20000, 3};
    EXPECT_EQ(refusal(), "way/8: the position (1, -20000, 3) is beyond the world's limit of ±16384 m");
    source.prefabs[0].nodes[0].position = {16380, 0, 0};
    EXPECT_TRUE(refusal().starts_with("way/0: the position (16390, "));
    source.prefabs[0].nodes[0].rotation = {0, 0, 0, 0};
    EXPECT_EQ(refusal(), "way/0: its rotation, scale or kind is impossible");
    source.network.links[0].to = 2;
    EXPECT_EQ(refusal(), "road link 0 is impossible");
    EXPECT_EQ(read_file(path), "old");
}

TEST_F(Town, KeepsTheLinkAndThePermissionsOfAnOldFile) {
    namespace fs = std::filesystem;
    fs::permissions(folder.write("real.world", "old"), fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink("real.world", path);
    cook_and_open();
    EXPECT_TRUE(fs::is_symlink(path));
    EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_read | fs::perms::owner_write);
    EXPECT_EQ(folder.names(), (std::vector<std::string>{"real.world", "test.world"}));
}

TEST_F(Cooking, AnEmptyWorldIsAWorld) {
    source.prefabs[0].nodes.push_back({.mesh = source.share({})});
    cook_and_open();
    EXPECT_TRUE(manifest.sectors.empty() && manifest.meshes.empty() && manifest.summary.bounds.is_empty());
    EXPECT_TRUE(heights_at(0, 0).empty());
}

TEST_F(Cooking, ANodesLevelFollowsItsStreamingDistance) {
    const prefab::MeshRef cube = source.share(box({}, float3(1)));
    const std::map<float, uint> levels{{10, 0}, {127, 0}, {128, 1}, {1000, 3}, {60000, 9}};
    for (const auto& [distance, level] : levels) {
        source.prefabs[0].nodes.assign(200, {.mesh = cube, .streaming_distance = distance});
        cook_and_open();
        ASSERT_EQ(manifest.sectors.size(), 1u);
        EXPECT_EQ(manifest.sectors[0].level, level);
        EXPECT_EQ(manifest.sectors[0].streaming_distance, distance);
    }
}

TEST_F(Cooking, NearlyEmptyCellsHandTheirNodesUp) {
    const prefab::MeshRef cube = source.share(box({}, float3(1)));
    for (const Metres3 place : {Metres3{10, 0, 10}, {74, 0, 10}, {10, 0, 74}, {74, 0, 74}}) {
        source.prefabs.push_back({.nodes = {40, {.mesh = cube, .position = place, .streaming_distance = 64}}});
    }
    cook_and_open();
    ASSERT_EQ(manifest.sectors.size(), 1u);
    EXPECT_EQ(manifest.sectors[0].level, 1u);
}

TEST_F(Cooking, CrowdedCellsAreCutIntoSectorsThatDoNotOverlap) {
    const prefab::MeshRef speck = source.share(box({}, float3(0.001f)));
    for (int count = 0; count < 40000; ++count)
        source.prefabs[0].nodes.push_back({.mesh = speck, .position = {between(1, 63), 0, 1}});
    cook_and_open();
    ASSERT_EQ(manifest.sectors.size(), 3u);
    for (const auto& [west, east] : manifest.sectors | std::views::pairwise) {
        EXPECT_LT(west.bounds.high.x, east.bounds.low.x + 0.1f);
    }
}

TEST_F(Cooking, NoSectorHoldsTooMuchGeometry) {
    for (int count = 0; count < 14; ++count) {
        source.add(flat_sheet(64, 10), {.position = {10.0 + count, double(count), 10}});
        source.prefabs.emplace_back();
    }
    for (const double y : {-1, -2}) {
        source.add(flat_sheet(160, 100), {.position = {0, y, 0}, .scale = {1, 1, float(-y)}});
        source.prefabs.emplace_back();
    }
    cook_and_open();
    EXPECT_EQ(manifest.meshes.size(), 2u);
    EXPECT_GE(manifest.sectors.size(), 2u);
    for (const format::SectorInfo& sector : manifest.sectors) EXPECT_LE(sector.geometry_bytes, 2_MiB);
    EXPECT_EQ(heights_at(14.5, 10), (std::vector<double>{9, 8, 7, 6, 5, 4, 3, 2, 1, 0, -1, -2}));
}

TEST_F(Cooking, RoundingANodeMovesNoVertexFar) {
    prefab::Mesh post = box({0, 0, 0}, {1, 8, 1});
    post.position_step = 1.0f / 256;
    const prefab::MeshRef mesh = source.share(post);
    for (uint index = 0; index < 200; ++index) {
        const Quat turn = normalize(Quat{between(-1, 1), between(-1, 1), between(-1, 1), between(-1, 1)});
        source.prefabs[0].nodes.push_back({.mesh = mesh,
                                           .position = {between(0, 9), 0, 0},
                                           .rotation = turn,
                                           .scale = float3(between(0.5f, 1)),
                                           .tint = index});
    }
    cook_and_open();
    for (const format::Sector sector = sectors().at(0); const format::Placement& node : sector.placements) {
        const prefab::MeshNode& given = source.prefabs[0].nodes[node.tint];
        const float3 moved = offset_between(*to_world_position(given.position), node.position) +
                             rotate(node.rotation, float3(1, 8, 1) * node.scale) -
                             rotate(given.rotation, float3(1, 8, 1) * given.scale);
        EXPECT_LT(length(moved), 2 * post.position_step);
    }
}

}  // namespace
}  // namespace sprawl::cook::test
