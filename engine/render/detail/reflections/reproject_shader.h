// Finds what each pixel had gathered by the last frame, and the mean light of each tile.
#pragma once

#include <sprawl/render/detail/common/noise.h>
#include <sprawl/render/detail/reflections/records.h>

namespace sprawl::render::ssr {

struct ReprojectArgs {
    Frame frame;
    List tiles;
    History history;
    Ptr<Sample> samples;
    Ptr<TileMean> means;
    Texture2D<float2> motion;
};

struct Mirror {
    float3 position;
    float3 normal;
    float roughness;
    float tolerance;  ///< Metres off its plane.
};

/// A bilinear fetch of those pixels that showed the same plane with the same finish. Frames fall with their share.
inline Gathered fetch_history(const ReprojectArgs& args, const Mirror& mirror, float2 place) {
    const Frame frame = args.frame;
    Gathered sum{float4(0.0f), 0.0f, 0.0f};
    if (!(min_lane(place) > 0.0f && min_lane(float2(frame->size) - place) > 0.0f)) return sum;
    const float2 first = floor(place - 0.5f);
    const float2 share = place - 0.5f - first;
    const float alpha = mirror.roughness * mirror.roughness;
    float total = 0.0f;
    SL_UNROLL
    for (uint corner = 0; corner < 4u; ++corner) {
        const uint2 pixel = uint2(clamp(int2(first) + int2(unzip(corner)), int2(0), int2(frame->size) - 1));
        const Memory old = args.history.at(frame->size, pixel, frame->number);
        const float3 position =
            frame->before.point_at(float2(pixel) + 0.5f, frame->near_plane * exp2(old.shape.octaves()));
        const bool is_alike = old.details.is_traced() &&
                              abs(dot(position - mirror.position, mirror.normal)) < mirror.tolerance &&
                              dot(old.shape.normal(), mirror.normal) > 0.98f - alpha * alpha &&
                              abs(old.details.roughness() - mirror.roughness) < 0.03f + 0.2f * mirror.roughness;
        const float2 nearness = lerp(1.0f - share, share, float2(unzip(corner)));
        const float weight = is_alike ? nearness.x * nearness.y : 0.0f;
        const Gathered gathered = old.details.with(old.colour);
        sum = {sum.light + gathered.light * weight, sum.spread + gathered.spread * weight,
               sum.frames + gathered.frames * weight};
        total += weight;
    }
    if (total < 0.05f) return {float4(0.0f), 1.0f, 0.0f};
    return {sum.light / total, sum.spread / total, max(sum.frames * rsqrt(total), 1.0f)};
}

/// Pixels that a point has moved by the camera alone. With a w below 1, it lies farther along the same line of sight.
inline float2 camera_motion(Frame frame, float4 point) {
    const float4 now = frame->to_steady_clip * point;
    const float4 before = frame->to_previous_clip * point;
    return (float2(now.x, now.y) / now.w - float2(before.x, before.y) / max(before.w, 1e-9f)) * 0.5f *
           float2(frame->size);
}

inline Gathered reproject_pixel(const ReprojectArgs& args, uint2 pixel, const Sample& sample, float parallax) {
    const Frame frame = args.frame;
    const float2 place = float2(pixel) + 0.5f;
    const float metres = frame->near_plane * exp2(sample.shape.octaves());
    const float3 position = frame->now.point_at(place, metres);
    const float2 motion = args.motion.load(int2(pixel));
    const float2 own_motion = motion - camera_motion(frame, float4(position, 1.0f));
    const Mirror mirror{position, sample.shape.normal(), sample.details.roughness(),
                        metres * (0.02f + (2.0f + 2.0f * length(own_motion)) / frame->focal_pixels)};

    // An image lies behind its mirror, and moves as a point there would.
    const float4 image = float4(position - frame->now.eye * parallax, 1.0f - parallax);
    const Gathered by_image = fetch_history(args, mirror, place - own_motion - camera_motion(frame, image));
    if (by_image.frames > 0.0f) return by_image;
    Gathered by_surface = fetch_history(args, mirror, place - motion);
    by_surface.frames = min(by_surface.frames, 2.0f + 12.0f * mirror.roughness);
    return by_surface;
}

SL_SHARED float4 light_of_wave[16];
SL_SHARED float4 counts_of_wave[16];

/// A group for each tile.
SL_COMPUTE(64, 1, 1) inline void reproject(const ReprojectArgs& args) {
    const Frame frame = args.frame;
    const uint tile = args.tiles.item_of_group();
    if (tile == kNoItem) return;
    const uint2 pixel = unpack_place(tile) + unzip(local_index());
    const Ptr<Sample> own = args.samples + index_in(frame->size, min(pixel, frame->size - 1u));
    const bool is_on_screen = is_inside(int2(pixel), frame->size);
    Sample sample{0u, 0u, {0u}, {kUntraced}};
    if (is_on_screen) sample = *own;

    // One ray says little of where a rough lobe's light comes from, so the tile's rays decide by their brightness.
    const float2 ray = unpack_unorm2x16(sample.old_colour);
    const float4 light = float4(unpack_colour(sample.ray_colour), ray.x);
    const float say = brightness(light.xyz);
    float4 light_sum = wave_sum(light);
    float4 counts = wave_sum(float4(sample.details.is_traced() ? 1.0f : 0.0f, say, say * ray.y, 0.0f));
    if (wave_lane() == 0u) {
        light_of_wave[local_index() / wave_size()] = light_sum;
        counts_of_wave[local_index() / wave_size()] = counts;
    }
    group_barrier();
    light_sum = counts = float4(0.0f);
    for (uint wave = 0; wave * wave_size() < 64u; ++wave) {
        light_sum += light_of_wave[wave];
        counts += counts_of_wave[wave];
    }
    const float tile_parallax = counts.y > 0.0f ? counts.z / counts.y : 0.75f;
    if (local_index() == 0u) args.means[tile_of(frame->size, pixel)] = {light_sum / counts.x, tile_parallax};
    if (!sample.details.is_traced()) return;

    const float roughness = sample.details.roughness();
    Gathered old{float4(0.0f), 1.0f, 0.0f};
    if (!is_mirror(frame, roughness)) {
        old = reproject_pixel(args, pixel, sample,
                              ray.x > 0.0f ? lerp(ray.y, tile_parallax, saturate(roughness * 8.0f)) : tile_parallax);
    }
    const float dither = to_unit(scramble(frame->number + 1u, int2(pixel)));
    const Details details = Details::of(sample.details.bits, old, dither);
    *own = {sample.ray_colour,
            pack_colour(old.light.xyz, dither),
            sample.shape,
            {details.bits | uint(ray.x * 31.0f + 0.5f) << 27}};
}

}  // namespace sprawl::render::ssr
