#include "fixtures.h"

namespace sprawl::test {
namespace {

using New = Cli;

TEST_F(New, WritesTheSameGameUnderAnyName) {
    const nlohmann::json plain = json_of({"new", folder / "deep/game"})["files"];
    const std::string name = folder / "Zoë's \"$(game)\" {}";
    std::filesystem::create_directory(name);
    const nlohmann::json odd = json_of({"new", name})["files"];
    ASSERT_EQ(odd.size(), plain.size());
    for (std::size_t index = 0; index < odd.size(); ++index) EXPECT_EQ(read_file(odd[index]), read_file(plain[index]));
    EXPECT_TRUE(read_file(name + "/world.toml").starts_with("version = 1\n"));
}

TEST_F(New, PrintsAPathThatTheShellTakesAsItIs) {
    const std::string name = folder / "it's \"$HOME\" `é`";
    const ProcessResult result = run_sprawl({"new", name});
    const std::size_t start = result.out.find("cd ");
    const std::string line = result.out.substr(start, result.out.find('\n', start) - start);
    EXPECT_EQ(Process({"/bin/sh", "-c", line + " && pwd"}).wait().out, name + '\n');
    EXPECT_TRUE(result.error.contains("CMake cannot build in a path with \"")) << result.error;
}

TEST_F(New, RefusesWhatIsInUseAndLeavesNothingBehind) {
    const std::string mine = folder.write("main.cpp", "mine");
    expect_refusal({"new", folder / ""}, 1, "is not empty");
    expect_refusal({"new", folder / "fresh/.."}, 1, "is not empty");
    expect_refusal({"new", mine}, 1, "main.cpp: cannot make the folder");
    expect_refusal({"new", folder / ("fresh/" + std::string(256, 'x'))}, 1, "too long");
    expect_refusal({"new", ""}, 2, "FOLDER");
    EXPECT_EQ(read_file(mine), "mine");
}

}  // namespace
}  // namespace sprawl::test
