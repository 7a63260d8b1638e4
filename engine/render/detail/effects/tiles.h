// How sprites, decals and lines are binned. One group paints each tile of the picture. It first sets a bit, in group
// memory, for every item that touches the tile; each pixel then walks the bits. So items come in their own order
// however the threads ran, and a tile has no list that could overflow.
#pragma once

#include <sprawl/render/frame_data.h>

namespace sprawl::render {

constexpr uint kPaintTileSide = 32;
constexpr uint kPaintGroupSide = 16;
constexpr uint kMaxPaintedItems = 32u * 32u * 32u;

/// Each level has a bit for each word of the one before.
SL_SHARED uint painted_items[kMaxPaintedItems / 32u];
SL_SHARED uint painted_words[32];
SL_SHARED uint painted_groups;

struct ItemWalk {
    uint groups;
    uint words;
    uint items;
    uint group;
    uint word;
    uint item;

    bool advance() {
        if (items == 0u) {
            if (words == 0u) {
                if (groups == 0u) return false;
                group = first_bit_low(groups);
                groups &= groups - 1u;
                words = painted_words[group];
            }
            word = group * 32u + first_bit_low(words);
            words &= words - 1u;
            items = painted_items[word];
        }
        item = word * 32u + first_bit_low(items);
        items &= items - 1u;
        return true;
    }
};

/// The whole of a kernel that is dispatched over paint_threads(). `Painter` has `size`, `count`,
/// `bool touches(uint item, uint2 tile)` and `void paint(int2 pixel, ItemWalk walk)`.
template <class Painter>
void paint_tile(const Painter& painter) {
    constexpr uint kThreads = kPaintGroupSide * kPaintGroupSide;
    for (uint word = local_index(); word * 32u < painter.count; word += kThreads) painted_items[word] = 0u;
    if (local_index() < 32u) painted_words[local_index()] = 0u;
    if (local_index() == 0u) painted_groups = 0u;
    group_barrier();
    const uint2 tile = group_id().xy;
    for (uint item = local_index(); item < painter.count; item += kThreads) {
        if (!painter.touches(item, tile)) continue;
        atomic_or(painted_items[item / 32u], 1u << (item % 32u));
        atomic_or(painted_words[item / 1024u], 1u << (item / 32u % 32u));
        atomic_or(painted_groups, 1u << (item / 1024u));
    }
    group_barrier();
    const uint groups = painted_groups;
    if (groups == 0u) return;
    for (uint quarter = 0; quarter < 4u; ++quarter) {
        const uint2 corner = tile * kPaintTileSide + uint2(quarter & 1u, quarter >> 1) * kPaintGroupSide;
        const int2 pixel = int2(corner + uint2(local_id().xy));
        if (is_inside(pixel, painter.size)) painter.paint(pixel, ItemWalk{groups, 0u, 0u, 0u, 0u, 0u});
    }
}

inline uint2 paint_threads(uint2 size) { return (size + (kPaintTileSide - 1u)) / kPaintTileSide * kPaintGroupSide; }

inline float depth_under(FramePtr frame, Texture2D<float> depth, int2 pixel, uint2 size) {
    const int2 under = view_pixel(frame, pixel, size);
    // The mip is 0. Given as a constant inside paint_tile(), lavapipe 26 calls a fetch routine that it has not made.
    return depth.load(under, under.x >> 31);
}

}  // namespace sprawl::render
