#pragma once

#include <sprawl/app/detail/gamepads.h>
#include <sprawl/core/result.h>
#include <sprawl/memory/containers.h>

#include <vulkan/vulkan_core.h>

#include <optional>
#include <span>
#include <string_view>

struct SDL_Window;

namespace sprawl::app {

/// What Window::poll() makes of the keys, for showing to the user.
inline constexpr std::string_view kKeyHelp =
    "  W A S D, arrows  walk or drive         F      get in or out      Space  jump, handbrake\n"
    "  mouse            look (Tab frees it)   Shift  run                Back   back on the road\n"
    "  T                tour on or off        C      fly, with Q and E  M      mirror\n"
    "  [ ]              an hour back, on      N      day or night       R      weather\n"
    "  F5, F9           save, load            F12    screenshot         F3     statistics\n"
    "  Esc              pause, settings, quit";

/// A resizable window with its keyboard, mouse and gamepads. There is one at a time. Threads: the main thread alone.
class Window {
public:
    /// It starts hidden. Fails with `unsupported` where there is no display.
    [[nodiscard]] static Result<Unique<Window>> create();
    explicit Window(SDL_Window* window) : window_{window} {}
    Window(const Window&) = delete;
    ~Window();

    /// The instance extensions that create_surface() needs.
    [[nodiscard]] std::span<const char* const> vulkan_extensions() const;
    /// The caller owns the surface, and destroys it before the window.
    [[nodiscard]] Result<VkSurfaceKHR> create_surface(VkInstance instance);

    void show(uint2 size);
    void set_title(const char* title);
    /// In pixels. Zero while minimised.
    [[nodiscard]] uint2 size() const;

    /// While a menu is open the pointer is free, and a click does not catch it.
    void set_menu_open(bool is_open);
    /// Takes every waiting event. Closing the window, Ctrl-C and SIGTERM all ask to quit.
    [[nodiscard]] Input poll();

private:
    SDL_Window* window_;
    bool is_menu_open_ = false;
    bool had_pointer_ = false;
    std::optional<detail::Gamepads> gamepads_{std::in_place};  ///< They are closed before SDL is.
};

}  // namespace sprawl::app
