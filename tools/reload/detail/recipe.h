#pragma once

#include <sprawl/core/result.h>
#include <sprawl/shader/program.h>

#include <array>
#include <expected>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace sprawl::reload::detail {

/// One entry point, as `sprawl-shaderc --emit pack` writes it.
struct Translated {
    std::uint64_t interface = 0;
    std::array<std::vector<std::uint32_t>, 4> modules;  ///< Its own, and then those for a miss and for hits.
};

/// How the build translated one header.
class Recipe {
public:
    /// Nothing if the file is not there, or is of another version.
    [[nodiscard]] static std::optional<Recipe> read(const std::filesystem::path& file);

    /// What the last translation read.
    [[nodiscard]] const std::vector<std::filesystem::path>& inputs() const { return inputs_; }
    /// Runs the translator. Gives those of `programs` that the header still has, by qualified name; or what it printed.
    [[nodiscard]] std::expected<std::map<std::string, Translated>, std::string> translate(shader::ProgramList programs);

private:
    std::vector<std::string> command_;
    std::vector<std::filesystem::path> inputs_;
};

}  // namespace sprawl::reload::detail
