#include "fixtures.h"

namespace sprawl::cook::test {
namespace {

namespace fs = std::filesystem;

class Recooking : public Cooking {
protected:
    static constexpr uint kBlocks = 8;

    Recooking() {
        cache = folder / "test.cache";
        source.shared = {.materials = {{}, {}},
                         .images = {{.width = 1, .height = 1, .rgba = {1, 2, 3, 4}}},
                         .meshes = {ball(3, 0.2f), ball(6, 9)},
                         .node_types = {"trigger"}};
        source.world_facts.quests = {"a", "b"};
        source.prefabs.clear();
        for (uint block = 0; block < kBlocks; ++block) {
            const double west = 1100.0 * block;
            prefab::Prefab& prefab = source.prefabs.emplace_back(prefab::Prefab{.skipped = {{"way/1", "broken"}}});
            source.add(ball(5, 20 + float(block)), {.position = {west, 0, 0}, .is_skyline = true});
            prefab.nodes.push_back({.mesh = {kLibrary, 1}, .position = {west, 50, 0}, .is_skyline = true});
            prefab.nodes.resize(140, {.mesh = {kLibrary, 0}, .position = {west, 0, 0}});
            prefab.lights.push_back({.position = {west, 0, 0}});
            prefab.data_nodes.push_back({.position = {west, 0, 0}, .membership = {format::Realm::quest, block % 2}});
        }
    }

    /// Checks that the result is that of a cook with no cache.
    Report recook() {
        const Report report = try_cook().value();
        const std::string bytes = read_file(path), kept = std::exchange(cache, "");
        const std::size_t built = source.prefabs_built;
        EXPECT_EQ(try_cook().value().skipped.size(), report.skipped.size());
        EXPECT_TRUE(read_file(path) == bytes);
        source.prefabs_built = built;
        cache = kept;
        return report;
    }

    static constexpr auto kLibrary = prefab::MeshRef::Owner::library;
};

TEST_F(Recooking, CooksOnlyTheSectorsThatAnEditTouches) {
    const Report first = recook();
    EXPECT_TRUE(first.sectors_cooked > 3 * kBlocks && first.sectors_reused == 0);
    EXPECT_EQ(recook().sectors_reused, first.sectors_cooked);
    source.prefabs[3].nodes[9].position.z += 1;
    EXPECT_EQ(recook().sectors_cooked, 1u);
    source.prefabs[3].nodes[0].position.z += 1;
    EXPECT_EQ(recook().sectors_cooked, 3u);  // One in each tier.
    source.shared.materials[0].base_colour.x = 0.5f;
    source.shared.materials.emplace_back();
    source.share(ball(2, 1));
    EXPECT_EQ(recook().sectors_cooked, 0u);
}

TEST_F(Recooking, BuildsOnlyThePrefabsWhoseKeysOrNeedsChanged) {
    for (uint block = 0; block < kBlocks; ++block) source.keys.push_back(block);
    source.prefabs[2].nodes.push_back({.mesh = source.share(ball(2, 1))});
    const auto prefabs_built = [&] {
        source.prefabs_built = 0;
        recook();
        return source.prefabs_built.load();
    };
    EXPECT_EQ(prefabs_built(), kBlocks);
    EXPECT_EQ(prefabs_built(), 0u);
    source.prefabs[5].nodes[0].tint = 0;
    source.keys[5] = 99;
    EXPECT_EQ(prefabs_built(), 1u);
    source.shared.meshes[2] = ball(2, 7);
    EXPECT_EQ(prefabs_built(), 1u);
    source.shared.node_types.clear();
    EXPECT_EQ(refusal(), "a node: it has type 0 of 0");
}

TEST_F(Recooking, AnyEditGivesTheBytesOfAFreshCookAndTheCacheStaysSmall) {
    recook();
    const std::uintmax_t fresh_size = fs::file_size(cache);
    const std::vector<std::function<void(prefab::Prefab&)>> edits{
        [&](auto& prefab) { prefab.nodes[random() % 4].position.x += between(-300, 300); },
        [&](auto& prefab) { prefab.nodes[random() % 4].is_skyline ^= true; },
        [&](auto& prefab) { prefab.nodes[0].source += "x"; },
        [&](auto& prefab) { prefab.nodes.resize(100 + random() % 60, prefab::MeshNode{prefab.nodes[5]}); },
        [&](auto& prefab) { prefab.meshes[0].levels[0].surface.materials[0] ^= 1; },
        [&](auto& prefab) { prefab.lights[0].light.range += 1; },
        [&](auto& prefab) { prefab.data_nodes[0].properties["n"] = std::vector<double>{between(0, 1)}; },
        [&](auto& prefab) {
            prefab.nodes.resize(400, prefab::MeshNode{prefab.nodes[0]});
        },  // Its mesh joins the library.
        [&](auto& prefab) { std::swap(prefab, source.prefabs[0]); },
        [&](auto&) { source.shared.meshes[1] = ball(6, between(5, 15)); },
        [&](auto&) { source.shared.meshes[0] = random() % 2 ? prefab::Mesh{} : ball(3, 0.2f); },
        [&](auto&) { source.shared.materials[random() % 2].flags ^= format::kMaterialDoubleSided; },
        [&](auto&) { source.shared.materials[0].pattern = format::Pattern(random() % 2); },
        [&](auto&) { source.shared.materials[1].base_colour_map.texture ^= format::kNoTexture; },
        [&](auto&) { source.shared.materials[1].alpha_cutoff = float(random() % 2) / 2; },
        [&](auto&) { ++source.shared.images[0].rgba[0]; }};
    const std::vector<prefab::Prefab> original = source.prefabs;
    for (std::size_t round = 0; round < 3 * edits.size() && !HasFailure(); ++round) {
        SCOPED_TRACE(round);
        edits[round % edits.size()](source.prefabs[random() % kBlocks]);
        recook();
    }
    source.prefabs = original;
    for (int round = 0; round < 40; ++round) {
        source.shared.meshes[1] = ball(6, between(5, 15));
        ASSERT_TRUE(try_cook());
    }
    EXPECT_LT(fs::file_size(cache), 4 * fresh_size);
}

TEST_F(Recooking, ADamagedOrForeignCacheOnlyCostsTime) {
    recook();
    const std::string sound = read_file(cache);
    std::vector<std::string> spoilt{"", "notes", sound.substr(0, sound.size() / 2), read_file(path)};
    for (std::size_t at = 0; at < sound.size(); at += at < 64 ? 4 : sound.size() / 20)
        spoilt.emplace_back(sound)[at] ^= 1;
    source.prefabs[0].nodes[0].tint = 0;
    for (const std::string& bytes : spoilt) {
        folder.write("test.cache", bytes);
        EXPECT_EQ(recook().cache_problem, "");
        EXPECT_EQ(try_cook().value().sectors_cooked, 0u);
    }

    fs::remove(cache);
    fs::create_symlink(folder.write("precious", "text"), cache);
    EXPECT_TRUE(recook().cache_problem.contains("test.cache: cannot open"));
    EXPECT_EQ(read_file(folder / "precious"), "text");
}

TEST_F(Recooking, AFailedCookLeavesTheCacheAsItWas) {
    source.prefabs.push_back({.lights = {{.position = {1e9, 0, 0}}}});
    EXPECT_TRUE(refusal().contains("limit"));
    source.prefabs.back().lights.clear();
    recook();
    const std::vector<prefab::Prefab> sound = source.prefabs;
    for (prefab::Prefab& prefab : source.prefabs) prefab.lights.emplace_back();
    source.prefabs.back().lights[0].position.x = 1e9;
    EXPECT_TRUE(refusal().contains("limit"));
    source.prefabs = sound;
    EXPECT_EQ(recook().sectors_cooked, 0u);
}

}  // namespace
}  // namespace sprawl::cook::test
