#include <sprawl/import/detail/warnings.h>
#include <sprawl/trace/log.h>

namespace sprawl::import {

void Warnings::add(std::string_view cause, std::string_view example) {
    auto found = causes_.find(cause);
    if (found == causes_.end()) found = causes_.emplace(cause, Tally{.example = std::string{example}}).first;
    ++found->second.count;
}

void Warnings::log(const std::filesystem::path& file) const {
    for (const auto& [cause, tally] : causes_) {
        std::string line = file.native() + ": " + cause;
        if (!tally.example.empty()) line += ": " + tally.example;
        if (tally.count > 1) line += " and " + std::to_string(tally.count - 1) + " more";
        trace::warn(line);
    }
}

}  // namespace sprawl::import
