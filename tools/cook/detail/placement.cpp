#include <sprawl/cook/detail/boxes.h>
#include <sprawl/cook/detail/parallel.h>
#include <sprawl/cook/detail/placement.h>
#include <sprawl/cook/detail/rounding.h>

namespace sprawl::cook::detail {
namespace {

constexpr float kCoarsestRelativeStep = 0x1p-8f;

std::unexpected<Error> outside_the_world(auto x, auto y, auto z) {
    return fail(ErrorCode::bad_input, "the position (", x, ", ", y, ", ", z, ") is beyond the world's limit of ±",
                kWorldLimitMetres, " m");
}

Result<float> checked_distance(float metres) {
    if (!(metres >= 0)) return fail(ErrorCode::bad_input, "its streaming distance is ", metres);
    return min(metres, format::kMaxStreamingDistance);
}

Quat round_rotation(Quat rotation, float step) {
    const int largest = format::largest_lane(rotation);
    float4 lanes = round_to(float4{rotation.x, rotation.y, rotation.z, rotation.w}, step);
    const float signed_largest = std::exchange(lanes[largest], 0.0f);
    lanes[largest] = std::copysign(sqrt(1.0f - dot(lanes, lanes)), signed_largest);
    return {lanes.x, lanes.y, lanes.z, lanes.w};
}

void round_transform(format::Placement& node, format::MeshBox mesh, float step) {
    const float smallest_scale = min_lane(abs(node.scale));
    const float farthest = length(abs(mesh.centre) + mesh.half_size);
    if (!std::isnormal(step * smallest_scale) || !std::isnormal(step / farthest)) return;

    const double fixed_step = max(power_of_two_below(step * smallest_scale) * kFixedStepsPerMetre, 1.0f);
    for (int& lane : node.position.fixed.lanes) {
        const double rounded = std::rint(lane / fixed_step) * fixed_step;
        if (std::abs(rounded) <= std::numeric_limits<int>::max()) lane = int(rounded);
    }
    const float relative_step = min(power_of_two_below(step / farthest), kCoarsestRelativeStep);
    node.rotation = round_rotation(node.rotation, relative_step / 2);  // A lane is the sine of half the angle.
    for (float& lane : node.scale.lanes) lane = round_to(lane, power_of_two_below(abs(lane)) * relative_step);
}

}  // namespace

Result<WorldPosition> place(Metres3 position) {
    if (const std::optional<WorldPosition> placed = to_world_position(position)) return *placed;
    return outside_the_world(position.x, position.y, position.z);
}

Result<format::LightNode> place(const prefab::LightNode& light) {
    if (!format::is_valid(light.light)) return fail(ErrorCode::bad_input, "its range, cone or intensity is impossible");
    return format::LightNode{SPRAWL_TRY(place(light.position)), light.light,
                             SPRAWL_TRY(checked_distance(light.streaming_distance))};
}

Result<std::vector<std::byte>> encode(const prefab::Properties& given) {
    std::vector<format::Property> properties;
    for (const auto& [name, value] : given) {
        const auto* numbers = std::get_if<std::vector<double>>(&value);
        if (numbers != nullptr && !std::ranges::all_of(*numbers, [](double number) { return std::isfinite(number); })) {
            return fail(ErrorCode::bad_input, "its property '", name, "' is not a finite number");
        }
        properties.push_back({name, std::visit([](const auto& held) { return format::PropertyValue{held}; }, value)});
    }
    const memory::SharedBytes encoded = format::encode_properties(properties, pool());
    return std::vector<std::byte>{std::from_range, encoded.span()};
}

Result<PlacedData> place(const prefab::DataNode& node, std::size_t type_count) {
    if (node.type >= type_count) return fail(ErrorCode::bad_input, "it has type ", node.type, " of ", type_count);
    const format::DataNode placed{.position = SPRAWL_TRY(place(node.position)),
                                  .rotation = normalize(node.rotation),
                                  .half_size = node.half_size,
                                  .type = node.type,
                                  .streaming_distance = SPRAWL_TRY(checked_distance(node.streaming_distance))};
    if (!format::is_valid(placed)) return fail(ErrorCode::bad_input, "its rotation or size is impossible");

    return PlacedData{placed, SPRAWL_TRY(encode(node.properties))};
}

Result<PlacedMesh> place(const prefab::MeshNode& node, const MeshFacts& mesh, float position_step) {
    PlacedMesh placed{
        .node = {.kind = node.kind, .streaming_distance = SPRAWL_TRY(checked_distance(node.streaming_distance))},
        .placement = {.position = SPRAWL_TRY(place(node.position)),
                      .rotation = normalize(node.rotation),
                      .scale = node.scale,
                      .tint = node.tint,
                      .seed = mesh.has_pattern ? node.seed : 0}};
    if (format::is_valid(placed.placement)) round_transform(placed.placement, mesh.info.box, position_step);
    if (!format::is_valid(placed.placement) || std::to_underlying(node.kind) >= format::kSurfaceKindCount)
        return fail(ErrorCode::bad_input, "its rotation, scale or kind is impossible");
    return placed;
}

Result<> grow_bounds(Aabb& bounds, const format::Placement& node, const prefab::Mesh& mesh, const MeshFacts& facts) {
    if (contains(bounds, placed_box(node, facts.info.box))) return {};
    const prefab::Surface& surface = mesh.levels[0].surface;
    const float3x3 turn = to_matrix(node.rotation);
    Aabb offsets;
    for (const std::uint32_t index : surface.indices)
        offsets.grow(turn * (surface.vertices[index].position * node.scale));

    for (const float3 offset : {offsets.low, offsets.high}) {
        const float3 corner = metres_of(node.position) + offset;
        if (max_lane(abs(corner)) > kWorldLimitMetres) return outside_the_world(corner.x, corner.y, corner.z);
        bounds.grow(corner);
    }
    return {};
}

}  // namespace sprawl::cook::detail
