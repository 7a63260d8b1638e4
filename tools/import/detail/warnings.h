#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>

namespace sprawl::import {

/// Gathers a file's lesser faults, so that a thousand of one kind make one line.
class Warnings {
public:
    /// `example` names the object at fault. The first for each cause is kept.
    void add(std::string_view cause, std::string_view example = {});
    /// Logs one warning for each cause.
    void log(const std::filesystem::path& file) const;

private:
    struct Tally {
        std::size_t count = 0;
        std::string example;
    };
    std::map<std::string, Tally, std::less<>> causes_;
};

}  // namespace sprawl::import
