#include <sprawl/cook/detail/mesh_level.h>

#include <meshoptimizer.h>

namespace sprawl::cook::detail {
namespace {

/// A level of one cluster costs no more to draw than a smaller one.
constexpr std::size_t kFewestIndices = 3 * format::kMaxClusterTriangles;
constexpr float kTargetShare = 0.3f;
constexpr float kLargestUsefulShare = 0.6f;
/// Of the mesh's size. With more, a level would be drawn only once the mesh is streamed out.
constexpr float kLargestError = 0.15f;

struct Shading {
    float3 normal;
    float3 colour;
};
constexpr std::array<float, sizeof(Shading) / sizeof(float)> kShadingWeights{0.5f, 0.5f, 0.5f, 1.0f, 1.0f, 1.0f};

/// Creases may be smoothed over, but seams between materials and in texture coordinates must stay where they are.
std::vector<unsigned char> protect_seams(std::span<const PackedVertex> vertices) {
    std::vector<uint> first_at_place(vertices.size());
    meshopt_generatePositionRemap(first_at_place.data(), &vertices[0].position.x, vertices.size(),
                                  sizeof(PackedVertex));
    std::vector<unsigned char> flags(vertices.size());
    for (std::size_t index = 0; index < vertices.size(); ++index) {
        const PackedVertex &vertex = vertices[index], &first = vertices[first_at_place[index]];
        if (vertex.material != first.material || vertex.attributes.uv != first.attributes.uv) {
            flags[index] = meshopt_SimplifyVertex_Protect;
        }
    }
    return flags;
}

}  // namespace

void add_simplified_levels(std::vector<Level>& levels, bool lock_border) {
    if (levels[0].indices.size() < 2 * kFewestIndices) return;
    const std::span<const PackedVertex> vertices = levels[0].vertices;
    const float* positions = &vertices[0].position.x;
    const std::vector<unsigned char> seams = protect_seams(vertices);
    std::vector<Shading> shading;
    shading.reserve(vertices.size());
    for (const PackedVertex& vertex : vertices) {
        shading.push_back(
            {format::unpack_normal(vertex.attributes.normal), float3(unpack_unorm4x8(vertex.attributes.colour).xyz)});
    }
    const float largest_error = kLargestError * meshopt_simplifyScale(positions, vertices.size(), sizeof(PackedVertex));
    const uint options = meshopt_SimplifyErrorAbsolute | meshopt_SimplifyPermissive |
                         (lock_border ? meshopt_SimplifyLockBorder : meshopt_SimplifyPrune);

    while (levels.size() < format::kMaxMeshLevels && levels.back().indices.size() > kFewestIndices) {
        const Level& finer = levels.back();
        const auto finer_count = float(finer.indices.size());
        const std::size_t target = std::max(kFewestIndices, std::size_t(finer_count * kTargetShare) / 3 * 3);
        Level level{vertices, std::vector<uint>(finer.indices.size())};
        level.indices.resize(meshopt_simplifyWithAttributes(
            level.indices.data(), finer.indices.data(), finer.indices.size(), positions, vertices.size(),
            sizeof(PackedVertex), &shading[0].normal.x, sizeof(Shading), kShadingWeights.data(), kShadingWeights.size(),
            seams.data(), target, largest_error, options, &level.error));
        if (level.indices.empty() || float(level.indices.size()) > finer_count * kLargestUsefulShare) return;
        level.error += finer.error;
        levels.push_back(std::move(level));
    }
}

}  // namespace sprawl::cook::detail
