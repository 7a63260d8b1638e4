#pragma once

#include "command.h"

#include <map>

namespace sprawl::cli {

/// The values that some options were given, to tell later whether a run had the same.
class NotedOptions {
public:
    /// Notes each option with a value that `declare` gives to its argument.
    void declare(Options& options, const std::function<void(Options&)>& declare);
    /// By name, each with its list of values. A hash of a FILE's bytes stands in for its path.
    [[nodiscard]] Result<Json> to_json() const;

private:
    struct Noted {
        bool is_file = false;
        std::vector<std::string> values;
    };

    std::map<std::string, Noted> noted_;
};

}  // namespace sprawl::cli
