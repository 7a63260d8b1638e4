// Nodes as a sector stores them: rewritten so that usual values are zeros.
#pragma once

#include <sprawl/format/detail/bytes.h>
#include <sprawl/format/geometry.h>
#include <sprawl/format/sector.h>

namespace sprawl::format::detail {

constexpr float kRotationSteps = 1 << 24;

struct SectorHead {
    WorldPosition origin;
    float2 minimap_corner;
    float minimap_metres;
    uint property_sets;
};

struct StoredMeshNode {
    SurfaceKind kind;
    MeshOwner owner;
    uint mesh;  ///< The library's index; or which of the sector's meshes, counted from the one last used.
    uint further_placements;
    float streaming_distance;
};

struct StoredPlacement {
    uint3 step;      ///< From the placement before.
    uint3 rotation;  ///< The three smaller lanes, in the order that follows the largest.
    uint largest_lane;
    uint3 scale;  ///< The bits of x, then those in which y and z differ from it.
    uint tint;
    uint seed;
};

struct StoredLightNode {
    uint3 step;
    Light light;
    float streaming_distance;
};

/// Its own inverse.
inline uint3 against_x(uint3 bits) { return {bits.x, bits.y ^ bits.x, bits.z ^ bits.x}; }

inline Placement load_placement(const StoredPlacement& stored, WorldPosition position) {
    const float3 smaller = float3(add_folded(int3{}, stored.rotation)) / kRotationSteps;
    const int largest = int(stored.largest_lane % 4);
    float4 lanes;
    lanes[largest] = sqrt(1.0f - dot(smaller, smaller));  // Not a number if damaged, which is_valid() refuses.
    for (int lane = 0; lane < 3; ++lane) lanes[(largest + 1 + lane) % 4] = smaller[lane];
    return {position,
            {lanes.x, lanes.y, lanes.z, lanes.w},
            std::bit_cast<float3>(against_x(stored.scale)),
            stored.tint,
            stored.seed};
}

inline StoredPlacement store_placement(const Placement& placement, uint3 step) {
    const Quat& turn = placement.rotation;
    const float4 lanes{turn.x, turn.y, turn.z, turn.w};
    const int largest = largest_lane(turn);
    StoredPlacement stored{.step = step,
                           .largest_lane = uint(largest),
                           .scale = against_x(std::bit_cast<uint3>(placement.scale)),
                           .tint = placement.tint,
                           .seed = placement.seed};
    const float sign = lanes[largest] < 0 ? -1.0f : 1.0f;
    for (int lane = 0; lane < 3; ++lane) {
        const float value = lanes[(largest + 1 + lane) % 4] * sign;
        stored.rotation[lane] = fold_sign(uint(int(round(value * kRotationSteps))));
    }
    return stored;
}

/// Writes the columns of what `convert` makes of each item, in order.
template <class Item, class Convert>
void write_converted(Writer& writer, std::span<const Item> items, memory::Pool& pool, Convert convert) {
    using Stored = std::invoke_result_t<Convert, const Item&>;
    Arrays scratch{pool, Arrays::bytes_for<Stored>(items.size())};
    const std::span<Stored> stored = scratch.take<Stored>(items.size());
    for (auto next = stored.begin(); const Item& item : items) *next++ = convert(item);
    writer.columns(stored);
}

/// Where each mesh starts. Every mesh has a node, so `room` for as many offsets as nodes is enough in a sound sector.
inline std::span<const uint> find_meshes(ByteSpan geometry, std::span<uint> room) {
    std::size_t count = 0;
    for_each_mesh(geometry, [&](const MeshView& mesh) {
        if (count == room.size()) return;
        room[count++] = uint(reinterpret_cast<const std::byte*>(&mesh.header) - geometry.data());
    });
    return room.first(count);
}

}  // namespace sprawl::format::detail
