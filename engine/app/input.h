#pragma once

#include <sprawl/ui/message.h>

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
    int weathers_later = 0;
    bool toggle_tour = false;
    bool toggle_flight = false;
    bool toggle_mirror = false;
    bool save = false;
    bool load = false;
    bool screenshot = false;
    bool toggle_menu = false;
    bool toggle_statistics = false;
    bool quit = false;

    /// The same keys, buttons and mouse as a menu takes them, in order. A pointer's place is a share of the window.
    StaticVector<ui::Input, 16> for_menu{};

    /// What does not fit is dropped, and moves of the pointer take one place between them.
    void add_for_menu(const ui::Input& one) {
        const auto is_move = [](const ui::Input& input) {
            const ui::Pointer* pointer = std::get_if<ui::Pointer>(&input);
            return pointer != nullptr && pointer->action == ui::Pointer::Action::move;
        };
        if (!for_menu.empty() && is_move(one) && is_move(for_menu.back())) for_menu.pop_back();
        if (for_menu.size() < for_menu.capacity()) for_menu.push_back(one);
    }

    [[nodiscard]] bool moves() const { return move != float3{} || turn != 0 || pedals != 0 || handbrake; }
    /// In radians right and down.
    [[nodiscard]] float2 turned_in(float seconds) const {
        constexpr float kPanRate = radians(150.0f), kTurnRate = radians(90.0f);
        return look + (pan * kPanRate + float2(turn * kTurnRate, 0.0f)) * seconds;
    }
};

}  // namespace sprawl::app
