// What a batch holds, for the batcher and the shader alike. Places are in pixels from the viewport's corner.
#pragma once

#include <sprawl/ui/affine.h>

namespace sprawl::ui::detail {

constexpr uint kTileSide = 16;
/// How deeply faded groups and masks can nest.
constexpr uint kMaxLayers = 24;

struct Edge {
    float2 from, to;
};

/// The area of the pixel at `corner` that lies to the right of the edge: positive if that runs down. Its sum over a
/// closed mesh is the winding number, averaged over the pixel.
inline float area_beside(Edge edge, float2 corner) {
    const float2 from = edge.from - corner, step = edge.to - edge.from;
    const float2 rows = saturate(float2(from.y, edge.to.y - corner.y));
    if (rows.x == rows.y) return 0.0f;
    const float2 columns = from.x + (rows - from.y) / step.y * step.x;
    const float left = min_lane(columns), right = max_lane(columns);
    const float2 inside = saturate(float2(left, right));
    const float mean = 1.0f - 0.5f * (inside.x + inside.y);
    if (right - left < 1e-4f) return (rows.y - rows.x) * mean;
    return (rows.y - rows.x) * (min(right, 0.0f) - min(left, 0.0f) + (inside.y - inside.x) * mean) / (right - left);
}

enum class Op : uint {
    fill_non_zero,
    fill_even_odd,
    glyph,
    push,
    clear,
    // These end a layer, in the order of Blend.
    pop_over,
    pop_keep_inside,
    pop_keep_outside,
    pop_keep_either,
};

enum class Source : uint { colour, linear, radial, bitmap };

struct Draw {
    Op op = Op::push;
    Source source = Source::colour;
    float4 colour{};  ///< With its alpha multiplied in. It scales any other source, and a layer.
    /// From a pixel to a bitmap's pixels, or to where a gradient runs from the origin to x = 1.
    Affine to_source{};
    float2 focus{};
    uint first = 0;  ///< The word where a gradient's stops start, or a bitmap's index.
    uint2 size{};    ///< Of the bitmap; or, in x, the number of stops.
};

/// A draw's part in one tile.
struct Item {
    uint draw;
    uint first;  ///< Edge. Of a glyph, the word that holds its width and height, which a byte for each pixel follows.
    uint count;  ///< Of edges. Of a glyph, its left column, as an int.
    uint rows;   ///< The word where each row's winding from the edges further left starts. Of a glyph, its top row.
};

struct Tile {
    uint place;  ///< Its column, and its row shifted up by 16 bits.
    uint first_item;
    uint item_count;
};

}  // namespace sprawl::ui::detail
