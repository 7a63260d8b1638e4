// The rasteriser. One thread sets up each triangle and fills it if it is small. A larger one is cut into tiles, and a
// second dispatch gives each column of each tile a thread. Pixels are written by an atomic maximum of their depth.
#pragma once

#include <sprawl/render/geometry/triangle_setup.h>
#include <sprawl/render/geometry/visible_triangle.h>
#include <sprawl/render/geometry/work_list.h>
#include <sprawl/render/materials/cutout.h>

namespace sprawl::render {

constexpr uint kMaxLargeTriangles = 1u << 18;
constexpr uint kMaxLargeCutouts = 1u << 16;
constexpr uint kMaxTiles = 1u << 20;
constexpr uint kTilesARasterGroup = kRasterGroupSize / uint(kTileWidth);
constexpr int kSmallTrianglePixels = 128;
constexpr uint kNone = ~0u;

struct alignas(16) ScreenTriangle {
    SnappedTriangle snapped;
    float3 depth_plane;  ///< About `snapped.low`, as are a cutout's planes.
    float farthest;
    float nearest;
    uint payload;
    uint cutout;  ///< Index of its Cutout if it is large, 0 if it is small, and kNone if it is opaque.
};

/// What the alpha test needs.
struct Cutout {
    float3 u_plane;
    float3 v_plane;
    float3 one_plane;
    uint material;
};

struct Tile {
    uint triangle;  ///< May be kNone.
    uint index;
};

struct LargeTriangleCounts {
    WorkCount tiles;
    uint triangles = 0;
    uint cutouts = 0;
};

struct LargeTriangles {
    Ptr<LargeTriangleCounts> counts;
    Ptr<ScreenTriangle> triangles;
    Ptr<Cutout> cutouts;
    Ptr<Tile> tiles;
};

/// The camera's target: depth above a cluster's number and a triangle's index.
struct VisibilityTarget {
    using Pixel = uint64;
    static View view(FramePtr frame, uint) { return frame->camera.view; }
    static uint payload(FramePtr, uint tag, uint triangle) { return (tag << kTriangleBits) | triangle; }
    static uint width(FramePtr frame) { return frame->camera.view.size.x; }
    static uint first_pixel(uint) { return 0u; }
    static uint64 pixel(float depth, uint payload) { return (uint64(asuint(depth)) << 32) | uint64(payload); }
};

/// The cascades, one after another: depth alone. The payload says where the cascade starts.
struct ShadowTarget {
    using Pixel = uint;
    static View view(FramePtr frame, uint tag) { return frame->shadows.cascades[tag]; }
    static uint payload(FramePtr frame, uint tag, uint) { return frame->shadows.cascades[tag].first_pixel; }
    static uint width(FramePtr frame) { return frame->shadows.cascades[0].size.x; }
    static uint first_pixel(uint payload) { return payload; }
    static uint pixel(float depth, uint) { return asuint(depth); }
};

template <class Target>
struct RasterArgs {
    FramePtr frame;
    ClusterList clusters;
    LargeTriangles large;
    Ptr<typename Target::Pixel> pixels;
};

inline int2 tile_counts(const SnappedTriangle& snapped) {
    return int2((uint2(snapped.high - snapped.low) / uint2(uint(kTileWidth), uint(kTileHeight))) + 1u);
}

/// Fills the columns from `first_column` up to `end_column` of one of a triangle's tiles.
template <class Target>
void fill_tile(const RasterArgs<Target>& args, const ScreenTriangle& triangle, const Cutout& cutout, uint tile,
               int first_column, int end_column) {
    const SnappedTriangle snapped = triangle.snapped;
    const uint across = uint(tile_counts(snapped).x);
    const int2 from_low = int2(int(tile % across) * kTileWidth, int(tile / across) * kTileHeight);
    const int2 origin = snapped.low + from_low;
    const TileEdge ab = make_tile_edge(snapped.a, snapped.b, origin);
    const TileEdge bc = make_tile_edge(snapped.b, snapped.c, origin);
    const TileEdge ca = make_tile_edge(snapped.c, snapped.a, origin);
    const uint width = Target::width(args.frame);
    const uint tile_start = Target::first_pixel(triangle.payload) + uint(origin.y) * width + uint(origin.x);

    for (int column = first_column; column < min(end_column, snapped.high.x - origin.x + 1); ++column) {
        Span span{0, min(kTileHeight - 1, snapped.high.y - origin.y)};
        ab.narrow(column, span);
        bc.narrow(column, span);
        ca.narrow(column, span);
        for (int row = span.first; row <= span.last; ++row) {
            const float3 place = float3(float2(from_low + int2(column, row)), 1.0f);
            const float depth = clamp(dot(triangle.depth_plane, place), triangle.farthest, triangle.nearest);
            const auto pixel = Target::pixel(depth, triangle.payload);
            const uint index = tile_start + uint(row) * width + uint(column);
            if (triangle.cutout != kNone) {
                if (args.pixels[index] >= pixel) continue;
                const float2 uv = float2(dot(cutout.u_plane, place), dot(cutout.v_plane, place));
                if (is_cut_out(args.frame, cutout.material, uv / dot(cutout.one_plane, place))) continue;
            }
            atomic_max(args.pixels[index], pixel);
        }
    }
}

/// Leaves a triangle to the second dispatch. False if the lists are full.
inline bool defer(const LargeTriangles& large, ScreenTriangle triangle, const Cutout& cutout, uint tile_count) {
    const Ptr<uint> counters = large.counts.at_byte<uint>(sizeof(WorkCount));
    if (triangle.cutout != kNone) {
        triangle.cutout = claim(counters + 1, 1u);
        if (triangle.cutout >= kMaxLargeCutouts) return false;
        large.cutouts[triangle.cutout] = cutout;
    }
    const uint index = claim(counters, 1u);
    if (index >= kMaxLargeTriangles) return false;
    large.triangles[index] = triangle;
    const uint first = reserve(large.counts.at_byte<WorkCount>(0u), tile_count, kTilesARasterGroup);
    const bool fits = first + tile_count <= kMaxTiles;
    for (uint tile = 0; tile < tile_count && first + tile < kMaxTiles; ++tile) {
        large.tiles[first + tile] = Tile{fits ? index : kNone, tile};
    }
    return fits;
}

/// A triangle of a mesh, on its way to the screen.
struct SourceTriangle {
    ClipTriangle clip;
    Ptr<const format::VertexAttributes> attributes;  ///< Null unless it is alpha-tested.
    TriangleRef ref;
    Facing facing;
    uint payload;
};

/// Draws `part`: the whole of the source, or a piece that clipping left.
template <class Target>
void draw_part(const RasterArgs<Target>& args, uint2 screen, const SourceTriangle& source, const ClipTriangle& part) {
    ScreenTriangle triangle{};
    if (!snap_triangle(part, screen, source.facing, triangle.snapped)) return;
    const ClipTriangle clip = source.clip;
    const Interpolator interpolator = make_interpolator(clip, screen, triangle.snapped.low);
    const float3 depths = float3(part.a.z / part.a.w, part.b.z / part.b.w, part.c.z / part.c.w);
    // Interpolating the difference from one corner keeps the precision of depths that lie close together.
    const float3 differences =
        float3(clip.a.z, clip.b.z, clip.c.z) - float3(clip.a.w, clip.b.w, clip.c.w) * min_lane(depths);
    triangle.depth_plane = interpolator.plane(differences) + float3(0.0f, 0.0f, min_lane(depths));
    triangle.farthest = saturate(min_lane(depths));
    triangle.nearest = saturate(max_lane(depths));
    triangle.payload = source.payload;
    triangle.cutout = source.attributes.is_null() ? kNone : 0u;

    Cutout cutout{};
    if (!source.attributes.is_null()) {
        const float2 a = source.attributes[source.ref.vertices.x].uv;
        const float2 b = source.attributes[source.ref.vertices.y].uv;
        const float2 c = source.attributes[source.ref.vertices.z].uv;
        cutout = Cutout{interpolator.plane(float3(a.x, b.x, c.x)), interpolator.plane(float3(a.y, b.y, c.y)),
                        interpolator.plane(float3(1.0f)), source.ref.material};
    }

    const int2 extent = triangle.snapped.high - triangle.snapped.low + 1;
    const int2 tiles = tile_counts(triangle.snapped);
    const uint tile_count = uint(tiles.x * tiles.y);
    // A column costs about as much to set up as four of its pixels do to fill.
    const bool is_small = extent.x * (extent.y + 4) <= kSmallTrianglePixels;
    if (!is_small && defer(args.large, triangle, cutout, tile_count)) return;
    for (uint tile = 0; tile < tile_count; ++tile) fill_tile(args, triangle, cutout, tile, 0, kTileWidth);
}

template <class Target>
void draw_triangle(const RasterArgs<Target>& args, ClusterRef listed, uint index) {
    const Ptr<const InstanceData> instance = args.frame->scene.instances + listed.instance;
    const Ptr<const format::MeshHeader> mesh = instance->mesh;
    const Ptr<const format::Cluster> cluster = clusters_of(mesh) + listed.cluster;
    if (index >= cluster->triangle_count) return;

    const View view = Target::view(args.frame, listed.tag);
    const Placement placement = placement_of(instance, args.frame->camera.eye);
    const Ptr<const float3> positions = positions_of(mesh);
    SourceTriangle source{};
    source.ref = triangle_of(mesh, cluster, index);
    source.clip = ClipTriangle{view.to_clip * float4(placement.apply(positions[source.ref.vertices.x]), 1.0f),
                               view.to_clip * float4(placement.apply(positions[source.ref.vertices.y]), 1.0f),
                               view.to_clip * float4(placement.apply(positions[source.ref.vertices.z]), 1.0f)};
    source.facing = is_mirrored(instance) ? Facing::back : Facing::front;
    if ((cluster->flags & format::kClusterDoubleSided) != 0u) source.facing = Facing::either;
    if ((cluster->flags & format::kClusterAlphaTested) != 0u) source.attributes = attributes_of(mesh);
    source.payload = Target::payload(args.frame, listed.tag, index);

    ClipTriangle part = source.clip;
    const bool is_clipped =
        needs_clipping(view, part.a) || needs_clipping(view, part.b) || needs_clipping(view, part.c);
    ClipPolygon polygon;
    uint corner_count = 3;
    if (is_clipped) {
        polygon = ClipPolygon{{part.a, part.b, part.c}, 3u};
        clip_polygon(view, polygon);
        corner_count = polygon.count;
    }
    for (uint corner = 2; corner < corner_count; ++corner) {
        if (is_clipped) part = ClipTriangle{polygon.corners[0], polygon.corners[corner - 1u], polygon.corners[corner]};
        draw_part(args, view.size, source, part);
    }
}

template <class Target>
void draw_clusters(const RasterArgs<Target>& args) {
    const uint count = args.clusters.size();
    const uint stride = group_count().x * kClustersARasterGroup;
    for (uint index = thread_id().x / format::kMaxClusterTriangles; index < count; index += stride) {
        const ClusterRef listed = args.clusters.items[index];
        draw_triangle(args, listed, thread_id().x % format::kMaxClusterTriangles);
    }
}

template <class Target>
void draw_tiles(const RasterArgs<Target>& args) {
    const uint count = min(args.large.counts->tiles.count, kMaxTiles);
    const uint stride = group_count().x * kTilesARasterGroup;
    const int column = int(thread_id().x % uint(kTileWidth));
    for (uint index = thread_id().x / uint(kTileWidth); index < count; index += stride) {
        const Tile tile = args.large.tiles[index];
        if (tile.triangle == kNone) continue;
        const ScreenTriangle triangle = args.large.triangles[tile.triangle];
        Cutout cutout{};
        if (triangle.cutout != kNone) cutout = args.large.cutouts[triangle.cutout];
        fill_tile(args, triangle, cutout, tile.index, column, column + 1);
    }
}

SL_COMPUTE(kRasterGroupSize, 1, 1) inline void draw_visible_clusters(const RasterArgs<VisibilityTarget>& args) {
    draw_clusters(args);
}
SL_COMPUTE(kRasterGroupSize, 1, 1) inline void draw_visible_tiles(const RasterArgs<VisibilityTarget>& args) {
    draw_tiles(args);
}
SL_COMPUTE(kRasterGroupSize, 1, 1) inline void draw_shadow_clusters(const RasterArgs<ShadowTarget>& args) {
    draw_clusters(args);
}
SL_COMPUTE(kRasterGroupSize, 1, 1) inline void draw_shadow_tiles(const RasterArgs<ShadowTarget>& args) {
    draw_tiles(args);
}

}  // namespace sprawl::render
