#pragma once

#include <sprawl/format/material.h>
#include <sprawl/format/mesh.h>

#include <cstddef>
#include <span>
#include <tuple>
#include <vector>

namespace sprawl::cook::detail {

// All that cooking a mesh reads of a material: key_of_materials() goes by these three.
[[nodiscard]] inline uint cluster_flags(const format::Material& material) {
    return ((material.flags & format::kMaterialDoubleSided) != 0 ? format::kClusterDoubleSided : 0) +
           (material.alpha_cutoff > 0 ? format::kClusterAlphaTested : 0);
}
[[nodiscard]] inline bool has_texture(const format::Material& material) {
    return (material.base_colour_map.texture & material.metallic_roughness_map.texture & material.normal_map.texture &
            material.occlusion_map.texture & material.emissive_map.texture) != format::kNoTexture;
}
[[nodiscard]] inline bool has_pattern(const format::Material& material) {
    return material.pattern != format::Pattern::none;
}

/// Already as it will be loaded. Triangles of different materials share none.
struct PackedVertex {
    float3 position;
    format::VertexAttributes attributes;
    uint material;
};

[[nodiscard]] float2 pack_uv(float2 uv, const format::Material& material, bool may_round);
[[nodiscard]] uint pack_normal(float3 normal, bool may_round);

struct PackedSurface {
    std::vector<PackedVertex> vertices;
    std::vector<uint> indices;

    auto fields(this auto& self) { return std::tie(self.vertices, self.indices); }

    /// Joins equal vertices, and drops those that no triangle uses.
    void weld();
    [[nodiscard]] bool is_flat() const;
};

struct Level {
    std::span<const PackedVertex> vertices;
    std::vector<uint> indices;
    float error = 0;
};

/// Adds coarser levels after the only one, as far as each saves enough to be worth its bytes.
void add_simplified_levels(std::vector<Level>& levels, bool lock_border, float largest_error);
/// Makes it as simple as about `error` allows, but never empty.
void coarsen(PackedSurface& surface, float error, bool lock_border);

/// Cuts the levels into clusters, and gives the mesh in format/mesh.h's layout.
[[nodiscard]] std::vector<std::byte> build_clusters(std::span<const Level> levels,
                                                    std::span<const format::Material> materials);

}  // namespace sprawl::cook::detail
