#include "edited_shader.h"
#include "support/process.h"
#include "support/shader_machines.h"
#include "support/temporary_folder.h"

#include <sprawl/reload/shader_reloader.h>

namespace sprawl::test {
namespace {

/// Follows the build's own recipe, but for a copy of the header.
class Reload : public DeviceTest {
protected:
    Reload() {
        const std::string name{shader::program_of<give_answer>().source};
        std::vector<std::string> lines;
        std::ifstream recipe{RECIPES "/" + name};
        for (std::string line; std::getline(recipe, line);) lines.push_back(line);
        text_ = read_file(lines.at(3));
        lines[3] = folder_.write("my shader.h", text_);
        lines[1] = folder_.write("rule", "out: \\\n " + folder_ / "my\\ shader.h" + "\n");
        lines[5] = folder_ / "common.pch";
        folder_.write("common.h", "#pragma once\nconstexpr unsigned kCommon = 45;\n");
        const std::string all = folder_.write("all.h", "#include <sprawl/shader/language.h>\n#include \"common.h\"\n");
        EXPECT_EQ(Process({lines[2], all, "--emit=pch", "-o", lines[5], "--depfile", lines[5] + ".d"}).wait().error,
                  "");
        folder_.write(name, lines | std::views::join_with('\n') | std::ranges::to<std::string>());
        EXPECT_EQ(answer(), 41u);
        reloader_ = reload::ShaderReloader::start(vulkan_.pipelines(), folder_.path());
    }

    /// Gives the problem once the save has been dealt with.
    std::string save(const std::string& file, const std::string& text) {
        const std::uint32_t before = reloader_->rebuilds();
        std::filesystem::rename(folder_.write("new", text), folder_ / file);
        while (reloader_->rebuilds() == before) std::this_thread::sleep_for(std::chrono::milliseconds{10});
        return reloader_->problem();
    }

    std::string edit(const std::string& from, const std::string& to) {
        return save("my shader.h", text_.replace(text_.find(from), from.size(), to));
    }

    uint answer() {
        const Ptr<uint> result = vulkan_.buffer(std::vector<uint>(1));
        vulkan_.dispatch<give_answer>({1, 1, 1}, {result});
        return vulkan_.read(result, 1)[0];
    }

    TemporaryFolder folder_;
    std::string text_;
    VulkanMachine vulkan_;
    std::unique_ptr<reload::ShaderReloader> reloader_;
};

TEST_F(Reload, ASavedShaderIsSwappedInAndABrokenOneIsNot) {
    EXPECT_EQ(edit("41", "42"), "");
    EXPECT_EQ(answer(), 42u);

    const std::string problem = edit("42", "uint(*args.answer * 0.5)");
    EXPECT_TRUE(problem.contains("my shader.h:12:") && problem.contains("shaders have no double")) << problem;
    EXPECT_EQ(answer(), 42u);

    folder_.write("more.h", "constexpr unsigned kMore = 43;");
    text_.insert(0, "#include \"more.h\"\n");
    EXPECT_EQ(edit("uint(*args.answer * 0.5)", "kMore"), "");
    EXPECT_EQ(answer(), 43u);
    EXPECT_EQ(save("more.h", "constexpr unsigned kMore = 44;"), "");
    EXPECT_EQ(answer(), 44u);

    EXPECT_TRUE(edit("Ptr<uint> answer;", "uint first; Ptr<uint> answer;").contains("build the program again"));
    EXPECT_EQ(answer(), 44u);
}

TEST_F(Reload, AHeaderThatWasPrecompiledCanBeSavedToo) {
    text_.insert(0, "#include \"common.h\"\n");
    EXPECT_EQ(edit("41", "kCommon"), "");
    EXPECT_EQ(answer(), 45u);
    EXPECT_EQ(save("common.h", "#pragma once\nconstexpr unsigned kCommon = 46;\n"), "");
    EXPECT_EQ(answer(), 46u);
}

TEST_F(Reload, NothingIsWatchedWithoutRecipes) {
    EXPECT_EQ(reload::ShaderReloader::start(vulkan_.pipelines(), folder_ / "none"), nullptr);
}

}  // namespace
}  // namespace sprawl::test
