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
                      "#include <sprawl/shader/all.h>\nusing namespace sprawl;\n"
                      "struct Args { Ptr<uint> out; uint n; float x; };\n#line 1\n" +
                          source);
    }

    [[nodiscard]] ProcessResult run(const std::string& words, const std::string& file = "") const {
        std::vector<std::string> arguments{"/usr/bin/env", "-C", folder_.path(), SHADERC_PROGRAM};
        for (const auto word : std::views::split(words, ' ')) arguments.emplace_back(word.begin(), word.end());
        if (!file.empty()) arguments.push_back(file);
        return Process{arguments}.wait();
    }

    [[nodiscard]] std::string read(const std::string& name) const { return read_file(folder_ / name); }

private:
    TemporaryFolder folder_;
};

}  // namespace sprawl::test
