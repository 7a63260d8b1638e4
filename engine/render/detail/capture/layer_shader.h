// Writes one layer of a frame as floats, for the CPU to read.
#pragma once

#include <sprawl/render/detail/common/gbuffer.h>
#include <sprawl/render/detail/geometry/visible_triangle.h>
#include <sprawl/render/layer.h>
#include <sprawl/render/reflected_light.h>

namespace sprawl::render {

struct LayerArgs {
    FramePtr frame;
    VisibilityBuffer visibility;
    Ptr<float> values;
    ReflectedLight reflected;
    GBuffer<Texture2D> gbuffer;
    Texture2D<float3> radiance;
    Texture2D<float3> picture;
    uint2 size;
    uint2 radiance_size;
    Layer layer;
};

inline float3 layer_value(const LayerArgs& args, int2 picture_pixel) {
    if (args.layer == Layer::color) return args.picture.load(picture_pixel);
    // At another render scale, the nearest sample: ids and depths cannot be blended.
    const float2 uv = centre_uv(picture_pixel, args.size);
    if (args.layer == Layer::hdr)
        return args.radiance.load(int2(uv * float2(args.radiance_size))) / args.frame->daylight.exposure;
    const int2 pixel = view_pixel(args.frame, picture_pixel, args.size);
    if (args.layer == Layer::reflections)
        return float3(args.reflected.at(uint2(pixel)).xyz) / args.frame->daylight.exposure;
    if (args.layer == Layer::motion) return float3(args.gbuffer.motion.load(pixel), 0.0f);

    const VisibleTriangle visible = args.visibility.at(args.frame, pixel);
    constexpr uint kInfinityBits = 0x7f800000u;
    if (visible.depth == 0.0f) return float3(args.layer == Layer::depth ? asfloat(kInfinityBits) : 0.0f);
    const Surface surface = load_surface(args.gbuffer, pixel);
    switch (args.layer) {
        case Layer::depth:
            return float3(to_metres_deep(args.frame, visible.depth));
        case Layer::normal:
            return surface.normal;
        case Layer::albedo:
            return surface.albedo;
        case Layer::roughness:
            return float3(surface.roughness);
        case Layer::kind:
            return float3(float(uint(visible.instance->kind)));
        default:
            return float3(float(visible.instance->stable_id + 1u));
    }
}

SL_COMPUTE(8, 8, 1) inline void write_layer(const LayerArgs& args) {
    const int2 pixel = this_pixel();
    if (!is_inside(pixel, args.size)) return;
    const float3 value = layer_value(args, pixel);
    const uint channels = channels_of(args.layer);
    const uint first = (uint(pixel.y) * args.size.x + uint(pixel.x)) * channels;
    for (uint channel = 0; channel < channels; ++channel) args.values[first + channel] = value[channel];
}

}  // namespace sprawl::render
