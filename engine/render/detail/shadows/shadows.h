#pragma once

#include <sprawl/render/detail/shadows/rain_cover.h>
#include <sprawl/render/detail/shadows/shadow_lookup.h>
#include <sprawl/render/frame_context.h>
#include <sprawl/scene/camera.h>

namespace sprawl::render {

/// A buffer has no elements if the frame has no such map.
struct ShadowMaps {
    graph::Buffer<uint> cascades;
    graph::Buffer<View> cascade_views;
    graph::Buffer<ShadowedLamp> lamps;
    graph::Buffer<uint> local_depths;  ///< The cover from rain, then the lamps' faces.
    bool has_cover = false;
    float2 cover_corner{};

    [[nodiscard]] Shadows read(graph::Pass& pass) const;
    [[nodiscard]] RainCover read_cover(graph::Pass& pass) const;
};

/// Cascades round slices of the camera's view. Their size does not change as it turns, and they move by whole texels,
/// so shadows hold still. There are none if the settings turn shadows off, or no sun or moon shines.
[[nodiscard]] ShadowData fit_cascades(const Settings& settings, const scene::Camera& camera,
                                      const DaylightData& daylight);

}  // namespace sprawl::render
