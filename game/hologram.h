#pragma once

#include <sprawl/render/settings.h>

namespace sprawl::game {

/// For Settings::placeholders: turns some of a city's billboards into the advert of hologram_shader.h.
[[nodiscard]] render::Placeholders hologram_adverts();

}  // namespace sprawl::game
