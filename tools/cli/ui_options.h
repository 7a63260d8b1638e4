#pragma once

#include "font_option.h"

#include <sprawl/game/ui/hud.h>

namespace sprawl::cli {

/// The fonts and billboards of `play`, `render` and `bench`.
class UiOptions {
public:
    void declare(Options& options);

    /// Loads the fonts, and puts the user's movies and then the demo's on the world's billboards.
    [[nodiscard]] Result<> start(app::Engine& engine);
    // These two follow start().
    [[nodiscard]] const ui::Fonts& fonts() const { return fonts_; }
    [[nodiscard]] Result<game::Hud*> add_hud(app::Engine& engine) const;

private:
    FontOption font_files_;
    ui::Fonts fonts_;
    std::vector<std::string> billboards_;
};

}  // namespace sprawl::cli
