#include "fixtures.h"

#include <set>
#include <thread>

namespace sprawl::test {
namespace {

using nlohmann::json;

constexpr std::string_view kPngStart = "\x89PNG\r\n";

/// Finds a program on PATH.
Arguments from_path(Arguments arguments) {
    arguments.insert(arguments.begin(), "/usr/bin/env");
    return arguments;
}

class Play : public Cli {
protected:
    Play() { json_of({"cook", folder.write("map.osm", kSmallMap), "-o", world}); }

    const ProcessSettings no_display{
        .environment = {"DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEO_DRIVER"}};
};

TEST_F(Play, SaysSoWhenThereIsNoDisplay) { expect_refusal({"play", world}, 1, "no display", no_display); }

TEST_F(Play, WritesPicturesWithNoDisplay) {
    const ProcessResult result =
        run_sprawl({"play", world, "--pictures", folder / "tour", "--size", "48x32", "--quality", "low"}, no_display);
    ASSERT_EQ(result.status, 0) << result.error;
    std::set<std::string> pictures;
    std::istringstream lines{result.out};
    for (std::string path; std::getline(lines, path);) pictures.insert(read_file(path));
    EXPECT_EQ(pictures.size(), 3u);
    for (const std::string& picture : pictures) EXPECT_TRUE(picture.starts_with(kPngStart));
}

/// A game in a window, on an X server of the test's own.
class PlayInAWindow : public Play {
protected:
    void SetUp() override {
        if (Process{from_path({"sh", "-c", "command -v Xvfb && command -v xdotool"})}.wait().status != 0) {
            GTEST_SKIP() << "needs Xvfb and xdotool";
        }
        // The server picks a free display, and writes its number to standard error when it is ready.
        server.emplace(from_path(
            {"sh", "-c", "exec Xvfb -displayfd 3 -noreset -nolisten tcp -screen 0 400x300x24 3>&2 2>/dev/null"}));
        ASSERT_TRUE(wait_for(*server, [&] { return server->error_so_far().ends_with('\n'); }));
        display = {.environment = {"DISPLAY=:" + std::to_string(std::stoi(server->error_so_far())), "WAYLAND_DISPLAY"}};
    }

    void TearDown() override {
        game.reset();
        if (!server) return;
        server->send(SIGTERM);
        server->wait();
    }

    /// Returns false if the process ends first.
    template <class Condition>
    static bool wait_for(const Process& process, Condition condition) {
        while (!condition()) {
            if (process.has_ended()) return false;
            std::this_thread::sleep_for(std::chrono::milliseconds{100});
        }
        return true;
    }

    std::string xdotool(Arguments arguments) const {
        arguments.insert(arguments.begin(), "xdotool");
        return Process{from_path(arguments), display}.wait().out;
    }

    /// Returns once frames are being drawn.
    void start() {
        game.emplace(from_path({"-C", folder.path(), SPRAWL_PROGRAM, "play", world, "--size", "96x64", "--quality",
                                "low", "--validate", "--json"}),
                     display);
        ASSERT_TRUE(wait_for(*game, [&] {
            return !(window = xdotool({"search", "--name", "fps.*OpenStreetMap"})).empty();
        })) << game->error_so_far();
        window.pop_back();
        xdotool({"windowfocus", "--sync", window});
    }

    json ending() {
        const ProcessResult result = game->wait();
        EXPECT_EQ(result.status, 0) << result.error;
        return json::parse(result.out);
    }

    std::optional<Process> server, game;
    ProcessSettings display;
    std::string window;
};

TEST_F(PlayInAWindow, FollowsKeysAndAResize) {
    ASSERT_NO_FATAL_FAILURE(start());
    xdotool({"windowsize", "--sync", window, "80", "48", "key", "n", "r", "m", "c", "bracketright", "keydown", "e",
             "key", "F12"});
    ASSERT_TRUE(wait_for(*game, [&] { return game->error_so_far().contains("Saved sprawl-001.png"); }))
        << game->error_so_far();
    xdotool({"keyup", "e", "key", "F3", "Escape"});
    // The rows of the menu are 2.4 pixels high here: this is the HUD's. Then up, round the top, to Quit.
    ASSERT_TRUE(wait_for(*game, [&] { return xdotool({"getwindowname", window}).contains("paused"); }));
    xdotool({"mousemove", "--window", window, "24", "28", "click", "1", "key", "--repeat", "7", "Up"});
    xdotool({"key", "Return"});

    const json report = ending();
    EXPECT_EQ(report["size"], json({80, 48}));
    EXPECT_EQ(report["on_tour"], false);
    EXPECT_GT(report["eye"][1], 2.101);
    EXPECT_NEAR(report["hour"], 15, 1e-3);
    EXPECT_EQ(report["weather"], "fog");
    EXPECT_EQ(report["mirror"], true);
    EXPECT_EQ(report["statistics"], true);
    EXPECT_EQ(report["hud"], false);
    const std::string screenshot = read_file(folder / "sprawl-001.png");
    EXPECT_TRUE(screenshot.starts_with(kPngStart));
    constexpr std::size_t kLowByteOfWidth = 19;
    EXPECT_EQ(screenshot.at(kLowByteOfWidth), 80);
}

TEST_F(PlayInAWindow, GetsOutSavesAndGoesOnFromThere) {
    std::ofstream{world + ".save"} << "of a later release";
    ASSERT_NO_FATAL_FAILURE(start());
    xdotool({"key", "f", "n"});
    ASSERT_TRUE(wait_for(*game, [&] { return xdotool({"getwindowname", window}).contains("F gets in"); }));
    xdotool({"key", "F5"});
    ASSERT_TRUE(wait_for(*game, [&] { return game->error_so_far().contains("Saved " + world + ".save"); }));
    xdotool({"key", "Escape", "Up", "Return"});
    const json before = ending();
    EXPECT_EQ(read_file(world + ".save.old"), "of a later release");

    const Arguments go_on{"play", world, "--size", "48x32", "--seconds", "0", "--continue", "--json"};
    const json after = json::parse(run_sprawl(go_on, display).out);
    EXPECT_EQ(after["driving"], false);
    EXPECT_EQ(after["hour"], 14);
    for (const int axis : {0, 1, 2}) EXPECT_NEAR(after["player"][axis], before["player"][axis], 0.5);

    std::string save = read_file(world + ".save");
    save[save.size() / 2] ^= 1;
    std::ofstream{world + ".save", std::ios::binary} << save;
    EXPECT_TRUE(run_sprawl(go_on, display).error.contains(world + ".save: "));
}

TEST_F(PlayInAWindow, ToursARainyNightUntilCtrlC) {
    ASSERT_NO_FATAL_FAILURE(start());
    game->send(SIGINT);
    const json report = ending();
    EXPECT_EQ(report["on_tour"], true);
    EXPECT_EQ(report["weather"], "rain");
    EXPECT_GT(report["frames"], 0);
}

TEST_F(PlayInAWindow, EndsByItselfOrSaysThatThereIsNoVulkan) {
    EXPECT_EQ(run_sprawl({"play", world, "--size", "48x32", "--seconds", "0.1"}, display).status, 0);
    display.environment.insert(display.environment.end(),
                               {"VK_DRIVER_FILES=" + folder / "none", "VK_ADD_DRIVER_FILES"});
    expect_refusal({"play", world}, 1, "Vulkan", display);
}

}  // namespace
}  // namespace sprawl::test
