// Meshes as stored: a part `mesh/N` holds one, and a sector any number. The rules in archive.h apply.
#pragma once

#include <sprawl/format/manifest.h>
#include <sprawl/format/mesh.h>

namespace sprawl::format {

constexpr std::size_t kMeshAlignment = 16;
constexpr float kMaxCoordinate = 1e9f;  ///< No position, scale or texture coordinate is larger.
/// Normals take less room if all of a mesh's are rounded to this on the octahedron: about a tenth of a degree.
constexpr float kCoarseNormalStep = 0x1p-9f;

/// Gives the mesh `mesh/index` in mesh.h's layout, with its MeshHeader first.
[[nodiscard]] Result<memory::SharedBytes> decode_library_mesh(ByteSpan raw, std::uint32_t index,
                                                              const Manifest& manifest, memory::Pool& pool);

/// Gives meshes in mesh.h's layout, end to end, which must come to `loaded_bytes`. Every offset, corner and material
/// in them is in range, every number is finite, and every box holds what it should.
[[nodiscard]] Result<memory::SharedBytes> decode_geometry(ByteSpan raw, std::size_t loaded_bytes,
                                                          std::size_t material_count, memory::Pool& pool);

/// The exact inverse. Levels, clusters, vertices and triangles must follow each other with no gaps, and each cluster
/// must number its vertices in the order in which its triangles first use them.
[[nodiscard]] memory::SharedBytes encode_geometry(ByteSpan meshes, memory::Pool& pool);

/// Of a cluster that holds triangles of this material.
[[nodiscard]] inline uint cluster_flags(const Material& material) {
    return ((material.flags & kMaterialDoubleSided) != 0 ? kClusterDoubleSided : 0) |
           (material.alpha_cutoff > 0 ? kClusterAlphaTested : 0) |
           ((material.flags & kMaterialBlended) != 0 ? kClusterBlended : 0) | (material.sway > 0 ? kClusterSways : 0);
}

/// The arrays of a loaded mesh.
template <class Header>
struct BasicMeshView {
    template <class T>
    using Array = std::span<std::conditional_t<std::is_const_v<Header>, const T, T>>;

    explicit BasicMeshView(Array<std::byte> bytes)
        : header(*reinterpret_cast<Header*>(bytes.data())),
          clusters(array<Cluster>(bytes, header.clusters_offset, header.cluster_count)),
          positions(array<float3>(bytes, header.positions_offset, header.vertex_count)),
          attributes(array<VertexAttributes>(bytes, header.attributes_offset, header.vertex_count)),
          triangles(array<uint>(bytes, header.triangles_offset, header.triangle_count)) {}

    Header& header;
    Array<Cluster> clusters;
    Array<float3> positions;
    Array<VertexAttributes> attributes;
    Array<uint> triangles;

private:
    template <class T>
    static Array<T> array(Array<std::byte> bytes, uint offset, uint count) {
        return {reinterpret_cast<Array<T>::pointer>(bytes.data() + offset), count};
    }
};
using MeshView = BasicMeshView<const MeshHeader>;
using MutableMeshView = BasicMeshView<MeshHeader>;

/// The size of a loaded mesh with the counts in `header`: the next one starts that far on.
[[nodiscard]] std::size_t mesh_bytes(const MeshHeader& header);
/// Sets the offsets from the counts.
void lay_out(MeshHeader& header);
/// Sets the boxes of the mesh and of its clusters from the positions.
void fit_boxes(const MutableMeshView& mesh);

/// Calls `visit` with a view of each of the loaded meshes that lie end to end in `meshes`.
template <class Byte, class Visit>
void for_each_mesh(std::span<Byte> meshes, Visit visit) {
    while (!meshes.empty()) {
        const std::conditional_t<std::is_const_v<Byte>, MeshView, MutableMeshView> mesh{meshes};
        visit(mesh);
        meshes = meshes.subspan(mesh_bytes(mesh.header));
    }
}

}  // namespace sprawl::format
