#include <sprawl/cook/detail/mesh_level.h>

#include <meshoptimizer.h>

namespace sprawl::cook::detail {
namespace {

/// A level of one cluster costs no more to draw than a smaller one.
constexpr std::size_t kFewestIndices = 3 * format::kMaxClusterTriangles;
/// Proxies share their clusters, so there even a few triangles count.
constexpr std::size_t kFewestProxyIndices = 3 * 24;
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

class Simplifier {
public:
    Simplifier(std::span<const PackedVertex> vertices, bool lock_border, float largest_error)
        : vertices_(vertices),
          seams_(protect_seams(vertices)),
          options_(meshopt_SimplifyErrorAbsolute | meshopt_SimplifyPermissive |
                   (lock_border ? meshopt_SimplifyLockBorder : meshopt_SimplifyPrune)),
          largest_error_(min(largest_error, kLargestError * meshopt_simplifyScale(positions(), vertices.size(),
                                                                                  sizeof(PackedVertex)))) {
        shading_.reserve(vertices.size());
        for (const PackedVertex& vertex : vertices) {
            shading_.push_back({format::unpack_normal(vertex.attributes.normal),
                                float3(unpack_unorm4x8(vertex.attributes.colour).xyz)});
        }
    }

    [[nodiscard]] float largest_error() const { return largest_error_; }

    /// Its error is from `finer`.
    [[nodiscard]] Level simplify(std::span<const uint> finer, std::size_t target_indices) const {
        Level level{vertices_, std::vector<uint>(finer.size())};
        level.indices.resize(meshopt_simplifyWithAttributes(
            level.indices.data(), finer.data(), finer.size(), positions(), vertices_.size(), sizeof(PackedVertex),
            &shading_[0].normal.x, sizeof(Shading), kShadingWeights.data(), kShadingWeights.size(), seams_.data(),
            target_indices, largest_error_, options_, &level.error));
        return level;
    }

private:
    [[nodiscard]] const float* positions() const { return &vertices_[0].position.x; }

    std::span<const PackedVertex> vertices_;
    std::vector<unsigned char> seams_;
    uint options_;
    float largest_error_;
    std::vector<Shading> shading_;
};

/// Moves the vertices in each cube to one place. Unlike collapsing edges, this is not held up by seams or loose pieces.
PackedSurface merged_in_cubes(const PackedSurface& surface, float cube) {
    PackedSurface merged{surface.vertices, {}};
    std::vector<uint> leaders;
    boost::unordered_flat_map<std::array<float, 3>, uint> first_in_cube;
    for (PackedVertex& vertex : merged.vertices) {
        const float3 place = floor(vertex.position / cube) + 0.0f;
        leaders.push_back(
            first_in_cube.emplace(std::array{place.x, place.y, place.z}, uint(leaders.size())).first->second);
        vertex.position = surface.vertices[leaders.back()].position;
    }
    boost::unordered_flat_set<std::array<uint, 3>> seen;
    for (const auto corners : surface.indices | std::views::chunk(3)) {
        std::array<uint, 3> led{leaders[corners[0]], leaders[corners[1]], leaders[corners[2]]};
        if (led[0] == led[1] || led[1] == led[2] || led[2] == led[0]) continue;
        std::ranges::rotate(led, std::ranges::min_element(led));
        if (seen.insert(led).second) merged.indices.insert(merged.indices.end(), corners.begin(), corners.end());
    }
    merged.weld();
    return merged;
}

}  // namespace

void add_simplified_levels(std::vector<Level>& levels, bool lock_border, float largest_error) {
    if (levels[0].indices.size() < 2 * kFewestIndices) return;
    const Simplifier simplifier{levels[0].vertices, lock_border, largest_error};
    while (levels.size() < format::kMaxMeshLevels && levels.back().indices.size() > kFewestIndices) {
        const Level& finer = levels.back();
        const auto finer_count = float(finer.indices.size());
        Level level = simplifier.simplify(finer.indices,
                                          std::max(kFewestIndices, std::size_t(finer_count * kTargetShare) / 3 * 3));
        if (level.indices.empty() || float(level.indices.size()) > finer_count * kLargestUsefulShare) return;
        level.error += finer.error;
        levels.push_back(std::move(level));
    }
}

void coarsen(PackedSurface& surface, float error, bool lock_border) {
    if (surface.indices.size() <= kFewestProxyIndices || error <= 0) return;
    const Simplifier simplifier{surface.vertices, lock_border, error};
    if (Level level = simplifier.simplify(surface.indices, kFewestProxyIndices); !level.indices.empty()) {
        surface.indices = std::move(level.indices);
        surface.weld();
    }
    if (lock_border || surface.indices.size() <= 2 * kFewestIndices || !std::isnormal(simplifier.largest_error()))
        return;
    if (PackedSurface merged = merged_in_cubes(surface, simplifier.largest_error() / 2); !merged.indices.empty())
        surface = std::move(merged);
}

}  // namespace sprawl::cook::detail
