#include "fixtures.h"

namespace sprawl::test {
namespace {

using nlohmann::json;

class Bench : public Cli {
protected:
    Bench() { json_of({"cook", "--generate", "0.5", "-o", world}); }

    Arguments bench(const Arguments& more) const {
        Arguments arguments{"bench", world, "--no-render"};
        arguments.insert(arguments.end(), more.begin(), more.end());
        return arguments;
    }
    static json pool_of(const json& report, std::string_view name) {
        const json& pools = report["memory"]["pools"];
        return *std::ranges::find_if(pools, [&](const json& pool) { return pool["name"] == name; });
    }
};

TEST_F(Bench, DrivesWithoutVulkanAndRepeatsInLockStep) {
    const ProcessResult result =
        run_sprawl(bench({"--lockstep", "--seconds", "10", "--workers", "1", "--json"}),
                   {.environment = {"VK_DRIVER_FILES=" + folder / "none", "VK_ADD_DRIVER_FILES"}});
    ASSERT_EQ(result.status, 0) << result.error;
    EXPECT_EQ(result.error, "");
    const json report = json::parse(result.out);
    EXPECT_EQ(report["frames"], 600);
    EXPECT_NEAR(report["distance_m"], 10 * 140 / 3.6, 12);
    EXPECT_GT(report["resident_nodes"], 100);
    EXPECT_EQ(report["late_nodes"], 0);
    EXPECT_EQ(report["large_allocations"], 0);
    EXPECT_GT(report["streaming_ms"]["p50"], 0);
    EXPECT_LE(report["streaming_ms"]["p50"], report["cpu_ms"]["p50"]);
    EXPECT_EQ(pool_of(report, "streaming")["parent"], "cpu");
    EXPECT_GT(pool_of(report, "streaming")["peak"], 0);
    for (const char* alive : {"pedestrians", "vehicles", "physical_vehicles", "posed_characters"})
        EXPECT_GT(report[alive], 10) << alive;
    EXPECT_EQ(report["fell_through"], 0);
    EXPECT_EQ(report["held_frames"], 0);

    EXPECT_EQ(json_of(bench({"--lockstep", "--seconds", "10", "--workers", "8"}))["state_hash"], report["state_hash"]);
    for (const Arguments& change : {Arguments{"--speed", "50"}, {"--start", "-200,200"}, {"--teleport-every", "4"}}) {
        EXPECT_NE(json_of(bench({"--lockstep", "--seconds", "10", change[0], change[1]}))["state_hash"],
                  report["state_hash"]);
    }
}

TEST_F(Bench, FailedReadsAreNamedAndTheirNodesAreLate) {
    const ProcessResult result = run_sprawl(bench({"--seconds", "0.1", "--read-errors", "1", "--json"}));
    ASSERT_EQ(result.status, 0) << result.error;
    const json report = json::parse(result.out);
    EXPECT_EQ(report["resident_nodes"], 0);
    EXPECT_GT(report["late_nodes"], 50);
    int streamed = 0, solid = 0;
    std::istringstream lines{result.error};
    for (std::string line; std::getline(lines, line);) {
        ASSERT_TRUE(line.starts_with("warning: ")) << line;
        streamed += line.contains(world + ": sector/");
        solid += line.contains(world + ": collision/");
    }
    EXPECT_EQ(report["failed_parts"], streamed);
    EXPECT_GT(solid, 0);

    // With the warm-up that is 150 steps with no ground, of which two seconds' worth are allowed for arriving.
    const ProcessResult held = run_sprawl(bench({"--seconds", "2", "--lockstep", "--read-errors", "1", "--json"}));
    EXPECT_EQ(json::parse(held.out)["held_frames"], 30);
    EXPECT_EQ(json::parse(held.out)["fell_through"], 0);
}

TEST_F(Bench, WritesATraceAndATable) {
    const ProcessResult result =
        run_sprawl(bench({"--seconds", "0.1", "--disk", "50,8", "--trace", folder / "trace.json"}));
    EXPECT_TRUE(result.status == 0 && result.out.contains("p99.9")) << result.error;
    EXPECT_TRUE(json::parse(read_file(folder / "trace.json")).dump().contains("streaming.attach"));
    expect_refusal(bench({"--trace", folder / "no/trace.json"}), 1, "no/trace.json");
}

TEST_F(Bench, ReadsBudgetsAsEditorsSaveThem) {
    const std::string saved =
        folder.write("b.toml", "\xEF\xBB\xBF# small\r\nstreaming = 40.5\r\ngpu_meshes.vehicle = 7\r\n");
    const json report = json_of(bench({"--seconds", "0.02", "--budgets", saved}));
    EXPECT_EQ(pool_of(report, "streaming")["budget"], 40'500'000);
    EXPECT_EQ(pool_of(report, "gpu_meshes.vehicle")["budget"], 7'000'000);

    for (const auto& [text, words] :
         {std::pair{"ui = 5\nstreeming = 4", "b.toml:2: no memory pool is named 'streeming'"},
          {"\n\nui = \"5\"", "b.toml:3: 'ui' needs a number"},
          {"version = 2", "b.toml: the file is of version 2"},
          {"ui = -1", "b.toml:1: 'ui' needs a number"},
          {"ui = nan", "b.toml:1: 'ui' needs a number"},
          {"ui = 1\nui = 2", "b.toml:2: "},
          {"ui = 80MB", "b.toml:1: "}}) {
        expect_refusal(bench({"--budgets", folder.write("b.toml", text)}), 1, words);
    }
    const std::string deep =
        std::ranges::to<std::string>(std::views::repeat(std::string_view{"a."}, 400'000) | std::views::join);
    expect_refusal(bench({"--budgets", folder.write("b.toml", deep + "a = 1")}), 1, "b.toml:1: it nests too deeply");
}

TEST_F(Bench, SurvivesAShortSoak) {
    const ProcessResult result =
        Process{{SPRAWL_SOAK, "--program", SPRAWL_PROGRAM, world, "--seconds", "12", "--no-render", "--lockstep"}}
            .wait();
    EXPECT_EQ(result.status, 0) << result.out << result.error;
    EXPECT_TRUE(result.out.contains("No crash, hang or leak")) << result.out;
}

TEST_F(Bench, ThePopulationIsWhatWasSet) {
    const json few = json_of(bench({"--seconds", "0.1", "--set", "pedestrians=70", "--set", "vehicles=20"}));
    // People come in groups, so there may be a few more.
    EXPECT_NEAR(few["pedestrians"], 74, 4);
    EXPECT_EQ(few["vehicles"], 20);
    const json none = json_of(bench({"--seconds", "0.1", "--set", "life=off", "--set", "vehicles=20"}));
    EXPECT_EQ(none["pedestrians"], 0);
    EXPECT_EQ(none["vehicles"], 0);
    expect_refusal(bench({"--set", "vehicles=20001"}), 2, "20000");
}

TEST_F(Bench, TheAutopilotGetsOnAndRepeatsInLockStep) {
    const auto drive = [&](const char* workers) {
        return json_of(
            bench({"--autopilot", "--lockstep", "--seconds", "8", "--teleport-every", "5", "--workers", workers}));
    };
    const json report = drive("1");
    EXPECT_GT(report["distance_m"], 80);
    EXPECT_EQ(report["fell_through"], 0);
    EXPECT_EQ(report["state_hash"], drive("3")["state_hash"]);
}

TEST_F(Cli, ViewCommandsRefuseWrongUsageAndBadWorlds) {
    const std::vector<std::pair<Arguments, std::string>> wrong{
        {{"--size", "0x10"}, "--size"},         {{"--size", "10.5x10"}, "--size"},
        {{"--size", "9000x10"}, "8192"},        {{"--time", "12:60"}, "--time"},
        {{"--weather", "snow"}, "clear, rain"}, {{"--quality", "ultra"}, "low, medium"},
        {{"--set", "shadow=off"}, "'shadow'"},  {{"--set", "shadows=1"}, "off, on"},
        {{"--set", "shadows"}, "KEY=VALUE"},    {{"--set", "render_scale=0"}, "render_scale"}};
    for (const Arguments& command : {Arguments{"bench"}, {"play"}, {"render", "-o", folder / "a.png"}}) {
        const auto with = [&](const std::string& file, Arguments more = {}) {
            more.insert(more.begin(), file);
            more.insert(more.begin(), command.begin(), command.end());
            return more;
        };
        for (const auto& [arguments, words] : wrong) expect_refusal(with(world, arguments), 2, words);
        expect_refusal(with(world), 1, world + ": cannot open");
        expect_refusal(with(folder.write("empty.world", "")), 1, "empty.world: ");
        expect_refusal(with(folder.write("map.osm", kSmallMap)), 1, "map.osm: ");
    }
    expect_refusal({"bench", world, "--disk", "0,8"}, 2, "--disk");
    expect_refusal({"bench", world, "--start", "20000,0"}, 2, "--start");
}

}  // namespace
}  // namespace sprawl::test
