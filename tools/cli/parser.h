#pragma once

#include "options.h"

#include <optional>
#include <span>

namespace sprawl::cli {

struct Subcommand {
    std::string name;
    std::string summary;
    std::function<void(Options&)> declare;
};

/// Fills in the options of the subcommand that the arguments name, and gives its index. For --help and --version it
/// prints the answer and gives nothing. Fails on wrong usage.
[[nodiscard]] Result<std::optional<std::size_t>> parse_arguments(std::span<const char* const> arguments,
                                                                 std::span<const Subcommand> subcommands,
                                                                 const std::string& version);

}  // namespace sprawl::cli
