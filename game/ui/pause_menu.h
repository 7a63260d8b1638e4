#pragma once

#include <sprawl/app/engine.h>

namespace sprawl::game {

struct Preferences {
    render::Settings picture;
    bool has_mirror = false;
    bool has_hud = true;
    bool has_statistics = false;
};

/// Stands between the window and the game. It opens and closes at once, however far behind its movie is.
/// Threads: the main thread, between frames.
class PauseMenu {
public:
    /// After Engine::start_renderer(), which was given `preferences.picture`.
    PauseMenu(app::Engine& engine, const ui::Fonts& fonts, const Preferences& preferences);
    [[nodiscard]] const Shared<ui::Movie>& movie() const { return movie_; }

    /// Gives what the game is to do: all of `input` while the menu is closed, and otherwise what was chosen in it.
    [[nodiscard]] Result<app::Input> serve(const app::Input& input, const scene::Environment& environment,
                                           uint2 window_size);

    [[nodiscard]] bool is_open() const { return is_open_; }
    [[nodiscard]] const Preferences& preferences() const { return preferences_; }
    /// For whoever else calls Engine::change_settings().
    [[nodiscard]] render::Settings& picture() { return preferences_.picture; }

private:
    [[nodiscard]] Result<> choose(std::string_view row, int step, app::Input& for_game);
    void show_choices(const scene::Environment& environment);

    app::Engine& engine_;
    Preferences preferences_;
    render::Settings with_rays_;
    Shared<ui::Movie> movie_;
    bool is_open_ = false;
};

}  // namespace sprawl::game
