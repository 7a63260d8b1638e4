#pragma once

#include <sprawl/render/geometry/visibility.h>
#include <sprawl/render/materials/gbuffer.h>

namespace sprawl::render {

using GBufferImages = GBuffer<graph::Image>;

[[nodiscard]] GBufferImages add_materials(const FrameContext& frame, const Visibility& visibility);

[[nodiscard]] GBuffer<Texture2D> read_gbuffer(graph::Pass& pass, const GBufferImages& images);
[[nodiscard]] GBuffer<RWTexture2D> modify_gbuffer(graph::Pass& pass, const GBufferImages& images);

}  // namespace sprawl::render
