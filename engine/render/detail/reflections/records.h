// How the passes store a pixel.
#pragma once

#include <sprawl/format/mesh.h>
#include <sprawl/render/detail/reflections/frame.h>

namespace sprawl::render::ssr {

/// Three 9-bit mantissas and one exponent. `dither` is from 0 to 1: a random one keeps a slow blend from sticking.
inline uint pack_colour(float3 colour, float dither) {
    const float3 clamped = clamp(colour, 0.0f, 65000.0f);
    const int exponent = max(int(asuint(max_lane(clamped) * 1.002f) >> 23) - 111, 0);
    const uint3 steps = min(uint3(clamped * asfloat(uint(151 - exponent) << 23) + dither), 511u);
    return steps.x | steps.y << 9 | steps.z << 18 | uint(exponent) << 27;
}
inline float3 unpack_colour(uint packed) {
    return float3(uint3(packed, packed >> 9, packed >> 18) & 511u) * asfloat(((packed >> 27) + 103u) << 23);
}

constexpr float kDepthStepsAnOctave = 2048.0f;

/// The logarithm of a depth, and a normal to about a degree.
struct Shape {
    uint bits;

    static Shape of(float depth, float2 folded_normal) {
        const uint octaves = uint(clamp(-log2(depth) * kDepthStepsAnOctave + 0.5f, 0.0f, 65535.0f));
        const uint2 normal = uint2(clamp(folded_normal, -1.0f, 1.0f) * 127.0f + 127.5f);
        return {octaves << 16 | normal.x << 8 | normal.y};
    }
    float octaves() const { return float(bits >> 16) / kDepthStepsAnOctave; }
    float2 folded_normal() const { return float2(uint2(bits >> 8, bits) & 0xffu) / 127.0f - 1.0f; }
    float3 normal() const { return format::from_octahedron(folded_normal()); }
};

constexpr uint kUntraced = 0xffu;

/// What has been gathered for a pixel over time.
struct Gathered {
    float4 light;  ///< Radiance times confidence, and the confidence.
    float spread;  ///< The root mean square of single rays over their mean: 1 where they all agree.
    float frames;  ///< 0 if there is no history.
};

/// From the low end: 8 bits of roughness, 8 of confidence, 6 of spread, 5 of frames, and 5 that are the user's.
struct Details {
    uint bits;

    static Details of(uint roughness, const Gathered& gathered, float dither) {
        const uint confidence = uint(saturate(gathered.light.w) * 255.0f + dither);
        const uint spread = uint(clamp(log2(gathered.spread) * 16.0f + dither, 0.0f, 63.0f));
        return {roughness | min(confidence, 255u) << 8 | spread << 16 | min(uint(gathered.frames + 0.5f), 31u) << 22};
    }
    bool is_traced() const { return (bits & 0xffu) != kUntraced; }
    float roughness() const { return float(bits & 0xffu) / 255.0f; }
    Gathered with(uint colour) const {
        return {float4(unpack_colour(colour), float(bits >> 8 & 0xffu) / 255.0f), exp2(float(bits >> 16 & 63u) / 16.0f),
                float(bits >> 22 & 31u)};
    }
};

/// One pixel of this frame, so that a filter's tap is one load. Classifying writes the shape and the roughness, tracing
/// the ray, and reprojecting the rest.
struct alignas(16) Sample {
    uint ray_colour;
    uint old_colour;  ///< Until it is reprojected: the ray's confidence and parallax.
    Shape shape;
    Details details;  ///< With the ray's confidence on top.

    float4 ray_light() const { return float4(unpack_colour(ray_colour), float(details.bits >> 27) / 31.0f); }
};

struct Memory {
    uint colour;
    Shape shape;
    Details details;
};

/// What the last frame to resolve each tile left.
struct History {
    Ptr<const Memory> pixels;
    Ptr<const uint> stamps;  ///< By tile: that frame's number plus 1.

    /// A pixel that frame `stamp - 1` did not trace has no frames.
    Memory at(uint2 size, uint2 pixel, uint stamp) const {
        if (stamp == 0u || stamps[tile_of(size, pixel)] != stamp) return {0u, {0u}, {kUntraced}};
        return pixels[index_in(size, pixel)];
    }
};

struct alignas(16) TileMean {
    float4 light;
    /// How far the reflected points lie behind the surface, as a share of their whole distance. Negative if the tile
    /// has no traced pixel.
    float parallax;
};

}  // namespace sprawl::render::ssr
