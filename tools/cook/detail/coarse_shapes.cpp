#include <sprawl/cook/detail/coarse_shapes.h>
#include <sprawl/cook/detail/parallel.h>
#include <sprawl/cook/detail/rounding.h>

namespace sprawl::cook::detail {
namespace {

template <class Levels>
const auto& coarsest_of(const Levels& levels, float error) {
    return *std::prev(std::ranges::partition_point(levels, [=](const auto& level) { return level.error <= error; }));
}

const format::MeshLevel& coarsest_of(const format::MeshView& mesh, float error) {
    return coarsest_of(std::span{mesh.header.levels, mesh.header.level_count}, error);
}

PackedSurface finished(PackedSurface shape, const MeshFacts& facts, float error_left, bool is_ground) {
    shape.weld();
    if (!facts.has_authored_levels) coarsen(shape, error_left, is_ground || shape.is_flat());
    return shape;
}

}  // namespace

float error_before_scaling(float metres, float3 scale) {
    constexpr float kSmallestScale = 1e-9f;
    return quarter_octave_below(metres / max(max_lane(abs(scale)), kSmallestScale));
}

PackedSurface coarse_shape(const CookedMesh& mesh, float error, bool is_ground) {
    const Level& level = coarsest_of(mesh.levels, error);
    return finished({{level.vertices.begin(), level.vertices.end()}, level.indices}, mesh.facts, error - level.error,
                    is_ground);
}

PackedSurface coarsest_level(const format::MeshView& mesh, float error) {
    const format::MeshLevel& level = coarsest_of(mesh, error);
    PackedSurface shape;
    for (const format::Cluster& cluster : mesh.clusters.subspan(level.first_cluster, level.cluster_count)) {
        const auto start = uint(shape.vertices.size());
        for (const uint triangle : mesh.triangles.subspan(cluster.first_triangle, cluster.triangle_count)) {
            for (const uint3 corners = format::triangle_corners(triangle); const uint corner : corners.lanes) {
                shape.indices.push_back(start + corner);
                if (start + corner < shape.vertices.size()) continue;  // Vertices come in order of first use.
                const uint vertex = cluster.first_vertex + corner;
                shape.vertices.push_back({mesh.positions[vertex], mesh.attributes[vertex],
                                          cluster.first_material + format::triangle_material_offset(triangle)});
            }
        }
    }
    return shape;
}

Result<const PackedSurface*> CoarseShapes::of(const StoredMesh& mesh, float error, bool is_ground) {
    std::unique_lock map_lock{mutex_};
    Entry& entry = entries_[key_of(mesh.part.checksum, mesh.facts.has_authored_levels, error, is_ground)];
    map_lock.unlock();

    const std::scoped_lock lock{entry.mutex};
    if (entry.shape.indices.empty()) {
        const memory::SharedBytes raw = SPRAWL_TRY(store_.get(mesh.part));
        const memory::SharedBytes loaded =
            SPRAWL_TRY(format::decode_geometry(raw.span(), mesh.facts.info.loaded_bytes, material_count_, pool()));
        const format::MeshView view{loaded.span()};
        entry.shape =
            finished(coarsest_level(view, error), mesh.facts, error - coarsest_of(view, error).error, is_ground);
    }
    return &entry.shape;
}

}  // namespace sprawl::cook::detail
