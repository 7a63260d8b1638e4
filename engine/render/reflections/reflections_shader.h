// Screen-space reflections: one ray for each glossy pixel, then a filter that shares rays between like neighbours. What
// they hit replaces the surroundings that lighting assumed. TAA gathers the rays of successive frames.
#pragma once

#include <sprawl/render/fog/air.h>
#include <sprawl/render/lighting/directions.h>
#include <sprawl/render/lighting/surroundings.h>
#include <sprawl/render/materials/gbuffer.h>
#include <sprawl/render/reflections/march.h>

namespace sprawl::render {

struct TraceArgs {
    FramePtr frame;
    Ptr<const DepthRange> pyramid;
    GBuffer<Texture2D> gbuffer;
    Texture2D<float3> radiance;
    RWTexture2D<float4> hits;  ///< Radiance times confidence, and the confidence.
    uint most_steps;
};

inline float4 trace_pixel(const TraceArgs& args, int2 pixel) {
    const float depth = args.gbuffer.depth.load(pixel);
    if (depth == 0.0f) return float4(0.0f);
    const float roughness = args.gbuffer.finish.load(pixel).x;
    if (roughness >= kRoughestTraced) return float4(0.0f);

    const View view = args.frame->camera.view;
    const float3 position = position_at(args.frame, pixel, depth);
    const float3 to_eye = -normalize(position);
    const float3 normal = format::from_octahedron(args.gbuffer.normal.load(pixel));
    // The last tenth of the lobe is mostly noise at one ray a pixel.
    const float2 random = float2(
        pixel_noise(pixel, args.frame->number),
        0.9f * frac(dot(float2(pixel), float2(0.7548777f, 0.5698403f)) + 0.618034f * float(args.frame->number % 64u)));
    float3 direction = reflect(-to_eye, sample_visible_normal(normal, to_eye, roughness * roughness, random));
    if (dot(direction, normal) <= 0.0f) direction = reflect(direction, normal);

    const ScreenRay ray = make_screen_ray(view, position + normal * (length(position) * view.texel * 0.5f), direction);
    const float along = march(DepthField{args.pyramid, args.gbuffer.depth, view.size}, ray, args.most_steps);
    if (along < 0.0f) return float4(0.0f);
    const float2 place = ray.at(along).xy;
    const int2 hit = min(int2(place), int2(view.size) - 1);
    if (dot(format::from_octahedron(args.gbuffer.normal.load(hit)), direction) > 0.2f) return float4(0.0f);

    // It fades towards the screen's edge and the roughest traced, so that neither shows as a line.
    const float from_border = min_lane(min(place, float2(view.size) - place)) / float(view.size.y);
    const float confidence = saturate(from_border * 25.0f) * saturate((kRoughestTraced - roughness) * 10.0f);
    constexpr float kBrightest = 8.0f;
    const float3 radiance = args.radiance.load(hit);
    return float4(radiance * min(1.0f, kBrightest / (max_lane(radiance) + 1e-6f)), 1.0f) * confidence;
}

SL_COMPUTE(8, 8, 1) inline void trace_reflections(const TraceArgs& args) {
    const int2 pixel = this_pixel();
    if (is_inside(pixel, args.frame->camera.view.size)) args.hits.store(pixel, trace_pixel(args, pixel));
}

struct ApplyReflectionsArgs {
    FramePtr frame;
    GBuffer<Texture2D> gbuffer;
    Texture2D<float4> hits;
    SkyTables<Texture2D> sky;
    RWTexture2D<float3> radiance;
    uint taps;
};

/// A spiral of taps as wide as the lobe. Lobes lean along the plane of reflection, which on a road is up the screen.
inline float4 gather_hits(const ApplyReflectionsArgs& args, int2 pixel, float depth, const Surface& surface) {
    const uint2 screen = args.frame->camera.view.size;
    const float radius = surface.roughness * surface.roughness * 0.1f * float(screen.y);
    float4 sum = args.hits.load(pixel);
    if (radius < 0.7f) return sum;
    float total = 1.0f;
    const float first_turn = pixel_noise(pixel, args.frame->number + 17u) * 2.0f * kPi;
    for (uint tap = 0; tap < args.taps; ++tap) {
        const float turn = first_turn + 2.399963f * float(tap);
        const float reach = 0.7f + radius * sqrt((float(tap) + 0.5f) / float(args.taps));
        const int2 offset = int2(round(float2(0.6f * cos(turn), sin(turn)) * reach));
        const int2 other = clamp(pixel + offset, int2(0), int2(screen) - 1);
        if (abs(args.gbuffer.depth.load(other) - depth) > 0.15f * depth) continue;
        const float facing = dot(format::from_octahedron(args.gbuffer.normal.load(other)), surface.normal);
        const float weight = saturate(facing * 10.0f - 9.0f) *
                             saturate(1.0f - 8.0f * abs(args.gbuffer.finish.load(other).x - surface.roughness));
        sum += args.hits.load(other) * weight;
        total += weight;
    }
    return sum / total;
}

SL_COMPUTE(8, 8, 1) inline void apply_reflections(const ApplyReflectionsArgs& args) {
    const int2 pixel = this_pixel();
    if (!is_inside(pixel, args.frame->camera.view.size)) return;
    const float depth = args.gbuffer.depth.load(pixel);
    if (depth == 0.0f || args.gbuffer.finish.load(pixel).x >= kRoughestTraced) return;
    const Surface surface = load_surface(args.gbuffer, pixel);
    const float4 hits = gather_hits(args, pixel, depth, surface);
    if (hits.w == 0.0f) return;

    const float3 position = position_at(args.frame, pixel, depth);
    const Reflector reflector = make_reflector(args.sky, surface, -normalize(position));
    const float3 change = float3(hits.xyz) - surroundings(args.frame, args.sky, reflector, position) * hits.w;
    const float seen = air_transmittance(args.frame, -reflector.to_eye, length(position));
    args.radiance.store(pixel, max(args.radiance.load(pixel) + reflector.reflectance * change * seen, 0.0f));
}

}  // namespace sprawl::render
