#include "fixtures.h"

namespace sprawl::format::test {

Bytes random_mesh(std::mt19937& random, uint cluster_count, float step) {
    const auto below = [&](uint limit) { return uint(random() % limit); };
    const auto number = [&] {  // Often a repeat, as in a building.
        const float value = below(2) ? float(below(3)) : std::uniform_real_distribution{-40.0f, 40.0f}(random);
        return step > 0 ? std::round(value / step) * step + 0.0f : value;
    };
    std::vector<Cluster> clusters;
    std::vector<uint> triangles;
    MeshHeader header{.level_count = 2, .cluster_count = cluster_count};
    header.levels[0] = {0, cluster_count - 1, 0.0f};
    header.levels[1] = {cluster_count - 1, 1, 0.25f};
    while (clusters.size() < cluster_count) {
        clusters.push_back({.first_vertex = header.vertex_count,
                            .first_triangle = uint(triangles.size()),
                            .triangle_count = clusters.empty() ? kMaxClusterTriangles : 1 + below(12),
                            .first_material = below(kMaterialCount - 255),
                            .flags = below(4)});
        uint used = 0;
        const auto corner = [&] { return used == 0 || below(3) == 0 ? used++ : below(used); };
        for (uint count = 0; count < clusters.back().triangle_count; ++count) {
            triangles.push_back(pack_triangle(uint3{corner(), corner(), corner()}, below(256)));
        }
        header.vertex_count += used;
    }
    header.triangle_count = uint(triangles.size());
    lay_out(header);

    Bytes bytes(mesh_bytes(header));
    std::memcpy(bytes.data(), &header, sizeof header);
    const MutableMeshView mesh{bytes};
    std::ranges::copy(clusters, mesh.clusters.begin());
    std::ranges::copy(triangles, mesh.triangles.begin());
    for (float3& position : mesh.positions) position = {number(), number(), number()};
    for (VertexAttributes& attributes : mesh.attributes) {
        const float2 coarse = (float2(uint2(below(1025), below(1025))) - 512.0f) * kCoarseNormalStep;
        const uint normal = step > 0 ? pack_snorm2x16(coarse) : uint(random());
        attributes = {below(2) ? 0 : normal, below(4) ? ~0u : uint(random()), {number(), number()}};
    }
    fit_boxes(mesh);
    return bytes;
}

void expect_safe_to_draw(ByteSpan meshes, std::size_t material_count) {
    const auto holds = [](const auto& box, float3 point) {
        return min_lane(point - (box.centre - box.half_size)) >= 0 && min_lane(box.centre + box.half_size - point) >= 0;
    };
    for_each_mesh(meshes, [&](const MeshView& mesh) {
        const MeshHeader& header = mesh.header;
        ASSERT_LE(std::as_bytes(mesh.triangles).data() + mesh.triangles.size_bytes(), meshes.data() + meshes.size());
        ASSERT_TRUE(header.level_count >= 1 && header.level_count <= kMaxMeshLevels);
        for (const MeshLevel& level : std::span{header.levels, header.level_count}) {
            ASSERT_LE(std::uint64_t{level.first_cluster} + level.cluster_count, mesh.clusters.size());
        }
        for (const Cluster& cluster : mesh.clusters) {
            ASSERT_LE(cluster.triangle_count, kMaxClusterTriangles);
            ASSERT_LE(std::uint64_t{cluster.first_triangle} + cluster.triangle_count, mesh.triangles.size());
            for (const uint triangle : mesh.triangles.subspan(cluster.first_triangle, cluster.triangle_count)) {
                ASSERT_LT(std::uint64_t{cluster.first_material} + triangle_material_offset(triangle), material_count);
                const uint3 corners = triangle_corners(triangle) + cluster.first_vertex;
                for (const uint corner : corners.lanes) {
                    ASSERT_LT(corner, mesh.positions.size());
                    ASSERT_TRUE(holds(cluster, mesh.positions[corner]) && holds(header, mesh.positions[corner]));
                }
            }
        }
    });
}

void Format::attack(const Bytes& sound, const std::function<Result<>(ByteSpan)>& decode) {
    constexpr int kRandomAttacks = 2000;
    const auto is_refused = [&](const Bytes& bytes) {
        const Result<> result = decode(bytes);
        EXPECT_TRUE(result || result.error().code != ErrorCode::over_budget) << result.error().message.view();
        return !result;
    };
    ASSERT_FALSE(is_refused(sound));
    for (std::size_t length = 0; length < sound.size(); ++length) {
        ASSERT_TRUE(is_refused({sound.begin(), sound.begin() + std::ptrdiff_t(length)})) << "cut to " << length;
        Bytes changed = sound;
        changed[length] = ~changed[length];
        is_refused(changed);
    }
    for (int attempt = 0; attempt < kRandomAttacks && !HasFailure(); ++attempt) {
        Bytes changed = sound;
        for (auto changes = 1 + random() % 4; changes > 0; --changes)
            changed[random() % sound.size()] = std::byte(random());
        is_refused(changed);
    }
}

}  // namespace sprawl::format::test
