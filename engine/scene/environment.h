#pragma once

#include <cstdint>

namespace sprawl::scene {

enum class Weather : std::uint8_t { clear, rain, fog };
inline constexpr const char* kWeatherNames[] = {"clear", "rain", "fog"};

struct Environment {
    float hour = 14;  ///< Local solar time, from 0 to 24.
    Weather weather = Weather::clear;
    double seconds = 0;  ///< Game time, which moves water, rain and clouds.
};

}  // namespace sprawl::scene
