#pragma once

#include <sprawl/render/detail/materials/materials.h>

namespace sprawl::render {

struct SurfaceResources {
    GBufferImages gbuffer;
    AdvertImages adverts;
};

/// Once for all views. On async compute.
void add_adverts(const FrameContext& frame, FrameResources& resources);
/// It needs the cover from rain.
void add_gbuffer(const FrameContext& frame, FrameResources& resources);
/// Over the radiance.
void add_glass(const FrameContext& frame, FrameResources& resources);

}  // namespace sprawl::render
