// The light that lamps and the sun scatter towards the eye: first in each froxel, then summed along each ray.
#pragma once

#include <sprawl/render/detail/common/noise.h>
#include <sprawl/render/detail/common/sampling.h>
#include <sprawl/render/detail/fog/air.h>
#include <sprawl/render/detail/fog/froxels.h>
#include <sprawl/render/detail/geometry/depth_pyramid_shader.h>
#include <sprawl/render/detail/shadows/shadow_lookup.h>

namespace sprawl::render {

struct FroxelArgs {
    FramePtr frame;
    Ptr<const VisibleLight> lights;
    Ptr<const uint> clusters;
    Ptr<const DepthRange> pyramid;
    Shadows shadows;
    FroxelGrid grid;
    Texture2D<float4> history;
    uint has_history;
    /// The mean radiance of the droplets, and 1; or all 0 in a froxel that is hidden.
    RWTexture2D<float4> scattered;
};

/// The part of a ray from the eye that lies in one froxel.
struct Stretch {
    float3 direction;
    float start;
    float end;
    float width;   ///< Of the froxel, in metres.
    float random;  ///< From 0 to 1.
};

/// A lamp's light summed along a stretch. The inverse square is integrated exactly, and the cone, the shadow and the
/// phase are sampled where that is most (Kulla and Fajardo's equiangular sampling), so a halo has almost no noise.
inline float3 scatter_lamp(const FroxelArgs& args, uint slot, const Stretch& stretch) {
    const float3 position = args.lights[slot].position;
    const float range = args.lights[slot].range;
    const float closest = dot(position, stretch.direction);
    const float3 aside = position - stretch.direction * closest;
    const float half_chord = sqrt(max(range * range - dot(aside, aside), 0.0f));
    const float from = max(stretch.start - closest, -half_chord);
    const float to = min(stretch.end - closest, half_chord);
    if (from >= to) return float3(0.0f);

    // A lamp narrower than a froxel would flicker as the rays move over it.
    const VisibleLight light = args.lights[slot];
    const float radius = max(light.radius, 0.5f * stretch.width);
    const float miss = sqrt(dot(aside, aside) + radius * radius);
    const float angle = atan2(miss * (to - from), miss * miss + from * to);
    const float sine = sin(angle * stretch.random);
    const float cosine = cos(angle * stretch.random);
    const float along = clamp(miss * (from * cosine + miss * sine) / (miss * cosine - from * sine), from, to);

    const float3 apart = aside - stretch.direction * along;
    const float distance2 = dot(apart, apart) + 1e-8f;
    const float3 to_light = apart * rsqrt(distance2);
    const float strength = light.strength(to_light, distance2);
    if (strength <= 0.0f) return float3(0.0f);
    const float lit = lamp_shadow_in_air(args.shadows, slot, position - apart);
    // Thicker air would veil the whole street. This brightens only the heart of a cone or a halo.
    const float nearness = saturate(1.0f - sqrt(distance2) / range);
    const float on_axis = light.cone_offset >= 2.0f ? 0.8f : saturate(-dot(to_light, normalize(light.direction)));
    const float halo =
        1.0f + args.frame->daylight.atmosphere.halo * nearness * nearness * smoothstep(0.55f, 0.85f, on_axis);
    return light.intensity * (strength * halo * lit * droplet_phase(dot(stretch.direction, to_light)) * angle / miss);
}

inline float3 scatter_in_froxel(const FroxelArgs& args, uint2 cell, uint slice) {
    const FramePtr frame = args.frame;
    // Each froxel walks its own well-spread sequence of points.
    const float4 random = frac(four_units(scramble(slice, int2(cell))) +
                               float4(0.7548777f, 0.5698403f, 0.618034f, 0.0f) * float(frame->number % 256u));
    const float cell_pixels = float(1u << args.grid.shift);
    const float3 ray = ray_through(frame, int2((float2(cell) + float2(random.x, random.y)) * cell_pixels));
    const float far_side = depth_of_slice(float(slice + 1u));
    const Stretch stretch{normalize(ray), depth_of_slice(float(slice)) * length(ray), far_side * length(ray),
                          far_side * frame->camera.view.texel * cell_pixels, random.z};

    float3 radiance = float3(0.0f);
    ClusterWalk walk = walk_cluster(frame, args.clusters, cell >> (kLightTileShift - args.grid.shift), slice);
    while (walk.advance()) radiance += scatter_lamp(args, walk.slot, stretch);
    radiance /= stretch.end - stretch.start;
    if (max_lane(frame->daylight.illuminance) > 0.0f) {
        const float3 position = stretch.direction * lerp(stretch.start, stretch.end, stretch.random);
        radiance += frame->daylight.illuminance * (sunlit_share_in_air(frame, args.shadows, position) *
                                                   droplet_phase(dot(stretch.direction, frame->daylight.to_light)));
    }
    constexpr float kBrightest = 30000.0f;
    return is_nan(radiance) ? float3(0.0f) : min(radiance, kBrightest);
}

/// Whether any pixel reads a froxel. Filtering reaches one cell to each side.
inline bool is_seen(const FroxelArgs& args, uint2 cell, uint slice) {
    const PyramidLayout layout = pyramid_layout(args.frame->camera.view.size);
    const uint level = args.grid.shift + 1u - kFirstCellShift;
    const uint2 low = (max(cell, 1u) - 1u) >> 1u;
    const uint2 high = min(cell + 1u, args.grid.cells - 1u) >> 1u;
    const float farthest =
        min(min(args.pyramid[layout.index(level, low)].farthest, args.pyramid[layout.index(level, high)].farthest),
            min(args.pyramid[layout.index(level, uint2(low.x, high.y))].farthest,
                args.pyramid[layout.index(level, uint2(high.x, low.y))].farthest));
    return farthest * depth_of_slice(float(slice)) <= args.frame->camera.view.near_plane;
}

inline float3 froxel_ray(FramePtr frame, const FroxelGrid& grid, uint2 cell) {
    const float2 pixel = (float2(cell) + 0.5f) * float(1u << grid.shift) - 0.5f;
    return frame->camera.first_ray + frame->camera.ray_step_x * pixel.x + frame->camera.ray_step_y * pixel.y;
}

inline float3 blend_with_history(const FroxelArgs& args, uint2 cell, uint slice, float3 fresh) {
    const FramePtr frame = args.frame;
    if (frame->is_still != 0u && frame->number < kSettlingFrames) {
        const float4 before = args.history.load(args.grid.texel(cell, slice));
        return before.w > 0.0f ? lerp(float3(before.xyz), fresh, 1.0f / float(frame->number + 1u)) : fresh;
    }
    // The move between the two frames' projections, which leaves out the jitter.
    const float4 centre = float4(froxel_ray(frame, args.grid, cell) * depth_of_slice(float(slice) + 0.5f), 1.0f);
    const float4 now = frame->camera.to_steady_clip * centre;
    const float4 then = frame->camera.to_previous_clip * centre;
    if (then.w <= 0.0f) return fresh;
    const float2 moved =
        args.grid.cell_at((float2(then.xy) / then.w - float2(now.xy) / now.w) * 0.5f * float2(frame->camera.view.size));
    const float2 place = float2(cell) + 0.5f + moved;
    if (min_lane(place) < 0.0f || min_lane(float2(args.grid.cells) - place) < 0.0f) return fresh;
    const float slices_moved = slice_at(then.w) - 0.5f - float(slice);
    const float4 before = args.grid.sample(args.history, place, float(slice) + slices_moved);
    // Each resampling blurs, so history counts for less at speed.
    const float kept = lerp(0.88f, 0.6f, saturate(2.0f * abs(slices_moved)));
    return fresh * (1.0f - kept * before.w) + float3(before.xyz) * kept;
}

/// The grid's slices lie one under another, each padded to whole groups.
SL_COMPUTE(8, 8, 1) inline void scatter_light(const FroxelArgs& args) {
    const uint groups_down = (args.grid.cells.y + 7u) / 8u;
    const uint slice = group_id().y / groups_down;
    const uint2 cell = uint2(thread_id().x, thread_id().y - slice * groups_down * 8u);
    if (!is_inside(int2(cell), args.grid.cells)) return;
    float4 result = float4(0.0f);
    if (is_seen(args, cell, slice)) {
        const float3 fresh = scatter_in_froxel(args, cell, slice);
        result = float4(args.has_history != 0u ? blend_with_history(args, cell, slice, fresh) : fresh, 1.0f);
    }
    args.scattered.store(args.grid.texel(cell, slice), result);
}

struct SumFogArgs {
    FramePtr frame;
    FroxelGrid grid;
    Texture2D<float4> scattered;
    RWTexture2D<float3> fog;
};

/// What a slice takes from the light behind it is what it scatters of its own, since droplets absorb nothing.
SL_COMPUTE(8, 8, 1) inline void sum_fog(const SumFogArgs& args) {
    if (!is_inside(this_pixel(), args.grid.cells)) return;
    const uint2 cell = thread_id().xy;
    const float3 ray = froxel_ray(args.frame, args.grid, cell);
    float3 sum = float3(0.0f);
    float through = 1.0f;
    for (uint row = 0; row < kFogAtlas.y; ++row) {
        // A row's loads go out together.
        float3 scattered[kFogAtlas.x];
        SL_UNROLL
        for (uint index = 0; index < kFogAtlas.x; ++index) {
            scattered[index] = args.scattered.load(args.grid.texel(cell, row * kFogAtlas.x + index)).xyz;
        }
        SL_UNROLL
        for (uint index = 0; index < kFogAtlas.x; ++index) {
            const uint slice = row * kFogAtlas.x + index;
            const float beyond =
                air_transmittance(args.frame, normalize(ray), depth_of_slice(float(slice + 1u)) * length(ray));
            sum += scattered[index] * max(through - beyond, 0.0f);
            through = beyond;
            args.fog.store(args.grid.texel(cell, slice), sum);
        }
    }
}

}  // namespace sprawl::render
