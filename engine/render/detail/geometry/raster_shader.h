// The rasteriser. One thread sets up each triangle and fills it if it is small. A larger one is cut into tiles, and a
// second dispatch gives each column of each tile a thread.
#pragma once

#include <sprawl/render/detail/geometry/sway.h>
#include <sprawl/render/detail/geometry/tile_fill.h>

namespace sprawl::render {

template <class Target>
struct RasterArgs {
    FramePtr frame;
    ClusterList clusters;
    LargeTriangles large;
    Target target;
};

/// A triangle of a mesh, on its way to the screen.
struct SourceTriangle {
    ClipTriangle clip;
    Ptr<const format::VertexAttributes> attributes;  ///< Null unless it is alpha-tested.
    TriangleRef ref;
    Facing facing;
    uint payload;
    Dither dither;
};

inline Cutout make_cutout(const SourceTriangle& source, const Interpolator& interpolator) {
    const format::VertexAttributes a = source.attributes[source.ref.vertices.x];
    const format::VertexAttributes b = source.attributes[source.ref.vertices.y];
    const format::VertexAttributes c = source.attributes[source.ref.vertices.z];
    return {interpolator.plane(float3(a.uv.x, b.uv.x, c.uv.x)), interpolator.plane(float3(a.uv.y, b.uv.y, c.uv.y)),
            interpolator.plane(float3(uint3(a.colour, b.colour, c.colour) >> 24u) / 255.0f),
            interpolator.plane(float3(1.0f)), source.ref.material};
}

/// Whether one thread fills it sooner than it could hand it on.
inline bool is_small(const ScreenTriangle& triangle) {
    // In the time of one opaque pixel.
    constexpr float kColumnCost = 4.0f;
    constexpr float kCutoutPixelCost = 3.0f;
    constexpr float kMostCost = 96.0f;
    const SnappedTriangle snapped = triangle.snapped;
    const float2 extent = float2(snapped.high - snapped.low + 1);
    const float2 ab = float2(snapped.b - snapped.a);
    const float2 ac = float2(snapped.c - snapped.a);
    const float area = min(abs(ab.x * ac.y - ab.y * ac.x) / float(2 << (2 * kSubPixelBits)), extent.x * extent.y);
    const float cost = extent.x * kColumnCost + area * (triangle.has_cutout != 0u ? kCutoutPixelCost : 1.0f);
    return cost <= kMostCost && extent.y <= float(kTileHeight);
}

/// Draws `part`: the whole of the source, or a piece that clipping left.
template <class Target>
void draw_part(const RasterArgs<Target>& args, const View& view, const SourceTriangle& source,
               const ClipTriangle& part) {
    ScreenTriangle triangle{};
    if (!snap_triangle(part, view.size, source.facing, triangle.snapped)) return;
    const ClipTriangle clip = source.clip;
    const Interpolator interpolator = make_interpolator(clip, view.size, triangle.snapped.low);
    const float3 depths = float3(part.a.z / part.a.w, part.b.z / part.b.w, part.c.z / part.c.w);
    // Interpolating the difference from one corner keeps the precision of depths that lie close together.
    const float3 differences =
        float3(clip.a.z, clip.b.z, clip.c.z) - float3(clip.a.w, clip.b.w, clip.c.w) * min_lane(depths);
    triangle.depth_plane = interpolator.plane(differences) + float3(0.0f, 0.0f, min_lane(depths));
    triangle.farthest = saturate(min_lane(depths));
    triangle.nearest = saturate(max_lane(depths));
    triangle.payload = source.payload;
    triangle.first_pixel = view.first_pixel;
    triangle.width = view.size.x;
    triangle.dither = source.dither;
    triangle.has_cutout = source.attributes.is_null() ? 0u : 1u;
    Cutout cutout{};
    if (triangle.has_cutout != 0u) cutout = make_cutout(source, interpolator);

    if (!is_small(triangle) && defer(args.large, triangle, cutout)) return;
    const int2 tiles = tile_counts(triangle.snapped);
    for (int column = 0; column < tiles.x; ++column) {
        const Span rows = tiles.x == 1 ? Span{0, tiles.y - 1} : touched_tiles(triangle.snapped, column);
        for (int row = rows.first; row <= rows.last; ++row) {
            fill_tile(args.frame, args.target, triangle, cutout, int2(column, row), 0, kTileWidth);
        }
    }
}

template <class Displace>
ClipTriangle project_triangle(FramePtr frame, const View& view, Ptr<const InstanceData> instance,
                              const TriangleRef& ref, bool sways) {
    const Placement placement = placement_of(instance, frame->camera.eye);
    const Ptr<const float3> positions = positions_of(instance->mesh);
    float3 a = placement.axes * positions[ref.vertices.x];
    float3 b = placement.axes * positions[ref.vertices.y];
    float3 c = placement.axes * positions[ref.vertices.z];
    if (shifts<Displace>(sways)) {
        const auto sway = shift_of<Displace>(frame, instance, ref.material, sways, frame->seconds);
        a += sway.offset_at(a);
        b += sway.offset_at(b);
        c += sway.offset_at(c);
    }
    return {view.to_clip * float4(placement.origin + a, 1.0f), view.to_clip * float4(placement.origin + b, 1.0f),
            view.to_clip * float4(placement.origin + c, 1.0f)};
}

template <class Displace, class Target>
void draw_triangle(const RasterArgs<Target>& args, ClusterRef listed, uint index) {
    const Ptr<const InstanceData> instance = args.frame->scene.instances + listed.instance;
    const Ptr<const format::MeshHeader> mesh = instance->mesh;
    const Ptr<const format::Cluster> cluster = clusters_of(mesh) + listed.cluster;
    if (index >= cluster->triangle_count) return;

    const View view = args.target.view(args.frame, listed.tag);
    const uint flags = cluster->flags;
    SourceTriangle source{};
    source.ref = triangle_of(mesh, cluster, index);
    source.clip = project_triangle<Displace>(args.frame, view, instance, source.ref,
                                             (flags & format::kClusterSways) != 0u && args.target.has_wind());
    source.facing = is_mirrored(instance) ? Facing::back : Facing::front;
    if ((flags & format::kClusterDoubleSided) != 0u) source.facing = Facing::either;
    if ((flags & format::kClusterAlphaTested) != 0u) source.attributes = attributes_of(mesh);
    source.payload = args.target.payload(listed.tag, index);
    source.dither = args.target.dither(listed.tag);

    ClipTriangle part = source.clip;
    if (is_off_screen(view, part)) return;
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
        draw_part(args, view, source, part);
    }
}

template <class Displace = DisplacementSlot, class Target>
void draw_clusters(const RasterArgs<Target>& args) {
    const uint count = args.clusters.size();
    const uint stride = group_count().x * kClustersARasterGroup;
    for (uint index = thread_id().x / format::kMaxClusterTriangles; index < count; index += stride) {
        const ClusterRef listed = args.clusters.items[index];
        draw_triangle<Displace>(args, listed, thread_id().x % format::kMaxClusterTriangles);
    }
}

template <class Target>
void draw_tiles(const RasterArgs<Target>& args) {
    const uint count = min(args.large.counts->tiles.count, args.large.counts->tiles.capacity);
    const uint stride = group_count().x * kTilesARasterGroup;
    const int column = int(thread_id().x % uint(kTileWidth));
    for (uint index = thread_id().x / uint(kTileWidth); index < count; index += stride) {
        const Tile tile = args.large.tiles[index];
        if (tile.triangle == kNoTriangle) continue;
        const Ptr<ScreenTriangle> listed = args.large.triangles + tile.triangle;
        const ScreenTriangle triangle = *listed;
        Cutout cutout{};
        if (triangle.has_cutout != 0u) cutout = *listed.at_byte<Cutout>(sizeof(ScreenTriangle));
        fill_tile(args.frame, args.target, triangle, cutout, int2(uint2(tile.place & 0xffffu, tile.place >> 16)),
                  column, column + 1);
    }
}

SL_COMPUTE(kRasterGroupSize, 1, 1) inline void draw_visible_clusters(const RasterArgs<VisibilityTarget>& args) {
    draw_clusters(args);
}
SL_COMPUTE(kRasterGroupSize, 1, 1) inline void draw_visible_tiles(const RasterArgs<VisibilityTarget>& args) {
    draw_tiles(args);
}
SL_COMPUTE(kRasterGroupSize, 1, 1) inline void draw_shadow_clusters(const RasterArgs<DepthTarget>& args) {
    draw_clusters(args);
}
SL_COMPUTE(kRasterGroupSize, 1, 1) inline void draw_shadow_tiles(const RasterArgs<DepthTarget>& args) {
    draw_tiles(args);
}

}  // namespace sprawl::render
