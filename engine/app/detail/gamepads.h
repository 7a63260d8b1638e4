#pragma once

#include <sprawl/app/input.h>
#include <sprawl/memory/containers.h>

struct SDL_Gamepad;
union SDL_Event;

namespace sprawl::app::detail {

/// Every gamepad that is plugged in, now or later. A Window has one of these. Threads: the main thread alone.
class Gamepads {
public:
    Gamepads();
    Gamepads(const Gamepads&) = delete;
    ~Gamepads();

    void take(const SDL_Event& event, Input& input);
    /// Adds the sticks, the triggers and the held buttons.
    void add_held(Input& input) const;

private:
    /// In a menu, a push of the left stick is one step.
    void flick(int axis, float reach, Input& input);

    StaticVector<SDL_Gamepad*, 8> open_;
    std::array<bool, 2> is_pushed_{};
};

}  // namespace sprawl::app::detail
