// From the triangle at a pixel to a point on it.
#pragma once

#include <sprawl/format/second_uv.h>
#include <sprawl/render/detail/common/colour.h>
#include <sprawl/render/detail/geometry/motion.h>
#include <sprawl/render/detail/geometry/visible_triangle.h>
#include <sprawl/render/surface.h>

namespace sprawl::render {

/// Where a pixel's ray meets a triangle's plane.
struct TriangleHit {
    float3 position;
    float3 position_dx;  ///< The change to the next pixel.
    float3 position_dy;
    float3 normal;  ///< Unit length, on the side that is seen.
    float3 to_b;    ///< Dotted with a way along the plane, these give the change in the weights of corners b and c.
    float3 to_c;
    float3 weights;

    float2 weights_change(float3 way) const { return float2(dot(way, to_b), dot(way, to_c)); }
};

/// All but the position and the weights. `apart_x` and `apart_y` lead to the next pixels' rays, at the hit's depth.
inline TriangleHit meet_plane(float3 ray, float3 apart_x, float3 apart_y, float3 ab, float3 ac) {
    const float3 area = cross(ab, ac);
    const float area_squared = max(dot(area, area), 1e-36f);
    TriangleHit hit{};
    hit.normal = area * (rsqrt(area_squared) * (dot(area, ray) > 0.0f ? -1.0f : 1.0f));
    const float approach = min(dot(ray, hit.normal), -1e-4f);
    hit.position_dx = apart_x - ray * (dot(apart_x, hit.normal) / approach);
    hit.position_dy = apart_y - ray * (dot(apart_y, hit.normal) / approach);
    hit.to_b = cross(ac, area) / area_squared;
    hit.to_c = cross(area, ab) / area_squared;
    return hit;
}

inline TriangleHit hit_triangle(FramePtr frame, int2 pixel, float depth, float3 a, float3 ab, float3 ac) {
    const float3 ray = ray_through(frame, pixel);
    const float metres = to_metres_deep(frame, depth);
    TriangleHit hit = meet_plane(ray, frame->camera.ray_step_x * metres, frame->camera.ray_step_y * metres, ab, ac);
    hit.position = ray * metres;
    // The rasteriser rounds corners, so a pixel's centre can lie just outside a sliver.
    const float2 later = saturate(hit.weights_change(hit.position - a));
    hit.weights = float3(max(1.0f - later.x - later.y, 0.0f), later);
    hit.weights /= sum_lanes(hit.weights);
    return hit;
}

/// Fills in the texture coordinates and how they lie on the surface.
inline void map_point(const TriangleHit& hit, float3 ab, float3 ac, float2 a, float2 b, float2 c, SurfacePoint& point) {
    const float2 uv_ab = b - a;
    const float2 uv_ac = c - a;
    const float2 across = hit.weights_change(hit.position_dx);
    const float2 down = hit.weights_change(hit.position_dy);
    point.uv = a + uv_ab * hit.weights.y + uv_ac * hit.weights.z;
    point.uv_dx = uv_ab * across.x + uv_ac * across.y;
    point.uv_dy = uv_ab * down.x + uv_ac * down.y;
    const float uv_area = uv_ab.x * uv_ac.y - uv_ab.y * uv_ac.x;
    const float scale = abs(uv_area) > 1e-18f ? 1.0f / uv_area : 0.0f;
    point.u_step = (ab * uv_ac.y - ac * uv_ab.y) * scale;
    point.v_step = (ac * uv_ab.x - ab * uv_ac.x) * scale;
}

/// What the geometry says of a pixel, before its material has its say.
struct ResolvedPoint {
    SurfacePoint point;
    Ptr<const format::Material> material;
    float4 vertex_colour;
    float4 tint;    ///< Of the node.
    float4 colour;  ///< Their product.
    float3 normal;
    bool is_back;
    float2 motion;
};

/// A triangle at rest, in world axes.
struct PlacedTriangle {
    Ptr<const InstanceData> instance;
    TriangleRef triangle;
    float3 origin;  ///< Of the instance.
    float3 corner;  ///< The way from there to corner a.
    float3 ab;
    float3 ac;
};

inline PlacedTriangle place_triangle(FramePtr frame, Ptr<const InstanceData> instance, TriangleRef triangle) {
    const Placement placement = placement_of(instance, frame->camera.eye);
    const Ptr<const float3> positions = positions_of(instance->mesh);
    const float3 first = positions[triangle.vertices.x];
    return {instance,
            triangle,
            placement.origin,
            placement.axes * first,
            placement.axes * (positions[triangle.vertices.y] - first),
            placement.axes * (positions[triangle.vertices.z] - first)};
}

/// All but the motion. `area` is the cross product of the edges, as they lie now.
inline ResolvedPoint describe_point(FramePtr frame, const PlacedTriangle& placed, const TriangleHit& hit, float3 to_eye,
                                    float3 area) {
    const Ptr<const InstanceData> instance = placed.instance;
    const TriangleRef triangle = placed.triangle;
    const Ptr<const format::VertexAttributes> attributes = attributes_of(instance->mesh);
    const format::VertexAttributes a = attributes[triangle.vertices.x];
    const format::VertexAttributes b = attributes[triangle.vertices.y];
    const format::VertexAttributes c = attributes[triangle.vertices.z];
    const float3 in_pattern = hit.position + frame->camera.pattern_origin;
    SurfacePoint point{};
    point.position = hit.position;
    point.from_node = placed.corner + placed.ab * hit.weights.y + placed.ac * hit.weights.z;
    point.face_normal = hit.normal;
    point.to_eye = to_eye;
    point.ground = float2(in_pattern.x, in_pattern.z);
    point.height = in_pattern.y;
    point.footprint = max(sqrt(length(hit.position_dx) * length(hit.position_dy)), 1e-5f);
    point.seed = instance->seed ^ format::seed_in(a.colour);
    map_point(hit, placed.ab, placed.ac, a.uv, b.uv, c.uv, point);

    float4 colour = unpack_colour(a.colour);
    if (a.colour != b.colour || a.colour != c.colour) {
        colour =
            colour * hit.weights.x + unpack_colour(b.colour) * hit.weights.y + unpack_colour(c.colour) * hit.weights.z;
    }
    const Ptr<const format::Material> material = frame->scene.materials + triangle.material;
    if ((material->flags & format::kSecondUvAny) != 0u) {
        SurfacePoint second{};
        map_point(hit, placed.ab, placed.ac, format::second_uv_in(a.colour), format::second_uv_in(b.colour),
                  format::second_uv_in(c.colour), second);
        point.second_uv = second.uv;
        point.second_uv_dx = second.uv_dx;
        point.second_uv_dy = second.uv_dy;
        if ((material->flags & format::kSecondUvNormal) != 0u) {
            point.u_step = second.u_step;
            point.v_step = second.v_step;
        }
        float4 kept = float4(1.0f);
        if ((material->flags & format::kColoursInUv) != 0u) {
            kept = unpack_colour(format::colour_in(a.uv)) * hit.weights.x +
                   unpack_colour(format::colour_in(b.uv)) * hit.weights.y +
                   unpack_colour(format::colour_in(c.uv)) * hit.weights.z;
        }
        colour = float4(kept.x, kept.y, kept.z, colour.w);
    }
    const float4 tint = unpack_colour((material->flags & format::kMaterialUntinted) != 0u ? ~0u : instance->tint);

    const float3 own_normal = format::unpack_normal(a.normal) * hit.weights.x +
                              format::unpack_normal(b.normal) * hit.weights.y +
                              format::unpack_normal(c.normal) * hit.weights.z;
    const float3 scale = instance->scale;
    const float3 cofactors = float3(scale.y * scale.z, scale.z * scale.x, scale.x * scale.y);
    float3 normal = rotate(instance->rotation, own_normal * cofactors) * (is_mirrored(instance) ? -1.0f : 1.0f);
    normal = dot(normal, normal) > 1e-36f ? normalize(normal) : hit.normal;
    // Leaves keep the normal of their crown from both sides.
    const bool is_back = (dot(area, hit.normal) < 0.0f) != is_mirrored(instance);
    if (is_back && material->pattern != format::Pattern::leaves) normal = -normal;
    return {point, material, colour, tint, colour * tint, normal, is_back, float2(0.0f)};
}

template <class Displace = DisplacementSlot>
ResolvedPoint resolve_point(FramePtr frame, int2 pixel, const VisibleTriangle& visible) {
    const Ptr<const format::MeshHeader> mesh = visible.instance->mesh;
    const Ptr<const format::Cluster> cluster = clusters_of(mesh) + visible.cluster;
    const TriangleRef triangle = triangle_of(mesh, cluster, visible.triangle);
    const PlacedTriangle placed = place_triangle(frame, visible.instance, triangle);
    const bool sways = (cluster->flags & format::kClusterSways) != 0u;
    float3x3 blown{};
    if (shifts<Displace>(sways)) {
        const auto sway = shift_of<Displace>(frame, visible.instance, triangle.material, sways, frame->seconds);
        blown = float3x3{{sway.offset_at(placed.corner), sway.offset_at(placed.corner + placed.ab),
                          sway.offset_at(placed.corner + placed.ac)}};
    }
    const float3 ab = placed.ab + (blown.columns[1] - blown.columns[0]);
    const float3 ac = placed.ac + (blown.columns[2] - blown.columns[0]);
    const TriangleHit hit =
        hit_triangle(frame, pixel, visible.depth, placed.origin + placed.corner + blown.columns[0], ab, ac);
    float3 travel = float3(0.0f);
    if (frame->number != 0u && (shifts<Displace>(sways) || is_moving(frame, visible.slot))) {
        for (uint index = 0; index < 3u; ++index) {
            travel += travel_of<Displace>(frame, visible.slot, triangle.vertices[index], triangle.material, sways) *
                      hit.weights[index];
        }
    }
    ResolvedPoint resolved = describe_point(frame, placed, hit, -normalize(hit.position), cross(ab, ac));
    resolved.motion = motion_of(frame, float4(hit.position, 1.0f), travel);
    return resolved;
}

}  // namespace sprawl::render
