#pragma once

#include <sprawl/city/description.h>

#include <cstdint>

namespace sprawl::city {

constexpr double kMinGeneratedKm = 0.25;
constexpr double kMaxGeneratedKm = 16;

struct GeneratorSettings {
    double km = 2;  ///< On a side. The caller keeps it from kMinGeneratedKm to kMaxGeneratedKm.
    std::uint64_t seed = 1;
};

/// Invents a city with its downtown at the origin. The same settings always give the same city.
/// Threads: any.
[[nodiscard]] Description generate_city(const GeneratorSettings& settings);

}  // namespace sprawl::city
