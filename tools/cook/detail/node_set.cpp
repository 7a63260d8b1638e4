#include <sprawl/cook/detail/node_set.h>

namespace sprawl::cook::detail {
namespace {

/// Gives the index of the first element that it added.
template <class T>
std::uint32_t move_to_end(std::vector<T>& added, std::vector<T>& all) {
    const auto first = std::uint32_t(all.size());
    all.insert(all.end(), std::move_iterator{added.begin()}, std::move_iterator{added.end()});
    return first;
}

}  // namespace

void NodeSet::append(NodeSet other) {
    const std::uint32_t first_source = move_to_end(other.sources, sources);
    const std::uint32_t first_properties = move_to_end(other.properties, properties);
    const std::uint32_t geometry_start = add_geometry(other.geometry);
    for (PlacedMesh& mesh : other.meshes) {
        mesh.source += first_source;
        if (mesh.node.owner == format::MeshOwner::sector) mesh.node.mesh += geometry_start;
    }
    for (format::DataNode& node : other.data_nodes) node.properties += first_properties;
    move_to_end(other.meshes, meshes);
    move_to_end(other.lights, lights);
    move_to_end(other.data_nodes, data_nodes);
    for (const FarSurface& added : other.far) {
        PackedSurface& surface = far_surface(added.tier, added.kind);
        for (const uint index : added.surface.indices) surface.indices.push_back(index + uint(surface.vertices.size()));
        surface.vertices.insert(surface.vertices.end(), added.surface.vertices.begin(), added.surface.vertices.end());
    }
    stands_for.grow(other.stands_for);
}

std::uint32_t NodeSet::add_geometry(format::ByteSpan loaded) {
    geometry.insert(geometry.end(), loaded.begin(), loaded.end());
    return std::uint32_t(geometry.size() - loaded.size());
}

PackedSurface& NodeSet::far_surface(std::uint32_t tier, format::SurfaceKind kind) {
    const auto found =
        std::ranges::find_if(far, [&](const FarSurface& one) { return one.tier == tier && one.kind == kind; });
    return (found != far.end() ? *found : far.emplace_back(tier, kind)).surface;
}

}  // namespace sprawl::cook::detail
