#pragma once

#include <sprawl/math/functions.h>

namespace sprawl::app {

/// What the user did since the last frame, with the keyboard, the mouse and any gamepad.
struct Input {
    // Held. Each number is from -1 to 1.
    float3 move{};     ///< Right, up and forward.
    float turn = 0;    ///< To the right: a car, or else the view.
    float2 pan{};      ///< The view, right and down.
    float pedals = 0;  ///< The throttle, less the brake.
    bool fast = false;
    bool handbrake = false;

    float2 look{};  ///< Radians right and down, from the mouse.

    // Pressed.
    bool jump = false;
    bool use = false;
    bool recover = false;
    int hours_later = 0;
    bool toggle_night = false;
    bool next_weather = false;
    bool toggle_tour = false;
    bool toggle_flight = false;
    bool toggle_mirror = false;
    bool save = false;
    bool load = false;
    bool screenshot = false;
    bool quit = false;

    [[nodiscard]] bool moves() const { return move != float3{} || turn != 0 || pedals != 0 || handbrake; }
    /// In radians right and down.
    [[nodiscard]] float2 turned_in(float seconds) const {
        constexpr float kPanRate = radians(150.0f), kTurnRate = radians(90.0f);
        return look + (pan * kPanRate + float2(turn * kTurnRate, 0.0f)) * seconds;
    }
};

}  // namespace sprawl::app
