// Finds the floor of each part of the cascades: the depth below which no caster can change a pixel in view.
#pragma once

#include <sprawl/render/detail/shadows/cascades_shader.h>

namespace sprawl::render {

constexpr uint kReceiverTileShift = 4;

/// The depths of the points in view that fall in one tile of a cascade. Both rise, from 0 where there are none.
struct Receivers {
    uint nearest;
    uint inverted_farthest;
};

struct MarkReceiversArgs {
    FramePtr frame;
    Ptr<Receivers> tiles;
    Texture2D<float> depth;
};

constexpr uint kNoReceiver = ~0u;

/// Every thread of the wave calls this, and one writes for all that share a tile.
inline void mark_receiver(Ptr<Receivers> tiles, uint tile, uint depth) {
    for (uint next = wave_min(tile); next != kNoReceiver; next = wave_min(tile)) {
        const uint nearest = wave_max(tile == next ? depth : 0u);
        const uint inverted_farthest = wave_max(tile == next ? ~depth : 0u);
        if (wave_prefix_sum(1u) == 0u) {
            atomic_max(tiles[next].nearest, nearest);
            atomic_max(tiles[next].inverted_farthest, inverted_farthest);
        }
        if (tile == next) tile = kNoReceiver;
    }
}

SL_COMPUTE(8, 8, 1) inline void mark_receivers(const MarkReceiversArgs& args) {
    const FramePtr frame = args.frame;
    const int2 pixel = this_pixel();
    const float depth = is_inside(pixel, frame->camera.view.size) ? args.depth.load(pixel) : 0.0f;
    bool is_placed = depth == 0.0f;
    const float4 position = float4(position_at(frame, pixel, is_placed ? 1.0f : depth), 1.0f);
    const uint side = frame->shadows.cascades[0].size.x;
    const uint across = side >> kReceiverTileShift;
    const float margin = 2.0f * float(kLookupReach) / float(side);
    for (uint cascade = 0; cascade < frame->shadows.cascade_count && !wave_all(is_placed); ++cascade) {
        const float4 clip = frame->shadows.cascades[cascade].to_clip * position;
        const float edge = max(abs(clip.x), abs(clip.y));
        const uint2 tile = min(uint2(saturate(float2(clip.x, clip.y) * 0.5f + 0.5f) * float(across)), across - 1u);
        const bool is_here = !is_placed && edge <= kCascadeSeamEnd + margin;
        mark_receiver(args.tiles, is_here ? (cascade * across + tile.y) * across + tile.x : kNoReceiver,
                      asuint(saturate(clip.z)));
        is_placed = is_placed || edge < kCascadeSeamStart - margin;
    }
}

struct FindFloorsArgs {
    FramePtr frame;
    Ptr<const Receivers> tiles;
    Ptr<const uint> depths;
    Ptr<DepthRange> floors;
};

/// Makes the first level of a depth pyramid.
SL_COMPUTE(8, 8, 1) inline void find_floors(const FindFloorsArgs& args) {
    constexpr int kCellSide = 1 << kFirstCellShift;
    const FramePtr frame = args.frame;
    const uint2 size = cascade_stack_size(frame->shadows.cascades[0], frame->shadows.cascade_count);
    const int2 first = this_pixel() * kCellSide;
    const uint2 low = uint2(max(first - kLookupReach, 0)) >> kReceiverTileShift;
    const uint2 high = min(uint2(first + (kCellSide - 1 + kLookupReach)), size - 1u) >> kReceiverTileShift;
    uint2 seen = uint2(0u);
    for (uint y = low.y; y <= high.y; ++y) {
        for (uint x = low.x; x <= high.x; ++x) {
            const Receivers tile = args.tiles[y * (size.x >> kReceiverTileShift) + x];
            seen = max(seen, uint2(tile.nearest, tile.inverted_farthest));
        }
    }

    float lowest = kInFrontOfAll;
    if (seen.y != 0u) {
        uint drawn = ~0u;
        for (int y = first.y; y < first.y + kCellSide; ++y) {
            for (int x = first.x; x < first.x + kCellSide; ++x)
                drawn = min(drawn, args.depths[uint(y) * size.x + uint(x)]);
        }
        const float texel = frame->shadows.cascades[uint(first.y) / size.x].texel;
        const float margin = float(kLookupReach) * texel * frame->shadows.depth_a_metre;
        const bool is_all_shaded = asfloat(drawn) > asfloat(seen.x) + margin;
        if (!is_all_shaded) lowest = max(asfloat(drawn), asfloat(~seen.y) - margin);
    }
    args.floors[pyramid_layout(size).index(0u, uint2(this_pixel()))] = DepthRange{lowest, lowest};
}

}  // namespace sprawl::render
