#include "fixtures.h"

namespace sprawl::test {
namespace {

class CtrlC : public Cli {
protected:
    CtrlC() { json_of({"cook", write_model("model.gltf"), "-o", world}); }

    /// Interrupts the command once `is_under_way` says so.
    static ProcessResult interrupt(Arguments arguments, const std::function<bool(const Process&)>& is_under_way) {
        arguments.insert(arguments.begin(), SPRAWL_PROGRAM);
        Process process{arguments};
        while (!is_under_way(process) && !process.has_ended())
            std::this_thread::sleep_for(std::chrono::milliseconds{2});
        process.send(SIGINT);
        return process.wait();
    }
    static bool is_listening(const Process& process) { return process.output_so_far().contains("http://"); }
};

TEST_F(CtrlC, LeavesTheOldPictureAndNothingElse) {
    const std::string picture = folder.write("a.png", "old");
    const Arguments before = folder.names();
    const ProcessResult result = interrupt({"render", world, "-o", picture, "--frames", "10000"},
                                           [](const Process& one) { return one.has_open("(deleted)"); });
    EXPECT_EQ(result.status, 128 + SIGINT) << result.error;
    EXPECT_EQ(folder.names(), before);
    EXPECT_EQ(read_file(picture), "old");
}

TEST_F(CtrlC, EndsABenchWithWhatItHasMeasured) {
    const ProcessResult result = interrupt({"bench", world, "--no-render", "--seconds", "86400", "--json"},
                                           [](const Process& one) { return one.catches(SIGINT); });
    EXPECT_EQ(result.status, 128 + SIGINT) << result.error;
    const auto report = nlohmann::json::parse(result.out);
    EXPECT_GE(report["frames"], 1);
    EXPECT_GT(report["cpu_ms"]["max"], 0);
}

TEST_F(CtrlC, EndsTheServersAsDone) {
    EXPECT_EQ(interrupt({"serve", world, "--no-render"}, is_listening).status, 0);
    const std::string text = "version = 1\n[city]\ngenerate = 2\n";
    const ProcessResult edited = interrupt({"edit", folder.write("world.toml", text), "--size", "64x36"}, is_listening);
    EXPECT_EQ(edited.status, 0) << edited.error;
    EXPECT_EQ(read_file(folder / "world.toml"), text);
}

}  // namespace
}  // namespace sprawl::test
