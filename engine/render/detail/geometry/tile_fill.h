// Fills a triangle, one tile's column at a time, or lists its tiles for many threads to fill.
#pragma once

#include <sprawl/render/detail/common/cutout.h>
#include <sprawl/render/detail/geometry/raster_targets.h>
#include <sprawl/render/detail/geometry/triangle_setup.h>
#include <sprawl/render/detail/geometry/work_list.h>

namespace sprawl::render {

constexpr uint kTilesARasterGroup = kRasterGroupSize / uint(kTileWidth);
constexpr uint kNoTriangle = ~0u;

struct alignas(16) ScreenTriangle {
    SnappedTriangle snapped;
    float3 depth_plane;  ///< About `snapped.low`, as are a cutout's planes.
    float farthest;
    float nearest;
    uint payload;
    uint first_pixel;
    uint width;
    Dither dither;
    uint has_cutout;
};

/// What the alpha test needs. In a list it takes the place of the triangle after its own.
struct Cutout {
    float3 u_plane;
    float3 v_plane;
    float3 alpha_plane;
    float3 one_plane;
    uint material;
};
static_assert(sizeof(Cutout) <= sizeof(ScreenTriangle));

struct Tile {
    uint triangle;  ///< May be kNoTriangle.
    uint place;     ///< Its column in the low half and its row in the high, counted from the triangle's corner.
};

/// By how long one thread would take to fill a triangle.
constexpr uint kOneTile = 0, kFewTiles = 1, kVast = 2, kSizeClasses = 3;

/// A triangle that finds no room is filled by its own thread, which for a vast one takes many frames' time. So each
/// class has a part of the list, and of the tiles a quarter is kept for the vast: lesser ones cannot crowd them out.
struct LargeTriangleCounts {
    WorkCount tiles;
    uint used[kSizeClasses] = {};
    uint starts[kSizeClasses + 1] = {};
};

struct LargeTriangles {
    Ptr<LargeTriangleCounts> counts;
    Ptr<ScreenTriangle> triangles;
    Ptr<Tile> tiles;
};

inline int2 tile_counts(const SnappedTriangle& snapped) {
    return int2((uint2(snapped.high - snapped.low) / uint2(uint(kTileWidth), uint(kTileHeight))) + 1u);
}

/// Widens `heights` by the part of an edge that lies between two values of x.
inline void add_edge_heights(float2 from, float2 to, float2 slab, float2& heights) {
    const float2 ends = clamp(float2(from.x, to.x), slab.x, slab.y);
    if (ends.x == ends.y) return;
    const float2 ys = from.y + (ends - from.x) * ((to.y - from.y) / (to.x - from.x));
    heights = float2(min(heights.x, min_lane(ys)), max(heights.y, max_lane(ys)));
}

/// The rows, in one column of tiles, that the triangle may touch. Most tiles round a slanting sliver are empty.
inline Span touched_tiles(const SnappedTriangle& snapped, int column) {
    constexpr float kPixel = 1.0f / float(1 << kSubPixelBits);
    const int2 origin = snapped.low << kSubPixelBits;
    const float2 a = float2(snapped.a - origin) * kPixel;
    const float2 b = float2(snapped.b - origin) * kPixel;
    const float2 c = float2(snapped.c - origin) * kPixel;
    const float2 slab = float2(float(column * kTileWidth)) + float2(-0.5f, float(kTileWidth) - 0.5f);
    float2 heights = float2(1e6f, -1e6f);
    add_edge_heights(a, b, slab, heights);
    add_edge_heights(b, c, slab, heights);
    add_edge_heights(c, a, slab, heights);
    const int2 rows = int2(floor((heights + float2(-0.5f, 0.5f)) / float(kTileHeight)));
    return {max(rows.x, 0), min(rows.y, tile_counts(snapped).y - 1)};
}

inline uint size_class(uint tile_count) {
    constexpr uint kMostOfFewTiles = 8;
    return tile_count > kMostOfFewTiles ? kVast : tile_count > 1u ? kFewTiles : kOneTile;
}

/// The first of `places` in the part for a class, or kNoTriangle. Lanes that call together must name one part.
inline uint claim_places(Ptr<LargeTriangleCounts> counts, uint part, uint places) {
    const uint start = counts->starts[part];
    const uint index = start + claim(counts.at_byte<uint>(sizeof(WorkCount)) + part, places);
    return index + places <= counts->starts[part + 1u] ? index : kNoTriangle;
}

/// Leaves a triangle to the second dispatch. False if the lists are full.
inline bool defer(const LargeTriangles& large, const ScreenTriangle& triangle, const Cutout& cutout) {
    const int2 across = tile_counts(triangle.snapped);
    uint tile_count = 0;
    for (int column = 0; column < across.x; ++column) {
        const Span rows = touched_tiles(triangle.snapped, column);
        tile_count += uint(max(rows.last - rows.first + 1, 0));
    }
    if (tile_count == 0u) return true;
    const uint capacity = large.counts->tiles.capacity;
    const uint size = size_class(tile_count);
    if (size != kVast && large.counts->tiles.count > capacity / 4u * 3u) return false;
    const uint places = 1u + triangle.has_cutout;
    uint index = kNoTriangle;
    if (size == kVast) index = claim_places(large.counts, kVast, places);
    if (index == kNoTriangle && size != kOneTile) index = claim_places(large.counts, kFewTiles, places);
    if (index == kNoTriangle) index = claim_places(large.counts, kOneTile, places);
    if (index == kNoTriangle) return false;
    large.triangles[index] = triangle;
    if (triangle.has_cutout != 0u) *(large.triangles + (index + 1u)).at_byte<Cutout>(0u) = cutout;

    uint next = reserve(large.counts.at_byte<WorkCount>(0u), tile_count, kTilesARasterGroup);
    const bool fits = next + tile_count <= capacity;
    for (int column = 0; column < across.x; ++column) {
        const Span rows = touched_tiles(triangle.snapped, column);
        for (int row = rows.first; row <= rows.last && next < capacity; ++row) {
            large.tiles[next++] = Tile{fits ? index : kNoTriangle, uint(column) | (uint(row) << 16)};
        }
    }
    return fits;
}

/// Fills the columns from `first_column` up to `end_column` of one of a triangle's tiles.
template <class Target>
void fill_tile(FramePtr frame, const Target& target, const ScreenTriangle& triangle, const Cutout& cutout, int2 tile,
               int first_column, int end_column) {
    const SnappedTriangle snapped = triangle.snapped;
    const int2 from_low = tile * int2(kTileWidth, kTileHeight);
    const int2 origin = snapped.low + from_low;
    const TileEdge ab = make_tile_edge(snapped.a, snapped.b, origin);
    const TileEdge bc = make_tile_edge(snapped.b, snapped.c, origin);
    const TileEdge ca = make_tile_edge(snapped.c, snapped.a, origin);

    for (int column = first_column; column < min(end_column, snapped.high.x - origin.x + 1); ++column) {
        Span span{0, min(kTileHeight - 1, snapped.high.y - origin.y)};
        ab.narrow(column, span);
        bc.narrow(column, span);
        ca.narrow(column, span);
        for (int row = span.first; row <= span.last; ++row) {
            const int2 pixel = origin + int2(column, row);
            if (triangle.dither.bits != 0u && !triangle.dither.draws(pixel, frame->number)) continue;
            const float3 place = float3(float2(from_low + int2(column, row)), 1.0f);
            const Fragment fragment{pixel, triangle.first_pixel + uint(pixel.y) * triangle.width + uint(pixel.x),
                                    clamp(dot(triangle.depth_plane, place), triangle.farthest, triangle.nearest),
                                    triangle.payload};
            if (triangle.has_cutout != 0u) {
                if (target.hides(fragment)) continue;
                const float3 values =
                    float3(dot(cutout.u_plane, place), dot(cutout.v_plane, place), dot(cutout.alpha_plane, place)) /
                    dot(cutout.one_plane, place);
                if (is_cut_out(frame, cutout.material, float2(values.x, values.y), values.z)) continue;
            }
            target.write(fragment);
        }
    }
}

}  // namespace sprawl::render
