#include <sprawl/format/detail/bytes.h>
#include <sprawl/format/geometry.h>
#include <sprawl/format/sector.h>

#include <limits>

namespace sprawl::format {
namespace {

using detail::Arrays;
using detail::damaged;
using detail::within;

constexpr float kRotationSteps = 1 << 24;
constexpr float kPixelsPerRadian = 935.3074f;  // At the centre of 1080 rows that span 60°.
constexpr float kPixelsWhenStreamed = 6;

/// A mesh node rewritten so that usual values are zeros.
struct StoredMeshNode {
    uint3 step;      ///< From the node before.
    uint3 rotation;  ///< The three smaller lanes, in the order that follows the largest.
    uint largest_lane;
    uint3 scale;  ///< The bits of x, then those in which y and z differ from it.
    SurfaceKind kind;
    uint tint;
    uint seed;
    MeshOwner owner;
    uint mesh;  ///< The library's index; or which of the sector's meshes, counted from the one last used.
};

struct StoredLightNode {
    uint3 step;
    Light light;
};

void store_rotation(Quat rotation, StoredMeshNode& stored) {
    const float4 lanes{rotation.x, rotation.y, rotation.z, rotation.w};
    const int largest = largest_lane(rotation);
    const float sign = lanes[largest] < 0 ? -1.0f : 1.0f;
    for (int lane = 0; lane < 3; ++lane) {
        const float value = lanes[(largest + 1 + lane) % 4] * sign;
        stored.rotation[lane] = detail::fold_sign(uint(int(round(value * kRotationSteps))));
    }
    stored.largest_lane = uint(largest);
}

Quat load_rotation(const StoredMeshNode& stored) {
    const float3 smaller = float3(detail::add_folded(int3{}, stored.rotation)) / kRotationSteps;
    const int largest = int(stored.largest_lane % 4);
    float4 lanes;
    lanes[largest] = sqrt(1.0f - dot(smaller, smaller));  // Not a number if damaged, which is_valid() refuses.
    for (int lane = 0; lane < 3; ++lane) lanes[(largest + 1 + lane) % 4] = smaller[lane];
    return {lanes.x, lanes.y, lanes.z, lanes.w};
}

/// Its own inverse.
uint3 against_x(uint3 bits) { return {bits.x, bits.y ^ bits.x, bits.z ^ bits.x}; }

/// Where each mesh starts. Every mesh has a node, so `room` for as many offsets as nodes is enough in a sound sector.
std::span<const uint> find_meshes(ByteSpan geometry, std::span<uint> room) {
    std::size_t count = 0;
    for_each_mesh(geometry, [&](const MeshView& mesh) {
        if (count < room.size())
            room[count++] = uint(reinterpret_cast<const std::byte*>(&mesh.header) - geometry.data());
    });
    return room.first(count);
}

/// Turns stored nodes into loaded ones, and fills in their ranges.
class NodeLoader {
public:
    static std::size_t range_bytes(std::size_t node_count) {
        return kRangeArrays * Arrays::bytes_for<float>(node_count);
    }

    NodeLoader(const Sector& sector, const SectorInfo& info, std::span<const float> distances, Arrays& arrays)
        : sector_(sector), first_id_(info.first_node_id), distances_(distances), position_(sector.origin) {
        const std::size_t padded = (distances.size() + kRangePadding - 1) / kRangePadding * kRangePadding;
        for (std::span<float>& array : ranges_) array = arrays.take<float>(padded);
    }

    [[nodiscard]] NodeRanges ranges() const { return {ranges_[0], ranges_[1], ranges_[2], ranges_[3], ranges_[4]}; }

    bool load(const StoredMeshNode& stored, std::span<const uint> own_meshes, const Manifest& manifest,
              MeshNode& node) {
        node = {.position = advance(stored.step),
                .rotation = load_rotation(stored),
                .scale = std::bit_cast<float3>(against_x(stored.scale)),
                .kind = stored.kind,
                .tint = stored.tint,
                .seed = stored.seed,
                .id = first_id_ + loaded_,
                .owner = stored.owner,
                .mesh = stored.mesh};
        if (!is_valid(node)) return false;
        if (node.owner == MeshOwner::library) {
            if (node.mesh >= manifest.meshes.size()) return false;
            const LibraryMeshInfo& mesh = manifest.meshes[node.mesh];
            return add_range(bounding_sphere(node, mesh.centre, mesh.half_size));
        }
        own_mesh_ += detail::unfold_sign(stored.mesh);
        if (own_mesh_ >= own_meshes.size()) return false;
        node.mesh = own_meshes[own_mesh_];
        const MeshHeader& mesh = MeshView{sector_.geometry.span().subspan(node.mesh)}.header;
        return add_range(bounding_sphere(node, mesh.centre, mesh.half_size));
    }

    bool load(const StoredLightNode& stored, LightNode& node) {
        node = {.position = advance(stored.step), .light = stored.light, .id = first_id_ + loaded_};
        return is_valid(node.light) && add_range({.radius = node.light.range});
    }

private:
    static constexpr std::size_t kRangeArrays = 5;

    WorldPosition advance(uint3 step) { return position_ = {detail::add_folded(position_.fixed, step)}; }

    bool add_range(Sphere sphere) {
        const float stored = distances_[loaded_];
        if (!(stored >= 0 && stored <= kMaxStreamingDistance)) return false;
        const float3 centre = offset_between(sector_.origin, position_) + sphere.centre;
        const float reach = sphere.radius + (stored > 0 ? stored : default_streaming_distance(sphere.radius));
        const std::array<float, kRangeArrays> values{centre.x, centre.y, centre.z, sphere.radius, reach};
        for (std::size_t array = 0; array < kRangeArrays; ++array) ranges_[array][loaded_] = values[array];
        ++loaded_;
        return true;
    }

    const Sector& sector_;
    uint first_id_;
    std::span<const float> distances_;
    std::array<std::span<float>, kRangeArrays> ranges_;
    WorldPosition position_;
    uint own_mesh_ = 0;
    uint loaded_ = 0;
};

/// Nodes of one mesh are stored together, so dropping repeats first leaves little to sort.
std::span<const uint> list_library_meshes(std::span<const StoredMeshNode> nodes, std::span<uint> room) {
    auto end = room.begin();
    for (const StoredMeshNode& node : nodes) {
        if (node.owner == MeshOwner::library && (end == room.begin() || end[-1] != node.mesh)) *end++ = node.mesh;
    }
    std::sort(room.begin(), end);
    return {room.begin(), std::unique(room.begin(), end)};
}

}  // namespace

Sphere bounding_sphere(const MeshNode& node, float3 centre, float3 half_size) {
    return {rotate(node.rotation, centre * node.scale), length(half_size * node.scale)};
}

float default_streaming_distance(float radius) {
    return clamp(2 * radius * (kPixelsPerRadian / kPixelsWhenStreamed), kCellMetres, kMaxStreamingDistance);
}

int largest_lane(Quat rotation) {
    const float4 sizes = abs(float4{rotation.x, rotation.y, rotation.z, rotation.w});
    return int(std::ranges::max_element(sizes.lanes) - sizes.lanes);
}

bool is_valid(const MeshNode& node) {
    constexpr float kTolerance = 1e-3f;
    const float4 rotation{node.rotation.x, node.rotation.y, node.rotation.z, node.rotation.w};
    return within(dot(rotation, rotation) - 1.0f, kTolerance) && within(node.scale, kMaxCoordinate) &&
           std::to_underlying(node.kind) < kSurfaceKindCount && node.owner <= MeshOwner::library;
}

bool is_valid(const Light& light) {
    return within(light.intensity, std::numeric_limits<float>::max()) && light.range >= 0 &&
           within(float4(light.direction, light.range), kMaxCoordinate) &&
           within(float3(light.cos_inner, light.cos_outer, light.radius), kMaxCoordinate);
}

Result<Sector> decode_sector(ByteSpan raw, std::uint32_t index, const Manifest& manifest, memory::Pool& node_pool,
                             memory::Pool& geometry_pool) {
    if (index >= manifest.sectors.size()) return damaged("the manifest does not list it");
    const SectorInfo& info = manifest.sectors[index];
    const uint mesh_count = info.mesh_node_count, light_count = info.light_node_count;

    detail::Reader reader{raw};
    Sector sector{.origin = reader.record<WorldPosition>()};
    const auto mesh_columns = reader.columns<StoredMeshNode>(mesh_count);
    const auto light_columns = reader.columns<StoredLightNode>(light_count);
    const auto distances = reader.columns<float>(mesh_count + light_count);
    const ByteSpan geometry = reader.rest();
    SPRAWL_TRY(reader.finish());
    sector.geometry =
        SPRAWL_TRY(decode_geometry(geometry, info.geometry_bytes, manifest.materials.size(), geometry_pool));

    const std::size_t scratch_bytes = mesh_columns.loaded_bytes() + light_columns.loaded_bytes() +
                                      distances.loaded_bytes() + 2 * Arrays::bytes_for<uint>(mesh_count);
    Arrays scratch = SPRAWL_TRY(Arrays::try_create(geometry_pool, scratch_bytes));
    const std::span<const StoredMeshNode> stored_meshes = mesh_columns.load(scratch);
    const std::span<const StoredLightNode> stored_lights = light_columns.load(scratch);
    const std::span<const uint> own_meshes = find_meshes(sector.geometry.span(), scratch.take<uint>(mesh_count));
    const std::span<const uint> needed = list_library_meshes(stored_meshes, scratch.take<uint>(mesh_count));

    const std::size_t node_bytes = NodeLoader::range_bytes(distances.size()) + Arrays::bytes_for<MeshNode>(mesh_count) +
                                   Arrays::bytes_for<LightNode>(light_count) + Arrays::bytes_for<uint>(needed.size());
    Arrays arrays = SPRAWL_TRY(Arrays::try_create(node_pool, node_bytes));
    NodeLoader loader{sector, info, distances.load(scratch), arrays};
    const std::span<MeshNode> mesh_nodes = arrays.take<MeshNode>(mesh_count);
    for (uint node = 0; node < mesh_count; ++node) {
        if (!loader.load(stored_meshes[node], own_meshes, manifest, mesh_nodes[node])) {
            return damaged("mesh node ", node, " is impossible");
        }
    }
    const std::span<LightNode> light_nodes = arrays.take<LightNode>(light_count);
    for (uint node = 0; node < light_count; ++node) {
        if (!loader.load(stored_lights[node], light_nodes[node])) return damaged("light ", node, " is impossible");
    }
    const std::span<uint> library_meshes = arrays.take<uint>(needed.size());
    std::ranges::copy(needed, library_meshes.begin());

    sector.ranges = loader.ranges();
    sector.mesh_nodes = mesh_nodes;
    sector.light_nodes = light_nodes;
    sector.library_meshes = library_meshes;
    sector.storage = arrays.storage();
    return sector;
}

memory::SharedBytes encode_sector(const SectorContent& content, memory::Pool& pool) {
    const std::size_t mesh_count = content.mesh_nodes.size(), light_count = content.light_nodes.size();
    Arrays scratch{pool, Arrays::bytes_for<StoredMeshNode>(mesh_count) + Arrays::bytes_for<uint>(mesh_count) +
                             Arrays::bytes_for<StoredLightNode>(light_count)};
    const std::span<const uint> own_meshes = find_meshes(content.geometry, scratch.take<uint>(mesh_count));
    auto step_to = [previous = content.origin](WorldPosition position) mutable {
        return detail::folded_difference(std::exchange(previous, position).fixed, position.fixed);
    };

    const std::span<StoredMeshNode> meshes = scratch.take<StoredMeshNode>(mesh_count);
    uint last_own_mesh = 0;
    for (auto stored = meshes.begin(); const MeshNode& node : content.mesh_nodes) {
        *stored = {.step = step_to(node.position),
                   .scale = against_x(std::bit_cast<uint3>(node.scale)),
                   .kind = node.kind,
                   .tint = node.tint,
                   .seed = node.seed,
                   .owner = node.owner,
                   .mesh = node.mesh};
        store_rotation(node.rotation, *stored);
        if (node.owner == MeshOwner::sector) {
            const uint own_mesh = uint(std::ranges::lower_bound(own_meshes, node.mesh) - own_meshes.begin());
            stored->mesh = detail::fold_sign(own_mesh - std::exchange(last_own_mesh, own_mesh));
        }
        ++stored;
    }
    const std::span<StoredLightNode> lights = scratch.take<StoredLightNode>(light_count);
    for (auto stored = lights.begin(); const LightNode& node : content.light_nodes) {
        *stored++ = {step_to(node.position), node.light};
    }

    detail::Writer writer{pool};
    writer.record(content.origin);
    writer.columns(meshes);
    writer.columns(lights);
    writer.columns(content.streaming_distances);
    writer.bytes(encode_geometry(content.geometry, pool).span());
    return writer.finish();
}

}  // namespace sprawl::format
