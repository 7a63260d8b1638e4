// What users have stored must open in every later release. So never change a file in version_N/: when a format gets a
// new version, add a folder. The world there was cooked from the world.toml beside it, with boxes for the city's
// larger meshes, tiny textures, one person and one car, so that it is small and still has every kind of part.
#include "cli/fixtures.h"

#include <sprawl/game/game.h>
#include <sprawl/jobs/scheduler.h>

namespace sprawl::test {
namespace {

using nlohmann::json;

std::string stored(std::uint32_t version, std::string_view name) {
    return std::format("{}/version_{}/{}", SPRAWL_STORED, version, name);
}

jobs::Script<> tell_checkpoint(entity::Quest& quest) {
    quest.set_objective(Text<16>{"At ", quest.progress().checkpoint});
    while (true) co_await jobs::next_frame();
}

class Stored : public Cli {
protected:
    static void expect_the_save_to_fit(const std::string& path);

    /// The heights are those that world.toml and its map give.
    static void expect_the_village(const std::string& path) {
        const json info = json_of({"info", path});
        EXPECT_EQ(info["buildings"], 2);
        EXPECT_NEAR(info["road_km"], 3 * (0.219 + 0.133), 0.02);
        EXPECT_TRUE(info["attribution"].get<std::string>().contains("The village council"));
        EXPECT_TRUE(info["quests"].dump().contains("market"));
        const auto top_of = [&](std::string_view source, const char* option, const char* place) {
            for (const json report = json_of({"probe", path, option, place}); const json& hit : report["hits"]) {
                if (hit["source"] == source) return hit["y"].get<double>();
            }
            return -1.0;
        };
        EXPECT_NEAR(top_of("way/201", "--geo", "10.00022,20.00022"), 12, 1);
        EXPECT_NEAR(top_of("tower", "--at", "50,30"), 30, 0.2);
        EXPECT_NEAR(top_of("gate/left/post", "--at", "67,30"), 7, 0.01);
        EXPECT_NEAR(top_of("gate/right/post", "--at", "73,30"), 5, 0.01);
        EXPECT_NEAR(top_of("crates[1]", "--at", "30,30"), 3, 0.01);
    }
};

TEST_F(Stored, EachFormatHasAFileOfItsNewestVersion) {
    EXPECT_TRUE(std::filesystem::exists(stored(format::kFormatVersion, "village.world")));
    EXPECT_TRUE(std::filesystem::exists(stored(entity::kSaveVersion, "village.save")));
}

TEST_F(Stored, AWorldOfVersion1IsWholeAndAlive) {
    const std::string path = stored(1, "village.world");
    EXPECT_EQ(json_of({"verify", path})["ok"], true);
    expect_the_village(path);
    const json drive = json_of({"bench", path, "--no-render", "--lockstep", "--autopilot", "--seconds", "5",
                                "--budgets", stored(1, "budgets.toml")});
    EXPECT_GT(drive["distance_m"], 20);
    for (const char* key : {"pedestrians", "vehicles", "posed_characters"}) EXPECT_GT(drive[key], 0) << key;
    for (const char* key : {"failed_parts", "fell_through", "held_frames"}) EXPECT_EQ(drive[key], 0) << key;

    const json pools = drive["memory"]["pools"];
    EXPECT_EQ((*std::ranges::find(pools, "streaming", [](const json& pool) { return pool["name"]; }))["budget"],
              40'000'000);

    json_of({"render", path, "-o", folder / "set", "--layer", "depth", "--format", "npy", "--size", "3x3", "--frames",
             "0", "--poses", stored(1, "poses.json")});
    EXPECT_NEAR(read_layer("set/tower.depth.npy", 3, 3, 1)[4], 10, 0.2);
}

TEST_F(Stored, AWorldTomlAndAStyleOfVersion1Cook) {
    const ProcessResult cooked = run_sprawl({"cook", stored(1, "world.toml"), "-o", world, "--no-cache"});
    ASSERT_EQ(cooked.status, 0) << cooked.error;
    EXPECT_FALSE(cooked.error.contains("warning")) << cooked.error;
    expect_the_village(world);
    expect_the_save_to_fit(world);
}

TEST_F(Stored, ASaveOfVersion1RestoresAllThatItHolds) { expect_the_save_to_fit(stored(1, "village.world")); }

void Stored::expect_the_save_to_fit(const std::string& path) {
    const jobs::Scheduler scheduler{2};
    const Unique<app::Engine> engine = app::Engine::open(path).value();
    ASSERT_TRUE(engine->start_systems());
    game::Game& game = engine->systems().add<game::Game>(*engine, game::Options{});
    game.quests().start("errand", tell_checkpoint);
    const std::string bytes = read_file(stored(1, "village.save"));
    ASSERT_TRUE(game.load(entity::Save::decode(std::as_bytes(std::span{bytes}), "village.save").value()));
    for (int frame = 0; frame < 10; ++frame) ASSERT_TRUE(engine->run_frame(game, {}, app::Clock::lock_step));

    const auto metres_from = [](WorldPosition position, float x, float z) {
        const float3 place = offset_between({}, position);
        return length(float2{place.x - x, place.z - z});
    };
    EXPECT_EQ(game.environment().hour, 6.5f);
    EXPECT_EQ(game.environment().weather, scene::Weather::fog);
    EXPECT_EQ(game.objective().text.view(), "At 7");
    EXPECT_TRUE(game.player().is_driving);
    EXPECT_LT(metres_from(game.player().position, 25, 20), 0.5f);
    const auto* barrel = engine->world_systems()->entities().component<entity::Transform>(entity::entity_id("barrel"));
    ASSERT_NE(barrel, nullptr);
    EXPECT_LT(metres_from(barrel->position, 44, 36), 0.5f) << "it was moved from where the world has it";
    const auto props = engine->world_systems()->collision().changes(memory::pools::gameplay);
    ASSERT_EQ(props.size(), 1u);
    EXPECT_EQ(props[0].damage, 0.25f);

    const auto sectors = engine->world().manifest().sectors;
    const auto market = std::ranges::find(sectors, format::Realm::quest, &format::SectorInfo::realm) - sectors.begin();
    for (const bool is_active : {true, false}) {
        ASSERT_TRUE(engine->streamer().set_quest("market", is_active));
        const entity::Save save = game.save();
        ASSERT_TRUE(engine->streamer().set_quest("market", !is_active));
        ASSERT_TRUE(game.load(save));
        EXPECT_EQ(engine->streamer().is_enabled(std::uint32_t(market)), is_active) << "as a trigger may have left it";
    }
}

}  // namespace
}  // namespace sprawl::test
