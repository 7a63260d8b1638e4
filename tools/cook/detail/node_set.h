#pragma once

#include <sprawl/cook/detail/mesh_level.h>
#include <sprawl/format/sector.h>

#include <string>
#include <tuple>
#include <vector>

namespace sprawl::cook::detail {

/// A node with one placement.
struct PlacedMesh {
    format::MeshNode node;
    format::Placement placement;
    std::uint32_t source = 0;  ///< Index into NodeSet::sources.
};

/// What stands in for some nodes of one kind in a tier of proxies. Its positions are from the world's origin.
struct FarSurface {
    std::uint32_t tier = 0;
    format::SurfaceKind kind = format::SurfaceKind::model;
    PackedSurface surface;

    auto fields(this auto& self) { return std::tie(self.tier, self.kind, self.surface); }
};

/// Nodes with all that they own: what one prefab gives to one sector, a sector's proxy, or a whole sector.
struct NodeSet {
    std::vector<PlacedMesh> meshes;
    std::vector<format::LightNode> lights;
    std::vector<format::DataNode> data_nodes;
    std::vector<std::vector<std::byte>> properties;  ///< Encoded.
    std::vector<std::string> sources;
    std::vector<std::byte> geometry;
    std::vector<FarSurface> far;
    Aabb stands_for;  ///< The bounds of the sectors whose proxies these nodes are.

    auto fields(this auto& self) {
        return std::tie(self.meshes, self.lights, self.data_nodes, self.properties, self.sources, self.geometry,
                        self.far, self.stands_for);
    }

    void append(NodeSet other);
    /// Gives its offset.
    std::uint32_t add_geometry(format::ByteSpan loaded);
    [[nodiscard]] PackedSurface& far_surface(std::uint32_t tier, format::SurfaceKind kind);
};

}  // namespace sprawl::cook::detail
