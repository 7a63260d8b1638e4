#pragma once

#include <sprawl/game/ui/hud.h>
#include <sprawl/game/ui/pause_menu.h>
#include <sprawl/game/ui/statistics.h>
#include <sprawl/play/detail/save_slot.h>
#include <sprawl/reload/shader_reloader.h>

#include <vector>

namespace sprawl::remote {
class Server;
class Session;
}  // namespace sprawl::remote

namespace sprawl::play {

/// What a window starts with, on each kind of device.
inline constexpr render::Settings kGpuSettings{.size = {1600u, 900u}};
inline constexpr render::Settings kSoftwareSettings{
    .size = {640u, 360u}, .render_scale = 0.75f, .quality = render::Quality::low};

/// Of the running program.
[[nodiscard]] std::filesystem::path program_path();

struct SessionOptions {
    std::string title = "Sprawl";
    game::Preferences preferences;  ///< Its picture is what Engine::start_renderer() was given.
    ui::Fonts fonts = ui::Fonts::standard();
    scene::Lens lens{};
    /// As for reload::ShaderReloader::start().
    std::filesystem::path shader_recipes = program_path().parent_path() / "shaders";
    std::function<bool()> is_interrupted = [] { return false; };
};

/// A game in its window: the loop and its pacing, the HUD and the menu, saves, screenshots and shader reloading.
/// Threads: the main thread. Ownership: what it is made from outlives it.
class Session final : app::Director {
public:
    /// The engine's device was started with `window`, and its renderer too has been started.
    Session(app::Engine& engine, game::Game& game, SaveSlot& slot, app::Window& window, SessionOptions options);
    ~Session();

    /// Also takes remote calls. The server has the methods of `remote`.
    [[nodiscard]] Result<> obey(remote::Session& remote, remote::Server& server, const std::string& world_path);
    /// Once. It ends when the player quits, or after that long.
    [[nodiscard]] Result<> run(std::optional<double> seconds = {});

    [[nodiscard]] const game::Preferences& preferences() const { return menu_.preferences(); }
    [[nodiscard]] bool is_paused() const { return menu_.is_open(); }
    [[nodiscard]] std::uint64_t frames() const { return frames_; }
    [[nodiscard]] uint2 window_size() const { return window_size_; }
    /// The files that the player has saved with F12.
    [[nodiscard]] std::span<const std::string> screenshots() const { return screenshots_; }

private:
    using Time = std::chrono::steady_clock;

    app::Frame direct(const frame::Pace& pace) override;
    /// Returns false while there is nothing to draw into.
    bool follow_window_size();
    [[nodiscard]] Result<> play_frame(const app::Input& input);
    [[nodiscard]] Result<> save_screenshot();
    void count_frame();
    void set_title(std::string_view status);

    SessionOptions options_;
    app::Engine& engine_;
    game::Game& game_;
    SaveSlot& slot_;
    app::Window& window_;
    game::PauseMenu menu_;
    game::Statistics statistics_;
    game::Hud& hud_;
    std::unique_ptr<reload::ShaderReloader> shaders_;
    remote::Session* remote_ = nullptr;
    frame::Pace pace_;
    bool wants_screenshot_ = false;
    uint2 window_size_{};
    std::string told_objective_;

    std::uint64_t frames_ = 0;
    std::uint64_t rate_frames_ = 0;
    float rate_ = 0;
    Time::time_point rate_time_, title_time_;
    std::vector<std::string> screenshots_;
};

}  // namespace sprawl::play
