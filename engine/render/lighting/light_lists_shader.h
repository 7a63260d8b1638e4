// Which lights reach each 16 x 16 tile of the screen. Visible lights first set their bit in the 64 x 64 bins that they
// touch; each tile then walks its bin's bits. That lists lights in slot order however the threads ran.
#pragma once

#include <sprawl/render/geometry/culling.h>

namespace sprawl::render {

constexpr uint kLightTileLevel = 2;
constexpr uint kLightTileShift = kFirstCellShift + kLightTileLevel;
constexpr uint kLightBinShift = 6;
/// A tile's words: its count, then that many light slots.
constexpr uint kLightTileWords = 128;

inline uint2 cells_over(uint2 screen, uint shift) { return (screen + ((1u << shift) - 1u)) >> shift; }

inline uint cell_index(uint2 screen, uint shift, uint2 pixel) {
    return (pixel.y >> shift) * cells_over(screen, shift).x + (pixel.x >> shift);
}

/// A light in view, ready to shade with.
struct VisibleLight {
    float3 position;
    float range;
    float3 intensity;  ///< Pre-exposed.
    float radius;
    float3 direction;
    float cone_scale;  ///< The cone's strength is the cosine times this, plus the offset.
    float cone_offset;
    float3 bounds_centre;
    float bounds_radius;
};

/// For each bin, a summary with one bit for each word of its mask, then the mask with one bit for each light slot.
struct LightBins {
    Ptr<uint> words;
    uint summary_words;

    Ptr<uint> summary(uint bin) const { return words + bin * summary_words * 33u; }
    Ptr<uint> mask(uint bin) const { return summary(bin) + summary_words; }
};

inline VisibleLight make_visible(FramePtr frame, Ptr<const LightData> data) {
    const format::Light light = data->light;
    const float3 position = offset_between(frame->camera.eye, data->position);
    const float switched_on = (light.flags & format::kLightOnlyAtNight) != 0u ? frame->daylight.night : 1.0f;
    // A light fades out before its whole reach is a few pixels, where its list would cost more than it shows.
    const float fade = smoothstep(1.5f, 3.0f, light.range / (length(position) * frame->camera.view.texel + 1e-6f));
    const float cone_scale = 1.0f / max(light.cos_inner - light.cos_outer, 1e-3f);
    // The smallest sphere round a wide cone is centred on its rim; round a narrow one, it passes through the tip.
    const float cos_outer = saturate(light.cos_outer);
    const bool is_narrow = cos_outer > 0.7071f;
    const float ahead = is_narrow ? 0.5f / cos_outer : cos_outer;
    return {.position = position,
            .range = light.range,
            .intensity = light.intensity * (frame->daylight.exposure * switched_on * fade),
            .radius = light.radius,
            .direction = light.direction,
            .cone_scale = cone_scale,
            .cone_offset = -light.cos_outer * cone_scale,
            .bounds_centre = position + light.direction * (ahead * light.range),
            .bounds_radius = light.range * (is_narrow ? ahead : sqrt(1.0f - cos_outer * cos_outer))};
}

struct BinLightsArgs {
    FramePtr frame;
    Ptr<const DepthRange> pyramid;
    Ptr<VisibleLight> visible;
    LightBins bins;
};

SL_COMPUTE(64, 1, 1) inline void bin_lights(const BinLightsArgs& args) {
    const uint slot = thread_id().x;
    if (slot >= args.frame->scene.light_slots || args.frame->scene.lights[slot].light.range <= 0.0f) return;
    const VisibleLight light = make_visible(args.frame, args.frame->scene.lights + slot);
    if (max_lane(light.intensity) <= 0.0f) return;
    const View view = args.frame->camera.view;
    const Placement unturned{float3x3::identity(), light.bounds_centre};
    const ScreenRect rect = screen_rect_in(view, unturned, float3(0.0f), float3(light.bounds_radius));
    if (is_hidden(args.pyramid, view.size, rect)) return;

    args.visible[slot] = light;
    const uint2 low = uint2(rect.low) >> kLightBinShift;
    const uint2 high = uint2(rect.high) >> kLightBinShift;
    const uint across = cells_over(view.size, kLightBinShift).x;
    for (uint y = low.y; y <= high.y; ++y) {
        for (uint x = low.x; x <= high.x; ++x) {
            atomic_or(args.bins.mask(y * across + x)[slot / 32u], 1u << (slot % 32u));
            atomic_or(args.bins.summary(y * across + x)[slot / 1024u], 1u << (slot / 32u % 32u));
        }
    }
}

/// The part of a tile's cone of rays that holds its surfaces.
struct TileVolume {
    float3 axis;   ///< The ray through its middle, to a depth of 1 m.
    float spread;  ///< The radius at that depth.
    float nearest;
    float farthest;

    bool touches(float3 centre, float radius) const {
        const float depth = clamp(dot(centre, axis) / dot(axis, axis), nearest, farthest);
        const float reach = radius + spread * min(depth + radius, farthest);
        const float3 apart = centre - axis * depth;
        return dot(apart, apart) <= reach * reach;
    }
};

struct ListLightsArgs {
    FramePtr frame;
    Ptr<const DepthRange> pyramid;
    Ptr<const VisibleLight> visible;
    LightBins bins;
    Ptr<uint> lists;
};

SL_COMPUTE(4, 8, 1) inline void list_tile_lights(const ListLightsArgs& args) {
    const uint2 screen = args.frame->camera.view.size;
    if (!is_inside(this_pixel(), cells_over(screen, kLightTileShift))) return;
    const uint2 tile = thread_id().xy;
    const uint2 corner = tile << kLightTileShift;
    const Ptr<uint> list = args.lists + cell_index(screen, kLightTileShift, corner) * kLightTileWords;
    const DepthRange depths = args.pyramid[pyramid_layout(screen).index(kLightTileLevel, tile)];
    constexpr uint kHalfTile = 1u << (kLightTileShift - 1u);
    const TileVolume volume{ray_through(args.frame, int2(corner + kHalfTile)),
                            1.4143f * float(kHalfTile) * args.frame->camera.view.texel,
                            to_metres_deep(args.frame, max(depths.nearest, 1e-12f)),
                            to_metres_deep(args.frame, max(depths.farthest, 1e-12f))};

    const uint bin = cell_index(screen, kLightBinShift, corner);
    const uint summary_words = depths.nearest == 0.0f ? 0u : (args.frame->scene.light_slots + 1023u) / 1024u;
    uint count = 0;
    for (uint group = 0; group < summary_words; ++group) {
        for (uint words = args.bins.summary(bin)[group]; words != 0u; words &= words - 1u) {
            const uint word = group * 32u + first_bit_low(words);
            for (uint slots = args.bins.mask(bin)[word]; slots != 0u; slots &= slots - 1u) {
                const uint slot = word * 32u + first_bit_low(slots);
                if (count + 1u < kLightTileWords &&
                    volume.touches(args.visible[slot].bounds_centre, args.visible[slot].bounds_radius)) {
                    ++count;
                    list[count] = slot;
                }
            }
        }
    }
    list[0] = count;
}

}  // namespace sprawl::render
