#include "walk.h"

namespace sprawl::world {
namespace {

/// A row of plates, 1 m across and 20 m apart, each with a texture of its own that it shows once.
class TextureStreaming : public testing::Test {
protected:
    static constexpr std::uint32_t kPlates = 6, kSide = 512, kPartsEach = 4;
    static constexpr float kApart = 20;

    TextureStreaming() {
        scheduler->flag_jobs_longer_than({});
        test::Town town{0};
        town.shared.images.assign(
            kPlates, {.width = kSide, .height = kSide, .rgba = std::vector<std::uint8_t>(4 * kSide * kSide, 99)});
        town.shared.materials.resize(kPlates);
        town.shared.meshes.clear();
        for (std::uint32_t index = 0; index < kPlates; ++index) {
            town.shared.materials[index].base_colour_map.texture = index;
            prefab::Mesh plate = test::Town::plate(1, index);
            for (prefab::Vertex& vertex : plate.levels[0].surface.vertices) vertex.uv = vertex.position.xz;
            const bool is_shared = index % 2 == 0;
            std::vector<prefab::Mesh>& meshes = is_shared ? town.shared.meshes : town.extras.meshes;
            meshes.push_back(plate);
            town.extras.nodes.push_back(
                {.mesh = {is_shared ? prefab::MeshRef::Owner::library : prefab::MeshRef::Owner::prefab, index / 2},
                 .position = {kApart * index - 0.5, 2, -0.5},
                 .streaming_distance = 300});
        }
        path = town.cook_into(folder);
    }
    ~TextureStreaming() override { memory::pools::gpu_textures.set_budget(usual_budget); }

    static Observer before(std::uint32_t plate, float metres) { return at(kApart * float(plate), metres + sqrt(0.5f)); }

    static std::size_t bytes_held(const Walk& walk) {
        std::size_t bytes = 0;
        for (const auto& [index, header] : walk.mirror.textures) bytes += format::texel_bytes(header);
        return bytes;
    }

    std::optional<jobs::Scheduler> scheduler{2};
    test::TemporaryFolder folder;
    std::string path;
    test::CapturedLog log;
    std::size_t usual_budget = memory::pools::gpu_textures.budget();
};

TEST_F(TextureStreaming, TheLevelIsTheSmallestThatHasATexelForEachPixel) {
    for (const std::uint32_t plate : {2u, 3u}) {
        for (const float lens : {1.0f, 2.0f}) {
            Walk walk{path};
            walk.distance_scale = lens;
            for (const float metres : {100.0f, 12.0f, 9.0f, 5.0f, 3.0f, 1.0f}) {
                walk.settle(before(plate, metres));
                const auto pixels = std::uint32_t(format::kReferenceFocalPixels * lens / metres);
                EXPECT_EQ(walk.mirror.textures.at(plate).width,
                          std::clamp(std::bit_ceil(pixels), format::kTailSide, kSide))
                    << metres;
            }
        }
    }
}

TEST_F(TextureStreaming, TheTailComesFirstAndLevelsLeaveLate) {
    Walk walk{path};
    while (!walk.mirror.textures.contains(0)) {
        scheduler->run_until(walk.streamer.loads());
        walk.update(before(0, 1));
    }
    EXPECT_EQ(walk.mirror.textures.at(0).width, format::kTailSide);
    for (const auto [metres, side] : {std::pair{1.0f, 512u}, {4.0f, 512u}, {6.0f, 256u}, {4.0f, 256u}, {50.0f, 64u}}) {
        walk.settle(before(0, metres));
        EXPECT_EQ(walk.mirror.textures.at(0).width, side) << metres;
    }
    walk.settle(at(5000, 0));
    EXPECT_TRUE(walk.mirror.textures.empty());
}

TEST_F(TextureStreaming, AShortPoolCoarsensTheFarOnesAndHolds) {
    constexpr std::size_t kBudget = 3500_KiB;
    memory::pools::gpu_textures.set_budget(kBudget);
    Walk walk{path};
    walk.distance_scale = 50;
    for (std::uint32_t plate = 0; plate < kPlates; ++plate) {
        do {
            scheduler->run_until(walk.streamer.loads());
            walk.update(before(plate, 1));
            EXPECT_LE(bytes_held(walk), kBudget * 0.6);
        } while (walk.streamer.progress() != Progress::settled);
        EXPECT_EQ(walk.mirror.textures.at(plate).width, kSide);
        EXPECT_LT(walk.mirror.textures.at((plate + 3) % kPlates).width, kSide / 2);
    }
    EXPECT_EQ(log.lines().size(), 1u);

    memory::pools::gpu_textures.set_budget(usual_budget);
    walk.settle(before(kPlates - 1, 1));
    for (const auto& [index, header] : walk.mirror.textures) EXPECT_EQ(header.width, kSide);
}

TEST_F(TextureStreaming, ADamagedLevelLeavesTheNextOne) {
    test::damage_part(path, {format::PartKind::texture, kPartsEach});
    Walk walk{path};
    walk.settle(before(1, 1));
    EXPECT_EQ(walk.mirror.textures.at(1).width, kSide / 2);
    EXPECT_EQ(log.lines().size(), 1u);
}

TEST_F(TextureStreaming, LockStepRepeatsAtAnyWorkerCount) {
    const auto history_with = [&](unsigned workers) {
        scheduler.emplace(workers);
        scheduler->flag_jobs_longer_than({});
        Walk walk{path};
        walk.budget.upload_bytes = 100_KiB;
        for (int step = 0; step < 30; ++step) walk.settle(at(4 * float(step), 2));
        return walk.mirror.history;
    };
    EXPECT_EQ(history_with(1), history_with(4));
}

}  // namespace
}  // namespace sprawl::world
