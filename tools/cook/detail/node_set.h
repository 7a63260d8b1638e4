#pragma once

#include <sprawl/format/sector.h>

#include <string>
#include <vector>

namespace sprawl::cook::detail {

struct PlacedMesh {
    format::MeshNode node;
    format::Placement placement;
    std::uint32_t source_offset = 0;
    std::uint32_t source_size = 0;
};

/// Nodes with their own meshes and their names: what one prefab gives to one sector, or a whole sector.
struct NodeSet {
    std::vector<PlacedMesh> meshes;
    std::vector<format::LightNode> lights;
    std::vector<std::byte> geometry;
    std::string sources;

    [[nodiscard]] std::string_view source_of(const PlacedMesh& mesh) const {
        return std::string_view{sources}.substr(mesh.source_offset, mesh.source_size);
    }

    /// For the scratch file, which only this process reads.
    [[nodiscard]] std::vector<std::byte> save() const;
    /// Adds a saved set to this one, and gives the mesh nodes that came with it.
    std::span<PlacedMesh> add_saved(format::ByteSpan saved);
};

}  // namespace sprawl::cook::detail
