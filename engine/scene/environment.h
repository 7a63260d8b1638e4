#pragma once

#include <sprawl/math/vector.h>

#include <cstdint>

namespace sprawl::scene {

enum class Weather : std::uint8_t { clear, rain, fog };
inline constexpr const char* kWeatherNames[] = {"clear", "rain", "fog"};

/// The way that the wind blows, along X and Z. Foliage leans and particles drift by it.
constexpr float2 kWindDirection{0.8f, 0.6f};

struct Environment {
    float hour = 14;  ///< Local solar time, from 0 to 24.
    Weather weather = Weather::clear;
    double seconds = 0;  ///< Game time, which moves water, rain and clouds.
};

}  // namespace sprawl::scene
