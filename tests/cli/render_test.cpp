#include "fixtures.h"

#include <set>

namespace sprawl::test {
namespace {

using nlohmann::json;

constexpr int kWidth = 96, kHeight = 64;

class Render : public Cli {
protected:
    Render() { json_of({"cook", write_model("slab.gltf"), "-o", world}); }

    Arguments render(const std::string& output, const Arguments& more) const {
        Arguments arguments{"render", world,      "-o", folder / output, "--size",
                            "96x64",  "--frames", "1",  "--quality",     "low"};
        arguments.insert(arguments.end(), more.begin(), more.end());
        return arguments;
    }

    std::vector<float> read_npy(const std::string& name, int channels = 1) const {
        return read_layer(name, kWidth, kHeight, channels);
    }
};

/// The index of the pixel in which the reported matrices put a point.
std::size_t pixel_of(const json& report, std::array<double, 4> point) {
    for (const char* matrix : {"view", "projection"}) {
        const std::array<double, 4> before = std::exchange(point, {});
        for (int row = 0; row < 4; ++row) {
            for (int column = 0; column < 4; ++column)
                point[row] += report[matrix][row][column].get<double>() * before[column];
        }
    }
    const auto across = [&](int axis, int side) { return std::size_t((point[axis] / point[3] + 1) / 2 * side); };
    return across(1, kHeight) * kWidth + across(0, kWidth);
}

TEST_F(Render, LooksStraightDownAndItsMatricesAgreeWithThePicture) {
    const json report =
        json_of(render("depth.npy", {"--eye", "-2,12,4", "--look", "-2,0,4", "--layer", "depth", "--validate"}));
    const std::vector<float> depth = read_npy("depth.npy");
    EXPECT_NEAR(depth.at(pixel_of(report, {-5, 2, 1, 1})), 10, 1e-3);
    EXPECT_EQ(depth.at(pixel_of(report, {1, 2, 7, 1})), INFINITY);
    const auto covered = std::ranges::count_if(depth, [](float metres) { return std::isfinite(metres); });
    const double pixels_a_metre = kHeight / 2.0 / std::tan(M_PI / 6) / 10;
    EXPECT_NEAR(double(covered), 32 * pixels_a_metre * pixels_a_metre, 45);
    EXPECT_FALSE(report["device"].get<std::string>().empty());
}

TEST_F(Render, FramesTheWorldWithNoCamera) {
    const json report = json_of(render("kind.npy", {"--layer", "kind"}));
    const std::vector<float> kinds = read_npy("kind.npy");
    EXPECT_EQ(kinds.at(pixel_of(report, {-4, 2, 2, 1})), report["legend"]["model"]);
    EXPECT_EQ(kinds.front(), report["legend"]["sky"]);
}

TEST_F(Render, APoseIsTheSameInAnyShardAndAtAnyWorkerCount) {
    const std::string poses = folder.write("poses.json",
                                           "\xEF\xBB\xBF"
                                           R"([
        {"name": "far", "eye": [900, 300, 0], "look": [0, 0, 0]},
        {"name": "near", "eye": [3, 9, 9], "look": [-3, 2, 3]}])");
    const Arguments common{"--poses", poses, "--layer", "color", "--layer", "normal", "--format", "npy"};
    EXPECT_EQ(json_of(render("all", common))["poses"].size(), 2u);
    Arguments sharded = common;
    sharded.insert(sharded.end(), {"--shard", "1/2", "--workers", "1"});
    EXPECT_EQ(json_of(render("part", sharded))["poses"].at(0)["name"], "near");

    EXPECT_FALSE(std::filesystem::exists(folder / "part/far.color.npy"));
    EXPECT_TRUE(read_npy("part/near.color.npy", 3) == read_npy("all/near.color.npy", 3));
    EXPECT_TRUE(read_npy("all/far.color.npy", 3) != read_npy("all/near.color.npy", 3));
    EXPECT_NEAR(read_npy("part/near.normal.npy", 3).at((kHeight / 2 * kWidth + kWidth / 2) * 3 + 1), 1, 1e-2);
}

TEST_F(Render, ARestartKeepsOnlyWhatWasMadeFromTheSameWorldPoseAndOptions) {
    const auto command = [&](int far, Arguments more) {
        const std::string poses = folder.write("poses.json", std::format(R"([
            {{"name": "far", "eye": [{}, 300, 0], "look": [0, 0, 0]}},
            {{"name": "near", "eye": [-2, 12, 4], "look": [-2, 0, 4]}}])",
                                                                         far));
        more.insert(more.end(), {"--poses", poses, "--format", "npy", "--layer", "depth"});
        return render("set", more);
    };
    const auto drawn = [&](int far, const Arguments& more) {
        std::string names;
        for (const json report = json_of(command(far, more)); const json& pose : report["poses"])
            names += pose["kept"] ? "" : pose["name"].get<std::string>();
        return names;
    };
    EXPECT_EQ(drawn(900, {"--shard", "1/2"}), "near");
    const json record = json::parse(read_file(folder / "set/near.camera.json"));
    const std::vector<float> depth = read_npy("set/near.depth.npy");
    EXPECT_NEAR(depth.at(pixel_of(record, {-5, 2, 1, 1})), 10, 1e-3);
    EXPECT_EQ(depth.at(pixel_of(record, {1, 2, 7, 1})), INFINITY);

    const auto written = std::filesystem::last_write_time(folder / "set/near.depth.npy");
    EXPECT_EQ(drawn(900, {"--workers", "1"}), "far");
    EXPECT_EQ(drawn(800, {}), "far");
    EXPECT_EQ(std::filesystem::last_write_time(folder / "set/near.depth.npy"), written);
    folder.write("set/near.depth.npy", "cut short");
    folder.write("set/far.camera.json", R"({"version": 1, "files": [)");
    EXPECT_EQ(drawn(800, {}), "farnear");

    // A run with other options fails between two layers: the first has the old size, but is no longer the old picture.
    const Arguments wide{"--fov", "90", "--layer", "kind", "--layer", "normal"};
    EXPECT_EQ(drawn(800, {"--layer", "kind"}), "farnear");
    std::filesystem::create_directory(folder / "set/far.normal.npy");
    EXPECT_EQ(run_sprawl(command(800, wide)).status, 1);
    EXPECT_EQ(drawn(800, {"--layer", "kind"}), "far");

    EXPECT_EQ(drawn(800, {"--fov", "90"}), "farnear");
    json_of({"cook", write_model("slab.gltf", -5), "-o", world});
    EXPECT_EQ(drawn(800, {"--fov", "90"}), "farnear");
}

TEST_F(Render, APosesOwnTimeAndWeatherWinOverTheOptions) {
    const std::string poses = folder.write("poses.json", R"([
        {"name": "own", "eye": [3, 9, 9], "look": [-3, 2, 3], "time": "22:00", "weather": "fog"},
        {"name": "plain", "eye": [3, 9, 9], "look": [-3, 2, 3]}])");
    json_of(render("day", {"--poses", poses, "--format", "npy", "--time", "09:00"}));
    json_of(render("night.npy", {"--eye", "3,9,9", "--look", "-3,2,3", "--time", "22:00", "--weather", "fog"}));
    EXPECT_TRUE(read_npy("day/own.color.npy", 3) == read_npy("night.npy", 3));
    EXPECT_TRUE(read_npy("day/plain.color.npy", 3) != read_npy("night.npy", 3));
}

TEST_F(Render, RefusesBeforeTheSlowWork) {
    expect_refusal(render("a.jpg", {}), 2, ".png or .npy");
    expect_refusal(render("a.png", {"--eye", "1,2,3"}), 2, "go together");
    expect_refusal(render("a.png", {"--eye", "1,2,3", "--look", "1,2,3"}), 2, "very point");
    expect_refusal(render("a.png", {"--eye", "1e9,2,3", "--look", "1,2,3"}), 2, "beyond");
    expect_refusal(render("a.png", {"--layer", "color", "--layer", "depth"}), 2, "one layer");
    expect_refusal(render("out", {"--poses", "p", "--shard", "2/2"}), 2, "I/N");

    const ProcessSettings no_vulkan{.environment = {"VK_DRIVER_FILES=" + folder / "none", "VK_ADD_DRIVER_FILES"}};
    expect_refusal(render("no/a.png", {}), 1, "no/a.png", no_vulkan);
    folder.write("old.png", "old");
    expect_refusal(render("old.png", {}), 1, "Vulkan", no_vulkan);
    EXPECT_EQ(read_file(folder / "old.png"), "old");

    const std::string good = R"({"name": "a", "eye": [0, 1, 0], "look": [1, 1, 1]})";
    for (const auto& [text, words] : std::vector<std::pair<std::string, std::string>>{
             {"[\n{", "line 2"},
             {good, "a list"},
             {"[" + good + "," + good + "]", "pose 2: an earlier one"},
             {R"([{"name": "a", "time": )" + std::string(400'000, '[') + std::string(400'000, ']') +
                  R"(, "eye": [0, 1, 0], "look": [1, 1, 1]}])",
              "expected a time"},
             {R"({"version": 2, "poses": []})", "the file is of version 2"},
             {R"([{"name": "../a", "eye": [0, 1, 0], "look": [1, 1, 1]}])", "pose 1: the name"},
             {R"([{"name": "a", "eye": [0, 1], "look": [1, 1, 1]}])", "pose 1: \"eye\""},
             {R"([{"name": "a", "eye": [0, 1, 0], "look": [1, 1, 1], "time": 12}])", "\"time\": expected a time"},
             {R"([{"name": "a", "eye": [0, 1, 0], "look": [1, 1, 1], "weather": "snow"}])",
              "one of clear, rain, fog"}}) {
        expect_refusal(render("out", {"--poses", folder.write("p.json", text)}), 1, words);
    }
}

TEST_F(Render, BenchTracesRaysAndWritesItsLastFrames) {
    Arguments drive{"bench",      world,           "--size",          "96x64",      "--quality",       "low",
                    "--seconds",  "0.1",           "--lockstep",      "--validate", "--set",           "ray_tracing=on",
                    "--pictures", folder / "film", "--picture-every", "2",          "--picture-count", "3"};
    const json report = json_of(drive);
    for (const char* pass : {"static_structures", "dynamic_structures", "top_structure", "traced_occlusion",
                             "traced_reflections", "gi_trace"})
        EXPECT_TRUE(report["passes"].contains(pass)) << pass;
    EXPECT_EQ(report["pipelines_after_start"], 0);
    EXPECT_EQ(report["files"],
              json({folder / "film/000002.png", folder / "film/000004.png", folder / "film/000006.png"}));
    EXPECT_NE(read_file(folder / "film/000002.png"), read_file(folder / "film/000006.png"));
    drive.back() = "4";
    expect_refusal(drive, 2, "too few frames");
}

TEST_F(Render, BenchDrawsARingOfCamerasThatRepeatsHoweverItIsScheduled) {
    json_of({"cook", "--generate", "0.25", "-o", world});
    const auto drive = [&](const std::string& name, Arguments more) {
        more.insert(more.begin(),
                    {"bench", world, "--size", "48x32", "--quality", "low", "--seconds", "0.05", "--lockstep",
                     "--cameras", "8", "--pictures", folder / name, "--picture-count", "1"});
        const json report = json_of(more);
        EXPECT_EQ(report["pipelines_after_start"], 0);
        std::vector<std::string> pictures;
        for (const json& path : report["files"]) pictures.push_back(read_file(path.get<std::string>()));
        return pictures;
    };
    const std::vector<std::string> woven = drive("woven", {"--workers", "8", "--validate"});
    EXPECT_EQ(std::set(woven.begin(), woven.end()).size(), 8u);
    EXPECT_TRUE(drive("in turn", {"--workers", "1", "--set", "weaving=off"}) == woven);
    expect_refusal({"bench", world, "--cameras", "9"}, 2, "from 1 to 8");
    expect_refusal({"bench", world, "--cameras", "8", "--observers", "9"}, 2, "at most 16");
    expect_refusal({"bench", world, "--cameras", "1", "--size", "5000x10"}, 2, "4096");
}

TEST_F(Render, BenchTimesTheGpu) {
    const json report =
        json_of({"bench", world, "--size", "96x64", "--quality", "low", "--seconds", "0.05", "--lockstep"});
    EXPECT_GT(report["gpu_ms"]["p50"], 0);
    EXPECT_GT(report["passes"].size(), 3u);
    EXPECT_GT(report["memory"]["gpu_peak"], 0);
    EXPECT_EQ(report["large_allocations"], 0);
    EXPECT_EQ(report["pipelines_after_start"], 0);
}

}  // namespace
}  // namespace sprawl::test
