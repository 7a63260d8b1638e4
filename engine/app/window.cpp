#include <sprawl/app/window.h>
#include <sprawl/memory/pools.h>

#include <SDL3/SDL.h>
#include <SDL3/SDL_vulkan.h>

#include <bitset>

namespace sprawl::app {
namespace {

constexpr float kRadiansPerPixel = 0.003f;

using Keys = std::bitset<SDL_SCANCODE_COUNT>;

std::optional<ui::Key> menu_key_of(const SDL_KeyboardEvent& key) {
    const auto is = [&](auto... places) { return ((key.scancode == places) || ...); };
    if (is(SDL_SCANCODE_UP, SDL_SCANCODE_W)) return ui::Key::up;
    if (is(SDL_SCANCODE_DOWN, SDL_SCANCODE_S)) return ui::Key::down;
    if (is(SDL_SCANCODE_LEFT, SDL_SCANCODE_A)) return ui::Key::left;
    if (is(SDL_SCANCODE_RIGHT, SDL_SCANCODE_D)) return ui::Key::right;
    if (is(SDL_SCANCODE_TAB)) return (key.mod & SDL_KMOD_SHIFT) != 0 ? ui::Key::previous : ui::Key::next;
    if (!key.repeat && is(SDL_SCANCODE_RETURN, SDL_SCANCODE_KP_ENTER, SDL_SCANCODE_SPACE)) return ui::Key::accept;
    return std::nullopt;
}

void point(SDL_Window* window, ui::Pointer::Action action, float2 place, Input& input) {
    int2 size{};
    SDL_GetWindowSize(window, &size.x, &size.y);
    input.add_for_menu(ui::Pointer{action, place / float2(max(size, 1))});
}

void press(const SDL_KeyboardEvent& key, Input& input) {
    if (const std::optional<ui::Key> for_menu = menu_key_of(key)) input.add_for_menu(*for_menu);
    if (key.scancode == SDL_SCANCODE_LEFTBRACKET) --input.hours_later;
    if (key.scancode == SDL_SCANCODE_RIGHTBRACKET) ++input.hours_later;
    if (key.repeat) return;
    input.jump |= key.key == SDLK_SPACE;
    input.use |= key.scancode == SDL_SCANCODE_F || key.key == SDLK_RETURN;
    input.recover |= key.key == SDLK_BACKSPACE;
    input.toggle_flight ^= key.key == SDLK_C;
    input.save |= key.key == SDLK_F5;
    input.load |= key.key == SDLK_F9;
    input.toggle_night ^= key.key == SDLK_N;
    input.toggle_tour ^= key.key == SDLK_T;
    input.toggle_mirror ^= key.key == SDLK_M;
    input.weathers_later += key.key == SDLK_R;
    input.screenshot |= key.key == SDLK_F12;
    input.toggle_statistics ^= key.key == SDLK_F3;
    input.toggle_menu ^= key.key == SDLK_ESCAPE;
}

/// A key that went down and up again within one frame still counts for that frame.
void read_held_keys(const Keys& pressed, Input& input) {
    const bool* down = SDL_GetKeyboardState(nullptr);
    const auto held = [&](auto... keys) { return ((down[keys] || pressed[keys]) || ...) ? 1.0f : 0.0f; };
    input.move = {held(SDL_SCANCODE_D) - held(SDL_SCANCODE_A), held(SDL_SCANCODE_E) - held(SDL_SCANCODE_Q),
                  held(SDL_SCANCODE_W, SDL_SCANCODE_UP) - held(SDL_SCANCODE_S, SDL_SCANCODE_DOWN)};
    input.turn = held(SDL_SCANCODE_RIGHT) - held(SDL_SCANCODE_LEFT);
    input.pedals = input.move.z;
    input.handbrake = held(SDL_SCANCODE_SPACE) > 0;
    input.fast = held(SDL_SCANCODE_LSHIFT, SDL_SCANCODE_RSHIFT) > 0;
}

}  // namespace

Result<Unique<Window>> Window::create() {
    // Left to itself, SDL falls back to a driver that shows nothing.
    // Wayland's library writes its own complaint where there is no such session.
    SDL_SetHint(SDL_HINT_VIDEO_DRIVER, SDL_getenv("WAYLAND_DISPLAY") != nullptr ? "x11,wayland" : "x11");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (!SDL_Init(SDL_INIT_VIDEO)) return fail(ErrorCode::unsupported, "no display was found (", SDL_GetError(), ")");
    constexpr int kHiddenSide = 64;
    SDL_Window* window = SDL_CreateWindow("Sprawl", kHiddenSide, kHiddenSide,
                                          SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIDDEN);
    if (window == nullptr) {
        const auto error = fail(ErrorCode::device, "cannot open a Vulkan window: ", SDL_GetError());
        SDL_Quit();
        return error;
    }
    return make_unique_in<Window>(memory::pools::ui, window);
}

Window::~Window() {
    gamepads_.reset();
    SDL_DestroyWindow(window_);
    SDL_Quit();
}

std::span<const char* const> Window::vulkan_extensions() const {
    Uint32 count = 0;
    const char* const* names = SDL_Vulkan_GetInstanceExtensions(&count);
    return {names, count};
}

Result<VkSurfaceKHR> Window::create_surface(VkInstance instance) {
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    if (SDL_Vulkan_CreateSurface(window_, instance, nullptr, &surface)) return surface;
    return fail(ErrorCode::device, "cannot draw into the window: ", SDL_GetError());
}

void Window::show(uint2 size) {
    SDL_SetWindowSize(window_, static_cast<int>(size.x), static_cast<int>(size.y));
    SDL_SetWindowPosition(window_, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
    SDL_ShowWindow(window_);
    SDL_SyncWindow(window_);
}

void Window::set_title(const char* title) { SDL_SetWindowTitle(window_, title); }

uint2 Window::size() const {
    int2 pixels{};
    if ((SDL_GetWindowFlags(window_) & SDL_WINDOW_MINIMIZED) == 0) {
        SDL_GetWindowSizeInPixels(window_, &pixels.x, &pixels.y);
    }
    return uint2(pixels);
}

void Window::set_menu_open(bool is_open) {
    if (std::exchange(is_menu_open_, is_open) == is_open) return;
    if (is_open) had_pointer_ = SDL_GetWindowRelativeMouseMode(window_);
    SDL_SetWindowRelativeMouseMode(window_, !is_open && had_pointer_);
}

Input Window::poll() {
    Input input;
    Keys pressed;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        switch (event.type) {
            case SDL_EVENT_QUIT:
            case SDL_EVENT_WINDOW_CLOSE_REQUESTED:
                input.quit = true;
                break;
            case SDL_EVENT_KEY_DOWN:
                pressed[event.key.scancode] = true;
                press(event.key, input);
                if (event.key.key == SDLK_TAB) SDL_SetWindowRelativeMouseMode(window_, false);
                break;
            case SDL_EVENT_MOUSE_BUTTON_DOWN:
            case SDL_EVENT_MOUSE_BUTTON_UP:
                if (event.button.down && !is_menu_open_) SDL_SetWindowRelativeMouseMode(window_, true);
                if (event.button.button != SDL_BUTTON_LEFT) break;
                point(window_, event.button.down ? ui::Pointer::Action::press : ui::Pointer::Action::release,
                      {event.button.x, event.button.y}, input);
                break;
            case SDL_EVENT_MOUSE_MOTION:
                point(window_, ui::Pointer::Action::move, {event.motion.x, event.motion.y}, input);
                if (SDL_GetWindowRelativeMouseMode(window_))
                    input.look += float2(event.motion.xrel, event.motion.yrel) * kRadiansPerPixel;
                break;
            default:
                gamepads_->take(event, input);
        }
    }
    read_held_keys(pressed, input);
    gamepads_->add_held(input);
    return input;
}

}  // namespace sprawl::app
