#pragma once

#include <sprawl/render/common/frame_context.h>
#include <sprawl/render/shadows/shadow_lookup.h>
#include <sprawl/scene/camera.h>

namespace sprawl::render {

struct ShadowMaps {
    graph::Buffer<uint> cascades;

    [[nodiscard]] Shadows read(graph::Pass& pass) const { return {pass.read(cascades), {}}; }
};

/// Cascades round slices of the camera's view. Their size does not change as it turns, and they move by whole texels,
/// so shadows hold still. There are none if the settings turn shadows off, or no sun or moon shines.
[[nodiscard]] ShadowData fit_cascades(const Settings& settings, const scene::Camera& camera,
                                      const DaylightData& daylight);

/// Draws the cascades' depths, one after another.
[[nodiscard]] graph::Buffer<uint> add_shadows(const FrameContext& frame);

}  // namespace sprawl::render
