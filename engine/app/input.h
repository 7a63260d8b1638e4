#pragma once

#include <sprawl/math/vector.h>

namespace sprawl::app {

/// What the user did since the last frame.
struct Input {
    float3 move{};   ///< Right, up and forward, each from -1 to 1.
    float turn = 0;  ///< To the right, from -1 to 1.
    float2 look{};   ///< Radians right and down, from the mouse.
    bool fast = false;

    int hours_later = 0;
    bool toggle_night = false;
    bool next_weather = false;
    bool toggle_tour = false;
    bool toggle_mirror = false;
    bool screenshot = false;
    bool quit = false;

    [[nodiscard]] bool steers() const { return move != float3{} || turn != 0 || look != float2{}; }
};

}  // namespace sprawl::app
