// The editor's server: a world's text, an engine that shows it, and the page. docs/editor.md is the manual.
#pragma once

#include <sprawl/game/game.h>
#include <sprawl/remote/server.h>

#include <filesystem>

namespace sprawl::editor {

/// What the program that hosts the editor decides. The engine is made anew after each cook, on the same device.
struct Host {
    /// Once. Gives the renderer's settings, whose size has as many pixels as the view may.
    std::function<Result<render::Settings>(app::Engine&)> start_device;
    /// For each engine.
    std::function<Result<>(app::Engine&)> start_systems;
    /// After that, if the user has pressed play.
    std::function<Result<game::Game*>(app::Engine&, const scene::Environment&)> start_game;
    /// Called as soon as the page can be opened.
    std::function<void(const remote::Server&)> announce;
    std::function<bool()> is_done;
};

struct Options {
    std::filesystem::path world;
    std::filesystem::path project;  ///< By default, the world's folder.
    std::uint16_t port = 0;
    scene::Environment environment{};
    scene::Lens lens{};
};

/// Serves until the host is done. Fails if the world cannot be read at the start, or if the device fails.
/// Threads: the main thread, while a scheduler runs.
[[nodiscard]] Result<> run(const Options& options, const Host& host);

}  // namespace sprawl::editor
