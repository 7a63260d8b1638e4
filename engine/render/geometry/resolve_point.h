// From the triangle at a pixel to a point on it.
#pragma once

#include <sprawl/render/common/colour.h>
#include <sprawl/render/geometry/motion.h>
#include <sprawl/render/geometry/visible_triangle.h>
#include <sprawl/render/materials/surface.h>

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

inline TriangleHit hit_triangle(FramePtr frame, int2 pixel, float depth, float3 a, float3 ab, float3 ac) {
    const float3 ray = ray_through(frame, pixel);
    const float3 area = cross(ab, ac);
    const float area_squared = max(dot(area, area), 1e-36f);
    TriangleHit hit{};
    hit.normal = area * (rsqrt(area_squared) * (dot(area, ray) > 0.0f ? -1.0f : 1.0f));
    const float metres = to_metres_deep(frame, depth);
    const float approach = min(dot(ray, hit.normal), -1e-4f);
    const float3 step_x = frame->camera.ray_step_x;
    const float3 step_y = frame->camera.ray_step_y;
    hit.position = ray * metres;
    hit.position_dx = (step_x - ray * (dot(step_x, hit.normal) / approach)) * metres;
    hit.position_dy = (step_y - ray * (dot(step_y, hit.normal) / approach)) * metres;
    hit.to_b = cross(ac, area) / area_squared;
    hit.to_c = cross(area, ab) / area_squared;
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
    float2 motion;
};

inline ResolvedPoint resolve_point(FramePtr frame, int2 pixel, const VisibleTriangle& visible) {
    const float depth = visible.depth;
    const Ptr<const InstanceData> instance = visible.instance;
    const Ptr<const format::MeshHeader> mesh = instance->mesh;
    const Ptr<const format::Cluster> cluster = clusters_of(mesh) + visible.cluster;
    const TriangleRef triangle = triangle_of(mesh, cluster, visible.triangle);
    const Placement placement = placement_of(instance, frame->camera.eye);
    const Ptr<const float3> positions = positions_of(mesh);
    const float3 first = positions[triangle.vertices.x];
    const float3 ab = placement.axes * (positions[triangle.vertices.y] - first);
    const float3 ac = placement.axes * (positions[triangle.vertices.z] - first);
    const bool sways = (cluster->flags & format::kClusterSways) != 0u;
    const float3 corner = placement.axes * first;
    float3x3 blown{};
    if (sways) {
        const Sway sway = sway_of(frame, instance, triangle.material, frame->seconds);
        blown = float3x3{{sway.offset_at(corner), sway.offset_at(corner + ab), sway.offset_at(corner + ac)}};
    }
    const float3 blown_ab = ab + (blown.columns[1] - blown.columns[0]);
    const float3 blown_ac = ac + (blown.columns[2] - blown.columns[0]);
    const TriangleHit hit =
        hit_triangle(frame, pixel, depth, placement.origin + corner + blown.columns[0], blown_ab, blown_ac);
    float3 travel = float3(0.0f);
    if (frame->number != 0u && (sways || is_moving(frame, visible.slot))) {
        for (uint index = 0; index < 3u; ++index) {
            travel +=
                travel_of(frame, visible.slot, triangle.vertices[index], triangle.material, sways) * hit.weights[index];
        }
    }

    const Ptr<const format::VertexAttributes> attributes = attributes_of(mesh);
    const format::VertexAttributes a = attributes[triangle.vertices.x];
    const format::VertexAttributes b = attributes[triangle.vertices.y];
    const format::VertexAttributes c = attributes[triangle.vertices.z];
    const float3 in_pattern = hit.position + frame->camera.pattern_origin;
    SurfacePoint point{};
    point.position = hit.position;
    point.from_node = corner + ab * hit.weights.y + ac * hit.weights.z;
    point.face_normal = hit.normal;
    point.to_eye = -normalize(hit.position);
    point.ground = float2(in_pattern.x, in_pattern.z);
    point.height = in_pattern.y;
    point.footprint = max(sqrt(length(hit.position_dx) * length(hit.position_dy)), 1e-5f);
    point.seed = instance->seed ^ format::seed_in(a.colour);
    map_point(hit, ab, ac, a.uv, b.uv, c.uv, point);

    float4 colour = unpack_colour(a.colour);
    if (a.colour != b.colour || a.colour != c.colour) {
        colour =
            colour * hit.weights.x + unpack_colour(b.colour) * hit.weights.y + unpack_colour(c.colour) * hit.weights.z;
    }
    const Ptr<const format::Material> material = frame->scene.materials + triangle.material;
    const float4 tint = unpack_colour((material->flags & format::kMaterialUntinted) != 0u ? ~0u : instance->tint);

    const float3 own_normal = format::unpack_normal(a.normal) * hit.weights.x +
                              format::unpack_normal(b.normal) * hit.weights.y +
                              format::unpack_normal(c.normal) * hit.weights.z;
    const float3 scale = instance->scale;
    const float3 cofactors = float3(scale.y * scale.z, scale.z * scale.x, scale.x * scale.y);
    float3 normal = rotate(instance->rotation, own_normal * cofactors) * (is_mirrored(instance) ? -1.0f : 1.0f);
    normal = dot(normal, normal) > 1e-36f ? normalize(normal) : hit.normal;
    // Leaves keep the normal of their crown from both sides.
    const bool is_back = (dot(cross(blown_ab, blown_ac), hit.normal) < 0.0f) != is_mirrored(instance);
    if (is_back && material->pattern != format::Pattern::leaves) normal = -normal;
    return {point, material, colour, tint, colour * tint, normal, motion_of(frame, float4(hit.position, 1.0f), travel)};
}

}  // namespace sprawl::render
