#include <sprawl/app/detail/gamepads.h>
#include <sprawl/math/functions.h>
#include <sprawl/trace/log.h>

#include <SDL3/SDL.h>

namespace sprawl::app::detail {
namespace {

/// A worn stick rests up to this far from its middle.
constexpr float kDeadZone = 0.18f;

/// Rises from nothing at the edge of a round dead zone, so that a small movement keeps its direction.
float2 read_axes(SDL_Gamepad* pad, SDL_GamepadAxis x, SDL_GamepadAxis y) {
    const float2 raw = float2(SDL_GetGamepadAxis(pad, x), SDL_GetGamepadAxis(pad, y)) / float(SDL_JOYSTICK_AXIS_MAX);
    const float reach = length(raw);
    return reach > kDeadZone ? raw * (saturate((reach - kDeadZone) / (1 - kDeadZone)) / reach) : float2{};
}

constexpr auto kMenuKeys = std::to_array<std::pair<SDL_GamepadButton, ui::Key>>({
    {SDL_GAMEPAD_BUTTON_DPAD_UP, ui::Key::up},
    {SDL_GAMEPAD_BUTTON_DPAD_DOWN, ui::Key::down},
    {SDL_GAMEPAD_BUTTON_DPAD_LEFT, ui::Key::left},
    {SDL_GAMEPAD_BUTTON_DPAD_RIGHT, ui::Key::right},
    {SDL_GAMEPAD_BUTTON_SOUTH, ui::Key::accept},
    {SDL_GAMEPAD_BUTTON_EAST, ui::Key::back},
});

void press(int button, Input& input) {
    for (const auto& [mapped, key] : kMenuKeys) {
        if (button == mapped) input.add_for_menu(key);
    }
    input.toggle_menu ^= button == SDL_GAMEPAD_BUTTON_START;
    input.jump |= button == SDL_GAMEPAD_BUTTON_SOUTH;
    input.use |= button == SDL_GAMEPAD_BUTTON_NORTH;
    input.recover |= button == SDL_GAMEPAD_BUTTON_BACK;
    input.toggle_tour ^= button == SDL_GAMEPAD_BUTTON_LEFT_STICK;
    input.toggle_flight ^= button == SDL_GAMEPAD_BUTTON_RIGHT_STICK;
    input.toggle_night ^= button == SDL_GAMEPAD_BUTTON_DPAD_LEFT;
    input.weathers_later += button == SDL_GAMEPAD_BUTTON_DPAD_RIGHT;
    input.save |= button == SDL_GAMEPAD_BUTTON_DPAD_UP;
    input.load |= button == SDL_GAMEPAD_BUTTON_DPAD_DOWN;
}

}  // namespace

Gamepads::Gamepads() {
    if (!SDL_InitSubSystem(SDL_INIT_GAMEPAD)) trace::warn("gamepads cannot be used: ", SDL_GetError());
}

Gamepads::~Gamepads() {
    for (SDL_Gamepad* pad : open_) SDL_CloseGamepad(pad);
    SDL_QuitSubSystem(SDL_INIT_GAMEPAD);
}

void Gamepads::flick(int axis, float reach, Input& input) {
    constexpr float kPushed = 0.6f, kLetGo = 0.3f;
    constexpr std::array kKeys{ui::Key::left, ui::Key::right, ui::Key::up, ui::Key::down};
    if (abs(reach) < kLetGo) is_pushed_[axis] = false;
    if (abs(reach) > kPushed && !std::exchange(is_pushed_[axis], true))
        input.add_for_menu(kKeys[2 * axis + (reach > 0)]);
}

void Gamepads::take(const SDL_Event& event, Input& input) {
    if (event.type == SDL_EVENT_GAMEPAD_BUTTON_DOWN) {
        press(event.gbutton.button, input);
    } else if (event.type == SDL_EVENT_GAMEPAD_AXIS_MOTION && event.gaxis.axis <= SDL_GAMEPAD_AXIS_LEFTY) {
        flick(event.gaxis.axis, float(event.gaxis.value) / SDL_JOYSTICK_AXIS_MAX, input);
    } else if (event.type == SDL_EVENT_GAMEPAD_ADDED && open_.size() < open_.capacity()) {
        if (SDL_Gamepad* pad = SDL_OpenGamepad(event.gdevice.which)) open_.push_back(pad);
    } else if (event.type == SDL_EVENT_GAMEPAD_REMOVED) {
        const auto gone = std::ranges::find(open_, event.gdevice.which, SDL_GetGamepadID);
        if (gone == open_.end()) return;
        SDL_CloseGamepad(*gone);
        open_.erase(gone);
    }
}

void Gamepads::add_held(Input& input) const {
    for (SDL_Gamepad* pad : open_) {
        const auto held = [&](SDL_GamepadButton button) { return SDL_GetGamepadButton(pad, button); };
        const auto trigger = [&](SDL_GamepadAxis axis) { return read_axes(pad, axis, SDL_GAMEPAD_AXIS_INVALID).x; };
        const float2 left = read_axes(pad, SDL_GAMEPAD_AXIS_LEFTX, SDL_GAMEPAD_AXIS_LEFTY);
        const float rise = float(held(SDL_GAMEPAD_BUTTON_RIGHT_SHOULDER) - held(SDL_GAMEPAD_BUTTON_LEFT_SHOULDER));
        const float pedals = trigger(SDL_GAMEPAD_AXIS_RIGHT_TRIGGER) - trigger(SDL_GAMEPAD_AXIS_LEFT_TRIGGER);
        input.move = clamp(input.move + float3(left.x, rise, -left.y), -1.0f, 1.0f);
        input.pan = clamp(input.pan + read_axes(pad, SDL_GAMEPAD_AXIS_RIGHTX, SDL_GAMEPAD_AXIS_RIGHTY), -1.0f, 1.0f);
        input.pedals = clamp(input.pedals + pedals, -1.0f, 1.0f);
        input.fast |= held(SDL_GAMEPAD_BUTTON_EAST) || pedals > 0;
        input.handbrake |= held(SDL_GAMEPAD_BUTTON_SOUTH);
    }
}

}  // namespace sprawl::app::detail
