#pragma once

#include <sprawl/ui/movie.h>

namespace sprawl::game {

/// How far the minimap shows, from its middle.
constexpr float kMapReachMetres = 170;

/// Its values:
///
/// | `is_shown`                                   | a flag                                                   |
/// | `speed`                                      | whole km/h; with none, there is no dial                  |
/// | `street`, `objective`, `hint`, `attribution` | text                                                     |
/// | `map`                                        | a picture, placed in metres along X and Z                |
/// | `place`                                      | X, Z, the heading that is up, and the player's heading   |
/// | `target`, `distance`                         | X and Z, with 1 in w; and text                           |
///
/// The action `notice` shows its text for a moment.
[[nodiscard]] Shared<ui::Movie> make_hud_movie(const ui::Fonts& fonts);

}  // namespace sprawl::game
