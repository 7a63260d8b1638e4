#pragma once

#include <sprawl/render/frame_context.h>

namespace sprawl::render {

struct EffectResources {
    graph::Buffer<scene::Sprite> sprites;
    graph::Buffer<scene::DecalBox> decals;
};

/// Once for the main view and its insets, and once for each sensor.
void add_effect_uploads(const FrameContext& frame, FrameResources& resources);
/// Over the G-buffer.
void add_decals(const FrameContext& frame, FrameResources& resources);
/// Over the radiance, after antialiasing.
void add_particles(const FrameContext& frame, FrameResources& resources);
/// Over the picture.
void add_debug_drawing(const FrameContext& frame, FrameResources& resources);

}  // namespace sprawl::render
