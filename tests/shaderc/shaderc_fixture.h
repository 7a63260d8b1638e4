#pragma once

#include "support/process.h"

#include <gtest/gtest.h>

namespace sprawl::test {

/// Runs sprawl-shaderc in a folder of its own.
class Shaderc : public testing::Test {
protected:
    /// Writes shader.cpp so that `source` starts at line 1, after the language and a struct `Args`.
    void write_shader(const std::string& source) const {
        folder_.write("shader.cpp",
                      "#include <sprawl/shader/language.h>\nusing namespace sprawl;\n"
                      "struct Args { Ptr<uint> out; uint n; float x; };\n#line 1\n" +
                          source);
    }

    [[nodiscard]] ProcessResult run(const std::string& words) const {
        const std::string include = "-I" INCLUDE_ROOT;
        std::vector<std::string> arguments{"/usr/bin/env",     "-C", folder_.path(), SHADERC_PROGRAM, include + "/math",
                                           include + "/shader"};
        for (const auto word : std::views::split(words, ' ')) arguments.emplace_back(word.begin(), word.end());
        return Process{arguments}.wait();
    }

    [[nodiscard]] std::string read(const std::string& name) const { return read_file(folder_ / name); }

private:
    TemporaryFolder folder_;
};

}  // namespace sprawl::test
