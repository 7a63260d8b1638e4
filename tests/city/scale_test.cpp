// The largest city, judged by the tiles round its origin and a sample of the rest.
#include "built_city.h"

#include <sprawl/city/generator.h>
#include <sprawl/math/functions.h>

#include <gtest/gtest.h>

#include <map>
#include <set>

namespace sprawl::city::test {
namespace {

constexpr double kTile = 256;
constexpr float kProxyDistance = 1000, kCoarseProxyDistance = 3000;

/// The middle of a tile of a square city whose side is an even number of tiles.
Point middle_of(const prefab::WorldSource& city, std::size_t tile) {
    const auto side = std::size_t(std::sqrt(city.prefab_count()));
    const auto metres = [&](std::size_t index) { return (double(index) + 0.5 - double(side) / 2) * kTile; };
    return {metres(tile % side), metres(tile / side)};
}

bool is_within(double x, double z, double reach) { return std::abs(x) < reach && std::abs(z) < reach; }

struct Extent {
    float3 centre;
    float3 size;
};

Extent extent_of(const prefab::Mesh& mesh) {
    float3 low(1e9f), high(-1e9f);
    for (const prefab::Vertex& vertex : mesh.levels[0].surface.vertices) {
        low = min(low, vertex.position);
        high = max(high, vertex.position);
    }
    return {(low + high) / 2.0f, high - low};
}

struct Census {
    explicit Census(const prefab::Library& all) : library(all) {
        for (const prefab::Mesh& mesh : library.meshes) extents.push_back(extent_of(mesh));
    }

    /// The tile stands for `weight` like it.
    void add(const prefab::Prefab& tile, Point middle, double weight) {
        std::set<std::tuple<std::uint32_t, double, double, double, float>> placed;
        for (const prefab::MeshNode& node : tile.nodes) {
            const bool is_prop = node.mesh.owner == prefab::MeshRef::Owner::library;
            const prefab::Mesh& mesh = is_prop ? library.meshes[node.mesh.index] : tile.meshes[node.mesh.index];
            const float3 size = (is_prop ? extents[node.mesh.index] : extent_of(mesh)).size * node.scale;
            const Metres3& at = node.position;
            (node.kind == SurfaceKind::foliage ? foliage : nodes) += weight;
            // At 1080p and 60°, a metre spans 935 pixels from a metre away.
            late += !node.is_skyline && 935.3f * length(size) > 16 * node.streaming_distance;
            if (std::hypot(at.x, at.y, at.z) < (node.is_skyline ? kProxyDistance : node.streaming_distance))
                attached += weight;
            if (node.is_skyline) add_skyline(node, mesh, middle, weight);
            if (node.kind == SurfaceKind::foliage || !is_prop || max_lane(size) < 0.2f || !is_within(at.x, at.z, 1000))
                continue;
            if (!placed.emplace(node.mesh.index, at.x, at.y, at.z, node.rotation.y).second) continue;
            ++central;
            inner += is_within(at.x, at.z + kTile, 2 * kTile) && at.z < kTile;
            central_meshes.insert(node.mesh.index);
        }
        for (const prefab::LightNode& light : tile.lights) {
            if (std::hypot(light.position.x, light.position.z) < light.streaming_distance + light.light.range)
                lights += weight;
        }
    }

    void add_skyline(const prefab::MeshNode& node, const prefab::Mesh& mesh, Point middle, double weight) {
        EXPECT_LT(node.seed, 256u);
        EXPECT_GE(node.streaming_distance, kProxyDistance);
        if (node.streaming_distance > kProxyDistance && std::hypot(middle.x, middle.z) < kCoarseProxyDistance)
            fine_triangles += weight * double(level_within(mesh, 1).materials.size());
        if (node.streaming_distance > kCoarseProxyDistance)
            coarse_triangles += weight * double(level_within(mesh, 4).materials.size());
    }

    const prefab::Library& library;
    std::vector<Extent> extents;
    double nodes = 0, foliage = 0, central = 0, inner = 0, attached = 0, lights = 0;
    double fine_triangles = 0, coarse_triangles = 0;
    int late = 0;
    std::set<std::uint32_t> central_meshes;
};

TEST(LargestCity, ReachesItsCountsWithinItsBudgetsAndIsAsDenseAsASmallerOne) {
    constexpr std::size_t kOneIn = 47;
    const auto city = build_city(generate_city({kMaxGeneratedKm, 1}), neon_style());
    Census census(city->library());
    for (std::size_t tile = 0; tile < city->prefab_count(); ++tile) {
        const Point middle = middle_of(*city, tile);
        const bool is_central = is_within(middle.x, middle.z, 1000);
        if (is_central || tile % kOneIn == 0) census.add(city->build_prefab(tile), middle, is_central ? 1 : kOneIn);
    }
    // A sample this small is good to about a tenth.
    EXPECT_NEAR(census.nodes, 16e6, 1.6e6);
    EXPECT_NEAR(census.foliage, 32e6, 3.2e6);
    EXPECT_GE(census.central / 4, 450'000);
    EXPECT_EQ(census.late, 0);
    EXPECT_LT(census.attached, 400'000);
    EXPECT_LT(census.lights, 20'000);
    constexpr double kTriangleBytes = 60;
    EXPECT_LT(census.fine_triangles * kTriangleBytes, 100e6);
    EXPECT_LT(census.coarse_triangles * kTriangleBytes, 60e6);

    // Meshes that differ only in size or colour count as one.
    std::set<std::vector<long>> shapes;
    for (const std::uint32_t index : census.central_meshes) {
        const Extent& extent = census.extents[index];
        std::vector<long> shape;
        for (const prefab::Vertex& vertex : city->library().meshes[index].levels[0].surface.vertices) {
            for (const float share : ((vertex.position - extent.centre) / max(extent.size, 1e-3f)).lanes)
                shape.push_back(std::lround(share * 15));
        }
        shapes.insert(std::move(shape));
    }
    EXPECT_GE(shapes.size(), 200u);

    const auto smaller = build_city(generate_city({4, 1}), neon_style());
    Census other(smaller->library());
    for (std::size_t tile = 0; tile < smaller->prefab_count(); ++tile) {
        const Point middle = middle_of(*smaller, tile);
        if (is_within(middle.x, middle.z + kTile, 2 * kTile)) other.add(smaller->build_prefab(tile), middle, 1);
    }
    EXPECT_NEAR(other.inner / census.inner, 1, 0.12);
}

}  // namespace
}  // namespace sprawl::city::test
