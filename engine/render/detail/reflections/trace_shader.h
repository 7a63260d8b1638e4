#pragma once

#include <sprawl/render/detail/common/noise.h>
#include <sprawl/render/detail/reflections/classify_shader.h>
#include <sprawl/render/detail/reflections/lobe.h>
#include <sprawl/render/detail/reflections/march.h>
#include <sprawl/render/detail/tracing/ray_count.h>

namespace sprawl::render::ssr {

/// A pixel's ray, and a bit for each pixel of its quad that takes the result.
struct QuadRay {
    uint2 pixel;
    uint takers;

    uint pack() const { return pixel.x | pixel.y << 14 | takers << 28; }
    static QuadRay unpack(uint bits) { return {uint2(bits, bits >> 14) & 0x3fffu, bits >> 28}; }
};

struct Bounce {
    float3 position;
    float3 normal;
    float3 direction;
    float roughness;
    float metres;  ///< The pixel's depth.
};

struct Hit {
    float4 light;
    float parallax;
};

/// The pixels that rays leave from.
struct Mirrors {
    Frame frame;
    Ptr<const uint> noise;
    Ptr<Sample> samples;
    Texture2D<float> depth;
    Texture2D<float2> normal;

    /// Two blue masks, each stepped through time by its own irrational number, so that a pixel's rays fill the square.
    float3 random_for(uint2 pixel) const {
        const uint2 steps = uint2(0xc13fa9a9u, 0x91e10da5u) * frame->number;
        const uint masks = noise[index_in(uint2(kNoiseSide), pixel % kNoiseSide)];
        const uint2 bits = uint2(masks << 16, masks & 0xffff0000u) + steps;
        return float3(to_unit(bits.x), to_unit(bits.y), to_unit(scramble(frame->number, int2(pixel))));
    }

    Bounce bounce_at(QuadRay ray) const {
        const float roughness = samples[index_in(frame->size, ray.pixel)].details.roughness();
        const float metres = frame->near_plane / max(depth.load(int2(ray.pixel)), 1e-9f);
        const float3 position = frame->now.point_at(float2(ray.pixel) + 0.5f, metres);
        const float3 to_eye = normalize(frame->now.eye - position);
        const float3 facing = format::from_octahedron(normal.load(int2(ray.pixel)));
        // Rays that stand for a whole quad are spread evenly over the quads.
        const float3 random = random_for(ray.takers == 15u ? ray.pixel / 2u : ray.pixel);
        const float3 direction = is_mirror(frame, roughness)
                                     ? reflect(-to_eye, facing)
                                     : sample_lobe(facing, to_eye, roughness * roughness, random);
        return {position, facing, direction, roughness, metres};
    }

    void store(QuadRay ray, Hit hit) const {
        const uint colour = pack_colour(hit.light.xyz, 0.5f);
        const uint rest = pack_unorm2x16(float2(hit.light.w, hit.parallax));
        for (uint left = ray.takers; left != 0u; left &= left - 1u) {
            const Ptr<Sample> sample = samples + index_in(frame->size, (ray.pixel & ~1u) + unzip(first_bit_low(left)));
            sample->ray_colour = colour;
            sample->old_colour = rest;
        }
    }
};

struct TraceArgs {
    Mirrors mirrors;
    List packets;
    Ptr<const uint> rays;
    Ptr<const DepthSpan> cells;
    Ptr<RayCount> unanswered_count;  ///< Null if nothing goes on with such rays.
    Ptr<uint> unanswered;
    Texture2D<float3> radiance;
};

inline float3 dimmed(Frame frame, float3 radiance) {
    return radiance * min(1.0f, frame->brightest / max(max_lane(radiance), 1e-9f));
}

inline Hit judge_hit(const TraceArgs& args, float3 position, float3 direction, float3 end) {
    const Frame frame = args.mirrors.frame;
    const float2 place = end.xy;
    const int2 pixel = clamp(int2(place), int2(0), int2(frame->size) - 1);
    const float depth = args.mirrors.depth.load(pixel);
    const float3 normal = format::from_octahedron(args.mirrors.normal.load(pixel));
    if (!(depth > 0.0f) || dot(normal, direction) > 0.05f) return {float4(0.0f), 1.0f};

    // A slanting pixel spans some depth. A ray that came in deeper than that may have passed behind something thin.
    const float3 point = frame->now.point_at(place, frame->near_plane / depth);
    const float slant = 1.0f / (frame->focal_pixels * max(abs(dot(normal, normalize(point - frame->now.eye))), 0.01f));
    const float too_deep = (1.0f - end.z / depth - (slant - 1.0f / frame->focal_pixels)) / 0.015f;
    const float from_border = min_lane(min(place, float2(frame->size) - place)) / float(frame->size.y);
    const float confidence = saturate(from_border * 25.0f) * saturate(1.2f - too_deep);
    const float3 radiance = args.radiance.load(pixel);
    if (is_nan(radiance) || max_lane(abs(radiance)) > 1e30f) return {float4(0.0f), 1.0f};
    const float metres = distance(point, position);
    return {float4(dimmed(frame, radiance), 1.0f) * confidence, metres / (metres + distance(position, frame->now.eye))};
}

/// A group for each packet.
SL_COMPUTE(kRaysAPacket, 1, 1) inline void trace_rays(const TraceArgs& args) {
    const Frame frame = args.mirrors.frame;
    const uint packet = args.packets.item_of_group();
    if (packet == kNoItem) return;
    const uint slot = packet * kRaysAPacket + local_index();
    const uint entry = args.rays[slot / 2u] >> slot % 2u * 16u;
    const uint blocks_across = cells_over(frame->size, kBlockShift).x;
    const uint block = packet / kPacketsABlock;
    const uint2 corner =
        (uint2(block % blocks_across, block / blocks_across) << kBlockShift) + unzip(entry & 0xffu) * 2u;
    const QuadRay own{corner + unzip(entry >> kRayPixelShift & 3u), entry >> kRayTakersShift & 15u};
    const Bounce bounce = args.mirrors.bounce_at(own);
    const bool leaves = own.takers != 0u && dot(bounce.direction, bounce.normal) > 0.0f;

    ScreenRay ray = make_screen_ray(
        frame, bounce.position + bounce.normal * (0.1f * bounce.metres / frame->focal_pixels), bounce.direction);
    if (!leaves) ray.length = 0.0f;
    const March found = march({args.cells, args.mirrors.depth, frame->size}, ray, frame->most_steps,
                              is_mirror(frame, bounce.roughness));
    Hit hit{float4(0.0f), 1.0f};
    if (found.has_hit && (args.unanswered.is_null() || !found.went_behind))
        hit = judge_hit(args, bounce.position, bounce.direction, ray.at(found.along));
    args.mirrors.store(own, hit);

    // The order of this list depends on timing, but no ray's answer depends on the order.
    if (args.unanswered.is_null() || !leaves || hit.light.w > 0.99f) return;
    const uint before = wave_prefix_sum(1u);
    const uint count = wave_sum(1u);
    uint first = 0u;
    if (before == 0u) first = add_rays(args.unanswered_count, count);
    args.unanswered[wave_read_first(first) + before] = own.pack();
}

}  // namespace sprawl::render::ssr
