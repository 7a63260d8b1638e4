#include <sprawl/cast/heading.h>
#include <sprawl/game/ui/hud.h>
#include <sprawl/game/ui/hud_movie.h>

namespace sprawl::game {
namespace {

float2 on_the_ground(WorldPosition position) {
    const float3 metres = offset_between({}, position);
    return {metres.x, metres.z};
}

std::string_view hint_for(const Game& game) {
    if (game.mode() == Mode::tour) return "W A S D  take over      Esc  menu";
    return game.can_get_in() ? "F  get in" : "";
}

}  // namespace

Hud::Hud(app::Engine& engine, const ui::Fonts& fonts)
    : WorldSystem{"hud", {frame::Stage::present}},
      engine_{engine},
      fonts_{fonts},
      movie_{make_hud_movie(fonts)},
      minimap_{engine.world().manifest(), engine.streamer()} {
    movie_->port().set("attribution", engine.world().manifest().attribution);
}

void Hud::show_place(WorldPosition position, const scene::Camera& camera, std::optional<float> heading,
                     std::string_view street) {
    const float up = cast::heading_of(rotate(camera.orientation, {0, 0, -1}));
    place_ = on_the_ground(position);
    movie_->port().set("place", float4(place_, up, heading.value_or(up)));
    if (std::exchange(street_, street) != street) movie_->port().set("street", fonts_.cover(street) ? street : "");
}

void Hud::read(const scene::Camera& camera) {
    const app::WorldSystems* systems = engine_.world_systems();
    show_place(camera.eye, camera, {},
               systems != nullptr ? engine_.world_systems()->life().street_name_at(camera.eye, {}) : "");
}

void Hud::read(const Game& game) {
    if (!is_shown_) return;
    ui::Port& port = movie_->port();
    const entity::PlayerState player = game.player();
    const bool is_flying = game.mode() == Mode::flight;
    const WorldPosition position = is_flying ? game.camera().eye : player.position;
    show_place(position, game.camera(), game.heading(), is_flying ? "" : game.street_name());
    port.set("speed", player.is_driving && !is_flying ? ui::Value{round(game.speed() * 3.6f)} : ui::Value{});
    port.set("hint", hint_for(game));
    const entity::Objective& objective = game.objective();
    port.set("objective", objective.text);
    port.set("target", objective.target ? float4(on_the_ground(*objective.target), 0, 1) : float4{});
    port.set("distance",
             objective.target ? Text<16>{int(length(offset_between(position, *objective.target))), " m"} : Text<16>{});
}

void Hud::set_shown(bool is_shown) { movie_->port().set("is_shown", is_shown_ = is_shown); }

void Hud::tell(std::string_view notice) { std::ignore = movie_->port().invoke("notice", notice); }

void Hud::run(frame::Stage, const frame::Time& time, jobs::Builder& chain) {
    if (is_shown_) minimap_.follow(place_, movie_, time.is_lock_step ? &chain : nullptr);
}

}  // namespace sprawl::game
