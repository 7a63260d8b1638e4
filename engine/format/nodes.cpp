#include <sprawl/format/detail/bytes.h>
#include <sprawl/format/geometry.h>
#include <sprawl/format/nodes.h>

#include <limits>

namespace sprawl::format {
namespace {

using detail::within;

constexpr float kPixelsWhenStreamed = 6;
constexpr float kShortestDefaultDistance = 64;

bool is_unit(Quat rotation) {
    constexpr float kTolerance = 1e-3f;
    const float4 lanes{rotation.x, rotation.y, rotation.z, rotation.w};
    return within(dot(lanes, lanes) - 1.0f, kTolerance);
}

NodeRange range_round(float3 centre, float radius, float streaming_distance) {
    return {centre, radius, distance_or_default(streaming_distance, radius)};
}

}  // namespace

NodeRange range_of(std::span<const Placement> placements, MeshBox mesh, float streaming_distance,
                   WorldPosition origin) {
    const auto range_of_one = [&](const Placement& placement) {
        const Sphere sphere = bounding_sphere(placement, mesh);
        return range_round(offset_between(origin, placement.position) + sphere.centre, sphere.radius,
                           streaming_distance);
    };
    if (placements.size() == 1) return range_of_one(placements[0]);

    Aabb feet;
    for (const Placement& placement : placements) feet.grow(offset_between(origin, placement.position));
    NodeRange whole{feet.centre() + bounding_sphere(placements[0], mesh).centre};
    for (const Placement& placement : placements) {
        const NodeRange one = range_of_one(placement);
        whole.radius = max(whole.radius, length(one.centre - whole.centre) + one.radius);
        whole.distance = max(whole.distance, one.distance);
    }
    return whole;
}

NodeRange range_of(const LightNode& node, WorldPosition origin) {
    return range_round(offset_between(origin, node.position), node.light.range, node.streaming_distance);
}

NodeRange range_of(const DataNode& node, WorldPosition origin) {
    return range_round(offset_between(origin, node.position), length(node.half_size), node.streaming_distance);
}

Sphere bounding_sphere(const Placement& placement, MeshBox mesh) {
    return {rotate(placement.rotation, mesh.centre * placement.scale), length(mesh.half_size * placement.scale)};
}

float distance_or_default(float streaming_distance, float radius) {
    if (streaming_distance > 0) return streaming_distance;
    return clamp(2 * radius * (kReferenceFocalPixels / kPixelsWhenStreamed), kShortestDefaultDistance,
                 kMaxStreamingDistance);
}

bool is_valid(const Placement& placement) {
    return is_unit(placement.rotation) && within(placement.scale, kMaxCoordinate);
}

bool is_valid(const Light& light) {
    return within(light.intensity, std::numeric_limits<float>::max()) && light.range >= 0 &&
           within(float4(light.direction, light.range), kMaxCoordinate) &&
           within(float3(light.cos_inner, light.cos_outer, light.radius), kMaxCoordinate);
}

bool is_valid(const DataNode& node) {
    return is_unit(node.rotation) && within(node.half_size, kMaxCoordinate) && min_lane(node.half_size) >= 0 &&
           is_valid_distance(node.streaming_distance);
}

bool is_valid_distance(float streaming_distance) {
    return streaming_distance >= 0 && streaming_distance <= kMaxStreamingDistance;
}

}  // namespace sprawl::format
