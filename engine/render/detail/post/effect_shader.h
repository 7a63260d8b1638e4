// A game's post effect. The pass runs only if the slot is filled.
#pragma once

#include <sprawl/render/placeholders/slots.h>

namespace sprawl::render {

struct PostEffectArgs {
    FramePtr frame;
    Texture2D<float3> radiance;
    Texture2D<float> depth;
    RWTexture2D<float3> result;
    uint2 size;
};

template <class Post>
void post_effect_with(const PostEffectArgs& args) {
    constexpr float kLargestHalf = 65504.0f;
    const int2 pixel = this_pixel();
    if (!is_inside(pixel, args.size)) return;
    const float3 light = Post::apply({args.frame, args.radiance, args.depth, pixel, centre_uv(pixel, args.size)});
    // One bad pixel would spread through bloom and exposure to the whole picture.
    args.result.store(pixel, is_nan(light) ? float3(0.0f) : clamp(light, 0.0f, kLargestHalf));
}

/// Only its replacement is ever dispatched.
SL_COMPUTE(8, 8, 1) inline void apply_post_effect(const PostEffectArgs&) {}

}  // namespace sprawl::render
