#pragma once

#include <sprawl/game/game.h>
#include <sprawl/game/ui/minimap.h>

namespace sprawl::game {

/// Speed, a minimap, the street's name, the objective and the world's credit.
///
///     Hud& hud = engine.systems().add<Hud>(engine, ui::Fonts::standard());
///     SPRAWL_TRY(engine.movies().add_overlay(hud.movie()));
///     hud.read(game);  // In each frame, once the game has directed it.
///
/// Threads: one job at a time, while no system runs.
class Hud final : public frame::WorldSystem {
public:
    Hud(app::Engine& engine, const ui::Fonts& fonts);
    [[nodiscard]] const Shared<ui::Movie>& movie() const { return movie_; }

    void read(const Game& game);
    /// For a view with no game.
    void read(const scene::Camera& camera);
    void set_shown(bool is_shown);
    /// For a few seconds.
    void tell(std::string_view notice);

    void run(frame::Stage stage, const frame::Time& time, jobs::Builder& chain) override;

private:
    void show_place(WorldPosition position, const scene::Camera& camera, std::optional<float> heading,
                    std::string_view street);

    app::Engine& engine_;
    ui::Fonts fonts_;
    Shared<ui::Movie> movie_;
    Minimap minimap_;
    bool is_shown_ = true;
    float2 place_{};
    std::string_view street_;
};

}  // namespace sprawl::game
