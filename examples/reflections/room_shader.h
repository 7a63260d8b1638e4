// Another program's renderer: a polished floor, and a wall with a bright arch on it.
#pragma once

#include <sprawl/render/reflected_light.h>

namespace room {

using namespace sprawl;

constexpr uint2 kSize{48u, 24u};
constexpr float kNearPlane = 0.1f;

struct DrawArgs {
    RWTexture2D<float> depth;
    RWTexture2D<float2> normal;
    RWTexture2D<float4> roughness;
    RWTexture2D<float2> motion;
    RWTexture2D<float3> radiance;
};

/// The eye is at the origin, with a view of 90° each way.
SL_COMPUTE(8, 8, 1) inline void draw_room(const DrawArgs& args) {
    const int2 pixel = int2(uint2(thread_id().xy));
    const float2 slope = ((float2(pixel) + 0.5f) / float2(kSize) * 2.0f - 1.0f) * float2(1.0f, -1.0f);
    const bool is_floor = slope.y * 6.0f < -1.0f;
    const float from_foot = length(float2(slope.x * 6.0f, slope.y * 6.0f + 1.0f));
    args.depth.store(pixel, kNearPlane / (is_floor ? -1.0f / slope.y : 6.0f));
    args.normal.store(pixel, format::to_octahedron(is_floor ? float3(0.0f, 1.0f, 0.0f) : float3(0.0f, 0.0f, 1.0f)));
    args.roughness.store(pixel, float4(is_floor ? 0.0f : 1.0f));
    args.motion.store(pixel, float2(0.0f));
    args.radiance.store(pixel, float3(!is_floor && abs(from_foot - 3.0f) < 0.7f ? 1.0f : 0.0f));
}

struct LetterArgs {
    render::ReflectedLight reflected;
    Ptr<uint> letters;
    Texture2D<float3> radiance;
};

SL_COMPUTE(8, 8, 1) inline void choose_letters(const LetterArgs& args) {
    const uint2 pixel = thread_id().xy;
    const float lit = args.radiance.load(int2(pixel)).x;
    args.letters[pixel.y * kSize.x + pixel.x] = lit > 0.5f ? 2u : args.reflected.at(pixel).x > 0.5f ? 1u : 0u;
}

}  // namespace room
