#include "ui_options.h"

#include <sprawl/game/ui/billboards.h>
#include <sprawl/import/lottie.h>
#include <sprawl/trace/log.h>

namespace sprawl::cli {

void UiOptions::declare(Options& options) {
    font_files_.declare(options);
    options.custom({"--billboard", "FILE", "A Lottie file for the city's billboards to show", Occurs::any_number},
                   [this](std::string_view path) {
                       billboards_.emplace_back(path);
                       return Result<>{};
                   });
}

Result<> UiOptions::start(app::Engine& engine) {
    fonts_ = SPRAWL_TRY(font_files_.load());
    const bool has_billboards = std::ranges::contains(engine.world().manifest().materials, format::Pattern::billboard,
                                                      &format::Material::pattern);
    for (const std::string& path : billboards_) {
        const import::LottieMovie file = SPRAWL_TRY(import::read_lottie(path, {.fonts = fonts_}));
        game::follow_world_clock(*file.movie, file.clip, file.frames, file.frames_per_second);
        SPRAWL_TRY(cook::in(engine.movies().add_billboard(file.movie), path));
        if (!has_billboards) trace::warn(path, ": the world has no billboard to show it");
    }
    if (!has_billboards) return {};
    // These give way where the user's have taken every place.
    for (const Shared<ui::Movie>& movie : game::make_billboards(fonts_))
        std::ignore = engine.movies().add_billboard(movie);
    return {};
}

Result<game::Hud*> UiOptions::add_hud(app::Engine& engine) const {
    game::Hud& hud = engine.systems().add<game::Hud>(engine, fonts_);
    SPRAWL_TRY(engine.movies().add_overlay(hud.movie()));
    return &hud;
}

}  // namespace sprawl::cli
