#include "fixtures.h"

#include <set>

namespace sprawl::cook::test {
namespace {

using format::Realm;
using format::SurfaceKind;

TEST_F(Cooking, LikeDataNodesShareTheirProperties) {
    source.shared.node_types = {"decal", "trigger"};
    for (int index = 0; index < 6; ++index) {
        const prefab::Properties properties{{"once", true}, {"say", "stop"}, {"speed", std::vector{1.0 * (index % 2)}}};
        source.prefabs.push_back({.data_nodes = {{1, {1.0 * index, 0, 0}, {}, {1, 2, 3}, properties, 80, "gate"}}});
    }
    cook_and_open();
    EXPECT_EQ(manifest.summary.nodes, 6u);
    const format::Sector sector = sectors().at(0);
    ASSERT_EQ(sector.data_nodes.size(), 6u);
    EXPECT_EQ(sector.properties.size(), 2u);
    for (const format::DataNode& node : sector.data_nodes) {
        EXPECT_EQ(manifest.node_types[node.type], "trigger");
        EXPECT_TRUE(node.half_size == float3(1, 2, 3) && node.streaming_distance == 80);
        const format::Properties properties = sector.properties[node.properties];
        EXPECT_EQ(properties.number("speed"), std::fmod(to_metres(node.position).x, 2));
        EXPECT_TRUE(properties.flag("once") == true && properties.text("say") == "stop");
    }

    prefab::DataNode& node = source.prefabs.back().data_nodes[0];
    node.membership = {Realm::quest, 0};
    EXPECT_EQ(refusal(), "gate: it belongs to quest 0 of 0");
    node.properties["speed"] = std::vector<double>{NAN};
    EXPECT_EQ(refusal(), "gate: its property 'speed' is not a finite number");
    node.half_size.x = -1;
    EXPECT_EQ(refusal(), "gate: its rotation or size is impossible");
    node.type = 2;
    EXPECT_EQ(refusal(), "gate: it has type 2 of 2");
}

TEST_F(Cooking, InteriorsHaveAFinerGridOfTheirOwn) {
    const prefab::MeshRef cube = source.share(box({}, float3(1)));
    for (const Realm realm : {Realm::exterior, Realm::interior}) {
        for (const double x : {10, 42}) {
            const prefab::MeshNode node{
                .mesh = cube, .position = {x, 0, 10}, .streaming_distance = 30, .membership = {realm}};
            source.prefabs.push_back({.nodes = {200, node}});
        }
    }
    cook_and_open();
    std::vector<std::pair<Realm, uint>> found;
    for (const format::SectorInfo& sector : manifest.sectors) found.emplace_back(sector.realm, sector.placement_count);
    EXPECT_EQ(found, (decltype(found){{Realm::exterior, 400}, {Realm::interior, 200}, {Realm::interior, 200}}));
}

TEST_F(Cooking, EachQuestIsOneSector) {
    constexpr uint kQuests = 200, kPrefabs = 2200;
    for (uint quest = 0; quest < kQuests; ++quest) source.world_facts.quests.push_back("q" + std::to_string(quest));
    for (uint index = 0; index < kPrefabs; ++index) {
        const prefab::Membership quest{Realm::quest, index % kQuests};
        source.prefabs.push_back({.lights = {{.light = {.range = 5}, .membership = quest}}});
        source.add(box(float3(-1), float3(1)), {.position = {index ? between(-9000, 9000) : 0, 0, 0},
                                                .tint = quest.quest,
                                                .streaming_distance = between(10, 5000),
                                                .membership = quest,
                                                .is_skyline = index % 3 == 0});
    }
    cook_and_open();
    ASSERT_EQ(manifest.sectors.size(), kQuests);
    for (uint quest = 0; const format::Sector& sector : sectors()) {
        const format::SectorInfo& info = manifest.sectors[quest];
        EXPECT_TRUE(info.realm == Realm::quest && manifest.quests[info.quest] == "q" + std::to_string(quest));
        EXPECT_EQ(std::ranges::count(sector.placements, quest, &format::Placement::tint), kPrefabs / kQuests);
        EXPECT_EQ(info.id_count(), 2 * kPrefabs / kQuests);
        ++quest;
    }
    EXPECT_TRUE(heights_at(0, 0).empty());
}

TEST_F(Cooking, ALargeQuestPutsMeshesInTheLibraryAndAHugeOneIsRefused) {
    source.world_facts.quests = {"heist"};
    const prefab::Membership heist{Realm::quest, 0};
    for (uint side = 1; side <= 24; ++side) {
        if (side % 3 == 0) source.prefabs.emplace_back();
        source.add(flat_sheet(64, float(side)), {.tint = side, .membership = heist});
    }
    cook_and_open();
    ASSERT_EQ(manifest.sectors.size(), 1u);
    EXPECT_TRUE(manifest.sectors[0].geometry_bytes > 1_MiB && manifest.sectors[0].geometry_bytes <= 2_MiB);
    const format::Sector sector = sectors()[0];
    ASSERT_EQ(sector.mesh_nodes.size(), 24u);
    for (const auto& [node, range] : std::views::zip(sector.mesh_nodes, sector.ranges)) {
        EXPECT_NEAR(range.radius, float(sector.placements_of(node)[0].tint) * std::sqrt(0.5f), 1e-3f);
    }

    source.prefabs[0].lights.resize(format::kMaxSectorNodes, {.membership = heist});
    EXPECT_EQ(refusal(), "quest 'heist' has 16408 nodes, and the limit is 16384");
}

TEST_F(Cooking, CopiesOfAMeshBecomeCompactInstancingNodes) {
    constexpr uint kCopies = 6000;
    const std::array meshes{source.share(box({}, float3(1))), source.share(ball(4, 1))};
    std::vector<prefab::MeshNode> given;
    source.prefabs.resize(7);
    for (uint index = 0; index < kCopies; ++index) {
        given.push_back({.mesh = meshes[index % 2],
                         .position = {between(0, 100), 0, between(0, 100)},
                         .kind = index % 3 ? SurfaceKind::prop : SurfaceKind::foliage,
                         .tint = index,
                         .streaming_distance = index % 5 ? between(900, 1000) : between(100, 120),
                         .source = std::to_string(index)});
        source.prefabs[index % 7].nodes.push_back(given.back());
    }
    cook_and_open();
    EXPECT_EQ(manifest.summary.nodes + manifest.summary.foliage, kCopies);

    std::multiset<uint> seen;
    std::size_t node_count = 0;
    for (const format::Sector& sector : sectors()) {
        node_count += sector.mesh_nodes.size();
        for (const auto& [node, range] : std::views::zip(sector.mesh_nodes, sector.ranges)) {
            EXPECT_LE(node.placement_count, 64u);
            EXPECT_LE(range.radius, 0.26f * range.distance);
            for (const format::Placement& placement : sector.placements_of(node)) {
                const prefab::MeshNode& copy = given[*seen.insert(placement.tint)];
                EXPECT_TRUE(copy.mesh.index == node.mesh && copy.kind == node.kind);
                EXPECT_TRUE(range.distance >= copy.streaming_distance &&
                            range.distance <= 1.25f * copy.streaming_distance);
                EXPECT_EQ(placement.position, to_world_position(copy.position));
            }
        }
    }
    EXPECT_TRUE(std::ranges::equal(seen, std::views::iota(0u, kCopies)));
    EXPECT_LT(node_count, kCopies / 20);
    const std::vector<Hit> hits =
        probe(*world, manifest, given[10].position.x + 0.5, given[10].position.z + 0.5).value();
    EXPECT_EQ(std::ranges::count(hits, "10", &Hit::source), 2);
}

}  // namespace
}  // namespace sprawl::cook::test
