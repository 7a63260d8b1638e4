#pragma once

#include <sprawl/core/units.h>
#include <sprawl/import/detail/json.h>
#include <sprawl/import/detail/warnings.h>

#include <set>

namespace sprawl::import::lottie {

constexpr std::size_t kMaxMovieBytes = 64_MB;
constexpr float kMaxSide = 16384;
constexpr std::size_t kMaxCompositionDepth = 16;
constexpr std::size_t kMaxGroupDepth = 32;
constexpr std::size_t kMaxParents = 64;

/// What is at hand while one layer is read.
struct Reading {
    /// It is told once for each layer.
    void leave_out(const std::string& feature) { warn(feature + " is not supported, and is left out"); }
    void warn(const std::string& cause) {
        if (told.insert(cause).second) warnings.add(cause, "layer '" + layer + "'");
    }

    Warnings& warnings;
    Json slots;
    std::string layer;
    std::set<std::string> told{};
};

/// Exporters write flags both as booleans and as numbers.
[[nodiscard]] inline bool is_set(const Json& flag) { return flag.is_number() ? flag.number(0) != 0 : flag.flag(); }
[[nodiscard]] inline float number_of(const Json& number, float fallback = 0) { return float(number.number(fallback)); }
/// One of an enumeration.
[[nodiscard]] inline int code_of(const Json& code, int fallback = 0) {
    return int(std::clamp(code.number(fallback), -1e9, 1e9));
}

}  // namespace sprawl::import::lottie
