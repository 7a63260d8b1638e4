#include <sprawl/cook/detail/boxes.h>
#include <sprawl/cook/detail/mesh_level.h>
#include <sprawl/format/geometry.h>

namespace sprawl::cook::detail {
namespace {

using format::kMaxClusterTriangles;

constexpr uint kMaterialWindow = 256;

struct Triangle {
    float3 centre;  ///< Of its box, which the two halves of a rectangle share, so they stay together.
    uint first_index;
    uint group;  ///< The first material of its window, plus its cluster's flags. A cluster holds one group.
};

uint group_of(uint index, const format::Material& material) {
    return index / kMaterialWindow * kMaterialWindow + cluster_flags(material);
}

class MeshBuilder {
public:
    void add_level(const Level& level, std::span<const format::Material> materials) {
        std::vector<Triangle> triangles;
        triangles.reserve(level.indices.size() / 3);
        for (uint first = 0; first < level.indices.size(); first += 3) {
            Aabb box;
            for (uint corner = 0; corner < 3; ++corner)
                box.grow(level.vertices[level.indices[first + corner]].position);
            const uint material = level.vertices[level.indices[first]].material;
            triangles.push_back({box.centre(), first, group_of(material, materials[material])});
        }
        if (!std::ranges::is_sorted(triangles, {}, &Triangle::group)) {
            std::ranges::stable_sort(triangles, {}, &Triangle::group);
        }

        const auto first_cluster = uint(clusters_.size());
        slots_.assign(level.vertices.size(), kUnused);
        for (std::span<Triangle> rest = triangles; !rest.empty();) {
            const auto count =
                std::size_t(std::ranges::upper_bound(rest, rest[0].group, {}, &Triangle::group) - rest.begin());
            split(level, rest.first(count));
            rest = rest.subspan(count);
        }
        header_.levels[header_.level_count++] = {first_cluster, uint(clusters_.size()) - first_cluster, level.error};
    }

    [[nodiscard]] const std::vector<const PackedVertex*>& vertices() const { return vertices_; }

    std::vector<std::byte> finish() {
        header_.cluster_count = uint(clusters_.size());
        header_.vertex_count = uint(vertices_.size());
        header_.triangle_count = uint(triangles_.size());
        format::lay_out(header_);
        std::vector<std::byte> bytes(format::mesh_bytes(header_));
        std::memcpy(bytes.data(), &header_, sizeof header_);
        const format::MutableMeshView mesh{bytes};
        std::ranges::copy(clusters_, mesh.clusters.begin());
        std::ranges::copy(triangles_, mesh.triangles.begin());
        std::ranges::transform(vertices_, mesh.positions.begin(), &PackedVertex::position);
        std::ranges::transform(vertices_, mesh.attributes.begin(), &PackedVertex::attributes);
        format::fit_boxes(mesh);
        return bytes;
    }

private:
    static constexpr uint kUnused = ~0u;

    /// Halves along the longest side, at a whole number of clusters: the boxes are tight, and all but one are full.
    void split(const Level& level, std::span<Triangle> triangles) {
        if (triangles.size() <= kMaxClusterTriangles) return add_cluster(level, triangles);
        Aabb box;
        for (const Triangle& triangle : triangles) box.grow(triangle.centre);
        const int axis = longest_axis(box);
        const std::size_t cluster_count = (triangles.size() + kMaxClusterTriangles - 1) / kMaxClusterTriangles;
        const std::size_t half = cluster_count / 2 * kMaxClusterTriangles;
        std::ranges::nth_element(
            triangles, triangles.begin() + std::ptrdiff_t(half), {},
            [axis](const Triangle& triangle) { return std::pair{triangle.centre[axis], triangle.first_index}; });
        split(level, triangles.first(half));
        split(level, triangles.subspan(half));
    }

    void add_cluster(const Level& level, std::span<Triangle> triangles) {
        std::ranges::sort(triangles, {}, &Triangle::first_index);  // The author's order compresses best.
        const format::Cluster cluster{.first_vertex = uint(vertices_.size()),
                                      .first_triangle = uint(triangles_.size()),
                                      .triangle_count = uint(triangles.size()),
                                      .first_material = triangles[0].group / kMaterialWindow * kMaterialWindow,
                                      .flags = triangles[0].group % kMaterialWindow};
        for (const Triangle& triangle : triangles) {
            uint3 corners;
            for (int corner = 0; corner < 3; ++corner) {
                const uint index = level.indices[triangle.first_index + uint(corner)];
                if (slots_[index] == kUnused || slots_[index] < cluster.first_vertex) {
                    slots_[index] = uint(vertices_.size());
                    vertices_.push_back(&level.vertices[index]);
                }
                corners[corner] = slots_[index] - cluster.first_vertex;
            }
            const uint material = level.vertices[level.indices[triangle.first_index]].material;
            triangles_.push_back(format::pack_triangle(corners, material - cluster.first_material));
        }
        clusters_.push_back(cluster);
    }

    format::MeshHeader header_{};
    std::vector<format::Cluster> clusters_;
    std::vector<const PackedVertex*> vertices_;
    std::vector<uint> triangles_;
    std::vector<uint> slots_;  ///< Where each of the level's vertices was last put in `vertices_`.
};

}  // namespace

std::vector<std::byte> build_clusters(std::span<const Level> levels, std::span<const format::Material> materials,
                                      std::vector<const PackedVertex*>* sources) {
    MeshBuilder builder;
    for (const Level& level : levels) builder.add_level(level, materials);
    if (sources != nullptr) *sources = builder.vertices();
    return builder.finish();
}

}  // namespace sprawl::cook::detail
