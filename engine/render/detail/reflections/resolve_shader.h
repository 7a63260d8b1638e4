// The spatial filter and the blend with history, in one dispatch: the filter's taps also give the local statistics.
#pragma once

#include <sprawl/render/detail/common/noise.h>
#include <sprawl/render/detail/reflections/records.h>

namespace sprawl::render::ssr {

constexpr uint kFilterTaps = 15;

struct FilterTaps {
    float2 offsets[kFilterTaps];
};

constexpr FilterTaps make_filter_taps() {
    FilterTaps taps{};
    for (uint tap = 0; tap < kFilterTaps; ++tap)
        taps.offsets[tap] = float2(2.0f * halton(tap + 1u, 2u) - 1.0f, 2.0f * halton(tap + 1u, 3u) - 0.95f);
    return taps;
}
constexpr FilterTaps kTaps = make_filter_taps();

struct ResolveArgs {
    Frame frame;
    List tiles;
    Ptr<const Sample> samples;
    Ptr<const TileMean> means;
    Ptr<Memory> memories;
    Ptr<uint> stamps;
};

inline TileMean mean_round(const ResolveArgs& args, uint2 pixel) {
    const uint2 tiles = cells_over(args.frame->size, kTileShift);
    const float2 place = (float2(pixel) + 0.5f) / float(1u << kTileShift) - 0.5f;
    const float2 share = place - floor(place);
    TileMean sum{float4(0.0f), 0.0f};
    float total = 0.0f;
    SL_UNROLL
    for (uint corner = 0; corner < 4u; ++corner) {
        const TileMean mean = args.means[index_in(
            tiles, uint2(clamp(int2(floor(place)) + int2(unzip(corner)), int2(0), int2(tiles) - 1)))];
        const float2 nearness = lerp(1.0f - share, share, float2(unzip(corner)));
        const float weight = mean.parallax < 0.0f ? 0.0f : nearness.x * nearness.y;
        sum = {sum.light + mean.light * weight, sum.parallax + mean.parallax * weight};
        total += weight;
    }
    return {sum.light / total, sum.parallax / total};
}

struct Filtered {
    float4 mean;
    float4 square;  ///< The mean of each channel's square.
};

/// The taps lie in an ellipse that is a part of the lobe's own on screen, and smaller once the pixel has settled. They
/// are weighed by their old light and never by their new: that would drop the rare bright ray, and so lose energy.
inline Filtered filter_rays(const ResolveArgs& args, uint2 pixel, const Sample& centre, const Gathered& old,
                            float parallax) {
    const Frame frame = args.frame;
    const float roughness = centre.details.roughness();
    const float alpha = roughness * roughness;
    const float3 normal = centre.shape.normal();
    const float3 sight = frame->now.point_at(float2(pixel) + 0.5f, 1.0f) - frame->now.eye;
    const float facing = max(abs(dot(normal, normalize(sight))), 0.02f);
    const float4 tip = frame->to_clip * float4(normal, 0.0f);
    const float2 lean =
        float2(tip.x, tip.y) * 0.5f * float2(frame->size) - (float2(pixel) - 0.5f * float2(frame->size)) * tip.w;
    const float2 along = lean * rsqrt(dot(lean, lean) + 1e-12f) + float2(0.0f, dot(lean, lean) < 1e-9f ? 1.0f : 0.0f);

    const float noise =
        old.frames < 4.0f ? 1.0f : saturate(0.3f + 3.0f * sqrt((old.spread * old.spread - 1.0f) / old.frames));
    const float reach = min(0.5f * alpha * parallax * frame->focal_pixels, 0.016f * frame->focal_pixels) * noise;
    const uint turn = scramble(frame->number + 2u, int2(pixel));
    const float2 signs = float2(uint2(turn, turn >> 1) & 1u) * 2.0f - 1.0f;
    const float2 long_axis = along * (signs.x * (reach + 0.5f));
    const float2 short_axis = float2(along.y, -along.x) * (signs.y * (reach * max(facing, 0.25f) + 0.5f));
    const float depth_slack = 0.02f + 3.0f * (reach + 1.0f) / (frame->focal_pixels * facing);
    const float normal_slack = 0.002f + 2.0f * alpha * alpha;
    const float old_brightness = brightness(old.light.xyz);

    const float4 own = centre.ray_light();
    Filtered sum{own, own * own};
    float total = 1.0f;
    for (uint tap = 0; tap < kFilterTaps; ++tap) {
        const float2 offset = kTaps.offsets[tap];
        const int2 place = int2(pixel) + int2(round(long_axis * offset.x + short_axis * offset.y));
        const Sample other = args.samples[index_in(frame->size, uint2(clamp(place, int2(0), int2(frame->size) - 1)))];
        // Near normals lie about as far apart on the octahedron as on the sphere, which saves unfolding each tap's.
        const float2 turned = other.shape.folded_normal() - centre.shape.folded_normal();
        float weight = saturate(1.0f - abs(other.details.roughness() - roughness) / (0.02f + 0.2f * roughness)) *
                       saturate(1.0f - abs(other.shape.octaves() - centre.shape.octaves()) / depth_slack) *
                       saturate(1.0f - dot(turned, turned) / normal_slack);
        const float other_brightness = brightness(unpack_colour(other.old_colour));
        const float contrast = (other_brightness - old_brightness) / (other_brightness + old_brightness + 1e-20f);
        weight *= 1.0f - contrast * contrast * saturate(old.frames / 8.0f) / (old.spread * old.spread);
        const float4 light = other.ray_light();
        sum = {sum.mean + light * weight, sum.square + light * light * weight};
        total += weight;
    }
    return {sum.mean / total, sum.square / total};
}

inline Gathered gather(const ResolveArgs& args, uint2 pixel, const Sample& centre) {
    const float roughness = centre.details.roughness();
    if (is_mirror(args.frame, roughness)) return {centre.ray_light(), 1.0f, 2.0f};
    const Gathered old = centre.details.with(centre.old_colour);
    const TileMean around = mean_round(args, pixel);
    const Filtered fresh = filter_rays(args, pixel, centre, old, around.parallax);

    // Where hits are rare, a frame with none is no sign of change: the old spread widens the box.
    const float4 deviation = sqrt(max(fresh.square - fresh.mean * fresh.mean, 0.0f));
    const float rarity = 0.15f * sqrt(old.spread * old.spread - 1.0f);
    const float4 margin = 0.75f * deviation + 0.5f * abs(fresh.mean - around.light) + old.light * rarity;
    const float4 clipped =
        clamp(old.light, min(fresh.mean, around.light) - margin, max(fresh.mean, around.light) + margin);

    const float lobe_pixels = roughness * roughness * args.frame->focal_pixels;
    const float frames = min(old.frames + 1.0f, clamp(2.0f + 2.0f * lobe_pixels, 4.0f, 24.0f));
    const float4 light = lerp(clipped, fresh.mean, 1.0f / frames);
    const float old_root = brightness(clipped.xyz) * old.spread;
    const float new_root = brightness(sqrt(float3(fresh.square.xyz)));
    const float root = sqrt(lerp(old_root * old_root, new_root * new_root, 1.0f / frames));
    return {light, max(root / (brightness(light.xyz) + 1e-20f), 1.0f), frames};
}

/// A group for each tile.
SL_COMPUTE(64, 1, 1) inline void resolve_light(const ResolveArgs& args) {
    const Frame frame = args.frame;
    const uint tile = args.tiles.item_of_group();
    if (tile == kNoItem) return;
    const uint2 pixel = unpack_place(tile) + unzip(local_index());
    if (!is_inside(int2(pixel), frame->size)) return;
    if (local_index() == 0u) args.stamps[tile_of(frame->size, pixel)] = frame->number + 1u;
    const Sample centre = args.samples[index_in(frame->size, pixel)];
    Memory memory{0u, centre.shape, {kUntraced}};
    if (centre.details.is_traced()) {
        const Gathered gathered = gather(args, pixel, centre);
        const float dither = to_unit(scramble(frame->number + 3u, int2(pixel)));
        memory = {pack_colour(gathered.light.xyz, dither), centre.shape,
                  Details::of(centre.details.bits & 0xffu, gathered, dither)};
    }
    args.memories[index_in(frame->size, pixel)] = memory;
}

}  // namespace sprawl::render::ssr
