// Draws a batch: one group for each tile that has anything in it, and one invocation for each pixel.
#pragma once

#include <sprawl/shader/language.h>
#include <sprawl/ui/detail/tile_format.h>

namespace sprawl::ui::detail {

/// Tiles are dispatched in rows of this many, since there may be more than one axis allows.
constexpr uint kTilesInARow = 1024;

struct TileArgs {
    Ptr<const Tile> tiles;
    Ptr<const Item> items;
    Ptr<const Draw> draws;
    Ptr<const Edge> edges;
    Ptr<const uint> words;
    Ptr<const Ptr<const uint>> bitmaps;
    RWTexture2D<float4> target;
    uint is_linear;
    uint tile_count;
    int2 corner;
    int2 size;  ///< Of the viewport.
    int2 target_size;
};

inline float fill_coverage(const TileArgs& args, Item item, Op op, int2 pixel) {
    float winding = asfloat(args.words[item.rows + uint(pixel.y) % kTileSide]);
    for (uint edge = 0; edge < item.count; ++edge) winding += area_beside(args.edges[item.first + edge], float2(pixel));
    return op == Op::fill_even_odd ? abs(winding - 2.0f * round(0.5f * winding)) : min(abs(winding), 1.0f);
}

inline float glyph_coverage(const TileArgs& args, Item item, int2 pixel) {
    const uint sides = args.words[item.first];
    const uint2 place = uint2(pixel) - uint2(item.count, item.rows);
    if (place.x >= (sides & 0xffffu) || place.y >= sides >> 16u) return 0.0f;
    const uint byte = place.y * (sides & 0xffffu) + place.x;
    return float((args.words[item.first + 1u + byte / 4u] >> (byte % 4u * 8u)) & 255u) / 255.0f;
}

/// Each stop is its place and then four channels.
inline float4 gradient_at(Ptr<const uint> stops, uint count, float share) {
    float4 colour = float4(0.0f);
    float last = 0.0f;
    for (uint index = 0; index < count; ++index) {
        const Ptr<const uint> stop = stops + 5u * index;
        const float place = asfloat(stop[0]);
        const float4 next = float4(asfloat(stop[1]), asfloat(stop[2]), asfloat(stop[3]), asfloat(stop[4]));
        colour = index > 0u && share < place ? lerp(colour, next, (share - last) / (place - last)) : next;
        if (share < place) break;
        last = place;
    }
    return float4(colour.xyz * colour.w, colour.w);
}

/// How far `point` is along the ray from the focus to the unit circle.
inline float radial_share(float2 point, float2 focus) {
    const float2 ray = point - focus;
    const float along = dot(ray, focus), room = 1.0f - dot(focus, focus);
    return (along + sqrt(along * along + room * dot(ray, ray))) / room;
}

inline float4 texel_of(Ptr<const uint> pixels, uint2 size, float2 place) {
    const uint2 texel = uint2(clamp(place, float2(0.0f), float2(size) - 1.0f));
    return unpack_unorm4x8(pixels[texel.y * size.x + texel.x]);
}

/// Bilinear, with up to four by four taps where the bitmap is drawn smaller than it is.
inline float4 bitmap_at(Ptr<const uint> pixels, uint2 size, Affine to_bitmap, float2 corner) {
    const uint2 taps = uint2(clamp(round(float2(length(to_bitmap.x), length(to_bitmap.y))), 1.0f, 4.0f));
    float4 sum = float4(0.0f);
    for (uint tap = 0; tap < taps.x * taps.y; ++tap) {
        const float2 place =
            to_bitmap.apply(corner + (float2(uint2(tap % taps.x, tap / taps.x)) + 0.5f) / float2(taps)) - 0.5f;
        const float2 low = floor(place), share = place - low;
        sum += lerp(lerp(texel_of(pixels, size, low), texel_of(pixels, size, low + float2(1.0f, 0.0f)), share.x),
                    lerp(texel_of(pixels, size, low + float2(0.0f, 1.0f)), texel_of(pixels, size, low + 1.0f), share.x),
                    share.y);
    }
    return sum / float(taps.x * taps.y);
}

inline float4 paint_at(const TileArgs& args, Ptr<const Draw> draw, int2 pixel) {
    const Source source = draw->source;
    if (source == Source::colour) return draw->colour;
    const Affine to_source = draw->to_source;
    if (source == Source::bitmap)
        return draw->colour * bitmap_at(args.bitmaps[draw->first], draw->size, to_source, float2(pixel));
    const float2 point = to_source.apply(float2(pixel) + 0.5f);
    const float share = source == Source::linear ? point.x : radial_share(point, draw->focus);
    return draw->colour * gradient_at(args.words + draw->first, draw->size.x, share);
}

inline float4 blend_layer(Op op, float4 layer, float4 below) {
    if (op == Op::pop_keep_inside) return below * layer.w;
    const float4 uncovered = below * (1.0f - layer.w);
    if (op == Op::pop_keep_outside) return uncovered;
    return uncovered + layer * (op == Op::pop_keep_either ? 1.0f - below.w : 1.0f);
}

SL_COMPUTE(kTileSide, kTileSide, 1) inline void draw_tiles(const TileArgs& args) {
    const uint index = group_id().y * kTilesInARow + group_id().x;
    if (index >= args.tile_count) return;
    const Tile tile = args.tiles[index];
    const int2 pixel = int2(uint2(tile.place & 0xffffu, tile.place >> 16u) * kTileSide + uint2(local_id().xy));
    const int2 texel = pixel + args.corner;
    if (min_lane(min(texel, min(args.size - pixel, args.target_size - texel) - 1)) < 0) return;

    float4 colour = float4(0.0f);
    uint2 layers[kMaxLayers];
    uint depth = 0;
    for (uint number = 0; number < tile.item_count; ++number) {
        const Item item = args.items[tile.first_item + number];
        const Ptr<const Draw> draw = args.draws + item.draw;
        const Op op = draw->op;
        if (op <= Op::glyph) {
            const float coverage =
                op == Op::glyph ? glyph_coverage(args, item, pixel) : fill_coverage(args, item, op, pixel);
            if (coverage > 0.0f) colour = blend_layer(Op::pop_over, paint_at(args, draw, pixel) * coverage, colour);
        } else if (op <= Op::clear) {
            if (op == Op::push) layers[depth++] = uint2(pack_unorm2x16(colour.xy), pack_unorm2x16(colour.zw));
            colour = float4(0.0f);
        } else {
            const uint2 below = layers[--depth];
            colour =
                blend_layer(op, colour * draw->colour, float4(unpack_unorm2x16(below.x), unpack_unorm2x16(below.y)));
        }
    }
    if (colour.w <= 0.0f) return;
    constexpr float kGamma = 2.2f;
    if (args.is_linear != 0u) colour.xyz = pow(max(colour.xyz / colour.w, 1e-6f), kGamma) * colour.w;
    args.target.store(texel, blend_layer(Op::pop_over, colour, args.target.load(texel)));
}

}  // namespace sprawl::ui::detail
