#pragma once

#include <sprawl/render/common/noise.h>
#include <sprawl/render/reflections/detail/classify_shader.h>
#include <sprawl/render/reflections/detail/march.h>
#include <sprawl/render/reflections/lobe.h>

namespace sprawl::render::ssr {

struct TraceArgs {
    Frame frame;
    List packets;
    Ptr<const uint> rays;
    Ptr<const uint> noise;
    Ptr<const DepthSpan> cells;
    Ptr<Sample> samples;
    Texture2D<float> depth;
    Texture2D<float2> normal;
    Texture2D<float3> radiance;
};

/// Two blue masks, each stepped through time by its own irrational number, so that a pixel's rays fill the square.
inline float3 random_for(const TraceArgs& args, uint2 pixel) {
    const uint2 steps = uint2(0xc13fa9a9u, 0x91e10da5u) * args.frame->number;
    const uint masks = args.noise[index_in(uint2(kNoiseSide), pixel % kNoiseSide)];
    const uint2 bits = uint2(masks << 16, masks & 0xffff0000u) + steps;
    return float3(to_unit(bits.x), to_unit(bits.y), to_unit(scramble(args.frame->number, int2(pixel))));
}

struct Hit {
    float4 light;
    float parallax;
};

inline Hit judge_hit(const TraceArgs& args, float3 position, float3 direction, float3 end) {
    const Frame frame = args.frame;
    const float2 place = end.xy;
    const int2 pixel = clamp(int2(place), int2(0), int2(frame->size) - 1);
    const float depth = args.depth.load(pixel);
    const float3 normal = format::from_octahedron(args.normal.load(pixel));
    if (!(depth > 0.0f) || dot(normal, direction) > 0.05f) return {float4(0.0f), 1.0f};

    // A slanting pixel spans some depth. A ray that came in deeper than that may have passed behind something thin.
    const float3 point = frame->now.point_at(place, frame->near_plane / depth);
    const float slant = 1.0f / (frame->focal_pixels * max(abs(dot(normal, normalize(point - frame->now.eye))), 0.01f));
    const float too_deep = (1.0f - end.z / depth - (slant - 1.0f / frame->focal_pixels)) / 0.015f;
    const float from_border = min_lane(min(place, float2(frame->size) - place)) / float(frame->size.y);
    const float confidence = saturate(from_border * 25.0f) * saturate(1.2f - too_deep);
    float3 radiance = args.radiance.load(pixel);
    if (is_nan(radiance) || max_lane(abs(radiance)) > 1e30f) return {float4(0.0f), 1.0f};
    radiance *= min(1.0f, frame->brightest / max(max_lane(radiance), 1e-9f));
    const float metres = distance(point, position);
    return {float4(radiance, 1.0f) * confidence, metres / (metres + distance(position, frame->now.eye))};
}

/// A group for each packet.
SL_COMPUTE(kRaysAPacket, 1, 1) inline void trace_rays(const TraceArgs& args) {
    const Frame frame = args.frame;
    const uint packet = args.packets.item_of_group();
    if (packet == kNoItem) return;
    const uint slot = packet * kRaysAPacket + local_index();
    const uint entry = args.rays[slot / 2u] >> slot % 2u * 16u;
    const uint takers = entry >> kRayTakersShift & 15u;
    const uint blocks_across = cells_over(frame->size, kBlockShift).x;
    const uint block = packet / kPacketsABlock;
    const uint2 corner =
        (uint2(block % blocks_across, block / blocks_across) << kBlockShift) + unzip(entry & 0xffu) * 2u;
    const uint2 pixel = corner + unzip(entry >> kRayPixelShift & 3u);

    const float roughness = args.samples[index_in(frame->size, pixel)].details.roughness();
    const float metres = frame->near_plane / max(args.depth.load(int2(pixel)), 1e-9f);
    const float3 position = frame->now.point_at(float2(pixel) + 0.5f, metres);
    const float3 to_eye = normalize(frame->now.eye - position);
    const float3 normal = format::from_octahedron(args.normal.load(int2(pixel)));
    const bool is_sharp = is_mirror(frame, roughness);
    // Rays that stand for a whole quad are spread evenly over the quads.
    const float3 random = random_for(args, takers == 15u ? pixel / 2u : pixel);
    const float3 direction =
        is_sharp ? reflect(-to_eye, normal) : sample_lobe(normal, to_eye, roughness * roughness, random);

    ScreenRay ray = make_screen_ray(frame, position + normal * (0.1f * metres / frame->focal_pixels), direction);
    if (takers == 0u || !(dot(direction, normal) > 0.0f)) ray.length = 0.0f;
    const March found = march({args.cells, args.depth, frame->size}, ray, frame->most_steps, is_sharp);
    Hit hit{float4(0.0f), 1.0f};
    if (found.has_hit) hit = judge_hit(args, position, direction, ray.at(found.along));

    const uint colour = pack_colour(hit.light.xyz, 0.5f);
    const uint rest = pack_unorm2x16(float2(hit.light.w, hit.parallax));
    for (uint left = takers; left != 0u; left &= left - 1u) {
        const Ptr<Sample> sample = args.samples + index_in(frame->size, corner + unzip(first_bit_low(left)));
        sample->ray_colour = colour;
        sample->old_colour = rest;
    }
}

}  // namespace sprawl::render::ssr
