#pragma once

#include <sprawl/render/detail/common/daylight_data.h>
#include <sprawl/scene/environment.h>

namespace sprawl::render {

/// The sun's direction at a solar hour, in mid April at 52° north.
[[nodiscard]] float3 sun_direction(float hour);

/// The light of an hour and a weather, and the exposure that suits it.
[[nodiscard]] DaylightData make_daylight(float hour, scene::Weather weather, bool has_haze);

}  // namespace sprawl::render
