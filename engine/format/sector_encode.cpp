#include <sprawl/format/detail/stored_nodes.h>

namespace sprawl::format {
namespace {

using namespace detail;

void write_mesh_nodes(Writer& writer, const SectorContent& content, memory::Pool& pool) {
    Arrays scratch{pool, Arrays::bytes_for<uint>(content.mesh_nodes.size())};
    const auto own_meshes = find_meshes(content.geometry, scratch.take<uint>(content.mesh_nodes.size()));
    uint last_own_mesh = 0;
    write_converted(writer, content.mesh_nodes, pool, [&](const MeshNode& node) {
        StoredMeshNode stored{node.kind, node.owner, node.mesh, node.placement_count - 1, node.streaming_distance};
        if (node.owner == MeshOwner::sector) {
            const uint own_mesh = uint(std::ranges::lower_bound(own_meshes, node.mesh) - own_meshes.begin());
            stored.mesh = fold_sign(own_mesh - std::exchange(last_own_mesh, own_mesh));
        }
        return stored;
    });
}

}  // namespace

int largest_lane(Quat rotation) {
    const float4 sizes = abs(float4{rotation.x, rotation.y, rotation.z, rotation.w});
    return int(std::ranges::max_element(sizes.lanes) - sizes.lanes);
}

void count_content(const SectorContent& content, SectorInfo& info) {
    info.mesh_node_count = uint(content.mesh_nodes.size());
    info.placement_count = uint(content.placements.size());
    info.light_node_count = uint(content.light_nodes.size());
    info.data_node_count = uint(content.data_nodes.size());
    info.property_bytes = 0;
    for (const ByteSpan bytes : content.properties) info.property_bytes += uint(bytes.size());
    info.minimap_pixels = uint(std::sqrt(double(content.minimap.kinds.size())));
    info.geometry_bytes = uint(content.geometry.size());
}

memory::SharedBytes encode_sector(const SectorContent& content, memory::Pool& pool) {
    auto step_to = [previous = content.origin](WorldPosition position) mutable {
        return folded_difference(std::exchange(previous, position).fixed, position.fixed);
    };
    Writer writer{pool};
    writer.record(
        SectorHead{content.origin, content.minimap.corner, content.minimap.metres, uint(content.properties.size())});
    write_mesh_nodes(writer, content, pool);
    write_converted(writer, content.placements, pool, [&](const Placement& placement) {
        return store_placement(placement, step_to(placement.position));
    });
    write_converted(writer, content.light_nodes, pool, [&](const LightNode& node) {
        return StoredLightNode{step_to(node.position), node.light, node.streaming_distance};
    });
    writer.columns(content.data_nodes);
    write_converted(writer, content.properties, pool, [](ByteSpan bytes) { return uint(bytes.size()); });
    for (const ByteSpan bytes : content.properties) writer.bytes(bytes);
    writer.bytes(std::as_bytes(content.minimap.kinds));
    writer.bytes(encode_geometry(content.geometry, pool).span());
    return writer.finish();
}

}  // namespace sprawl::format
