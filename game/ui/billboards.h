#pragma once

#include <sprawl/ui/movie.h>

namespace sprawl::game {

/// Has a clip go round its frames by the world's clock, so that a view at a given time always shows the same.
void follow_world_clock(ui::Movie& billboard, ui::Clip clip, const ui::Stretch& frames, float frames_per_second);

/// The demo's own: two wide and one tall, for app::Movies::add_billboard().
[[nodiscard]] std::array<Shared<ui::Movie>, 3> make_billboards(const ui::Fonts& fonts);

}  // namespace sprawl::game
