#pragma once

#include <sprawl/render/detail/common/gbuffer.h>
#include <sprawl/render/detail/geometry/visibility.h>
#include <sprawl/render/detail/shadows/shadows.h>

namespace sprawl::render {

using GBufferImages = GBuffer<graph::Image>;

struct Adverts;

/// adverts.h gives their layout.
struct AdvertImages {
    graph::Image<float3> near;
    graph::Image<float3> far;
    uint of_the_game = 0;

    [[nodiscard]] Adverts read(graph::Pass& pass) const;
};

[[nodiscard]] GBufferImages add_materials(const FrameContext& frame, const Visibility& visibility,
                                          const ShadowMaps& shadows, const AdvertImages& adverts);

[[nodiscard]] GBuffer<Texture2D> read_gbuffer(graph::Pass& pass, const GBufferImages& images);
[[nodiscard]] GBuffer<RWTexture2D> modify_gbuffer(graph::Pass& pass, const GBufferImages& images);

}  // namespace sprawl::render
