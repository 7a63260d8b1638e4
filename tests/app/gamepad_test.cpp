#include <sprawl/app/detail/gamepads.h>

#include <SDL3/SDL.h>

namespace sprawl::test {
namespace {

TEST(Gamepads, OneThatIsPluggedInLaterDrivesUntilItIsPulledOut) {
    app::detail::Gamepads gamepads;
    const auto poll = [&] {
        app::Input input;
        for (SDL_Event event; SDL_PollEvent(&event);) gamepads.take(event, input);
        gamepads.add_held(input);
        return input;
    };
    SDL_VirtualJoystickDesc description;
    SDL_INIT_INTERFACE(&description);
    description.type = SDL_JOYSTICK_TYPE_GAMEPAD;
    description.naxes = SDL_GAMEPAD_AXIS_COUNT;
    description.nbuttons = SDL_GAMEPAD_BUTTON_COUNT;
    const SDL_JoystickID id = SDL_AttachVirtualJoystick(&description);
    EXPECT_FALSE(poll().moves());
    SDL_Joystick* const pad = SDL_GetJoystickFromID(id);
    ASSERT_NE(pad, nullptr);

    SDL_SetJoystickVirtualAxis(pad, SDL_GAMEPAD_AXIS_LEFTX, 4000);
    EXPECT_FALSE(poll().moves()) << "a stick that rests off its middle";

    SDL_SetJoystickVirtualAxis(pad, SDL_GAMEPAD_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
    SDL_SetJoystickVirtualAxis(pad, SDL_GAMEPAD_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    SDL_SetJoystickVirtualAxis(pad, SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, SDL_JOYSTICK_AXIS_MAX);
    SDL_SetJoystickVirtualButton(pad, SDL_GAMEPAD_BUTTON_NORTH, true);
    const app::Input input = poll();
    EXPECT_NEAR(input.move.x, std::sqrt(0.5f), 1e-3);
    EXPECT_NEAR(input.move.z, std::sqrt(0.5f), 1e-3);
    EXPECT_NEAR(input.pedals, 1, 1e-3);
    EXPECT_TRUE(input.use);
    EXPECT_FALSE(poll().use) << "a press counts once";

    using enum ui::Key;
    const auto keys_of = [](const app::Input& polled) {
        std::vector<ui::Key> keys;
        for (const ui::Input& one : polled.for_menu) keys.push_back(std::get<ui::Key>(one));
        return keys;
    };
    EXPECT_EQ(keys_of(input), (std::vector{right, up}));
    SDL_SetJoystickVirtualAxis(pad, SDL_GAMEPAD_AXIS_LEFTX, 30000);
    SDL_SetJoystickVirtualButton(pad, SDL_GAMEPAD_BUTTON_SOUTH, true);
    SDL_SetJoystickVirtualButton(pad, SDL_GAMEPAD_BUTTON_START, true);
    const app::Input in_menu = poll();
    EXPECT_TRUE(in_menu.toggle_menu);
    EXPECT_EQ(keys_of(in_menu), std::vector{accept}) << "a stick that stays over takes one step";

    SDL_DetachVirtualJoystick(id);
    EXPECT_FALSE(poll().moves());
}

}  // namespace
}  // namespace sprawl::test
