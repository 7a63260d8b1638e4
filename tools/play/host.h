#pragma once

#include <sprawl/game/game.h>

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

namespace sprawl::play {

struct HostOptions {
    std::string title = "Sprawl";
    /// By default the program's path with ".world" added, which is where sprawl_add_world() cooks to.
    std::string world{};
    game::Options game{};
    ai::LifeSettings population{};
    /// May change the settings that suit the device: the size, placeholders, extensions and the rest.
    std::function<void(render::Settings&)> picture{};
};

/// All that a game's main() needs: a world with traffic and crowds, a player with a car, and two ways to run them.
///
///     const jobs::Scheduler scheduler;
///     const auto host = SPRAWL_TRY(Host::open({.title = "Heist"}));
///     host->game().quests().start("heist", heist);
///     SPRAWL_TRY(host->play());
///
/// Threads: the main thread. Ownership: the scheduler outlives it.
class Host {
public:
    [[nodiscard]] static Result<std::unique_ptr<Host>> open(HostOptions options);

    /// With its systems started. Its device and renderer start with the run.
    [[nodiscard]] app::Engine& engine() { return *engine_; }
    [[nodiscard]] game::Game& game() { return game_; }

    // Call one of these two, once.

    /// In a window until the player quits, with the keys of `sprawl play`. The save is the world's path with ".save".
    [[nodiscard]] Result<> play();
    /// With no window: runs that many frames of the tour in lock-step, and writes the last as a PNG.
    [[nodiscard]] Result<> take_picture(const std::filesystem::path& path, std::uint32_t frames);

private:
    Host(HostOptions options, Unique<app::Engine> engine);

    [[nodiscard]] Result<render::Settings> start_drawing();

    HostOptions options_;
    Unique<app::Window> window_;  ///< Outlives the engine.
    Unique<app::Engine> engine_;
    game::Game& game_;
};

}  // namespace sprawl::play
