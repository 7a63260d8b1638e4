#pragma once

#include <sprawl/format/geometry.h>

#include <cstddef>
#include <span>
#include <tuple>
#include <vector>

namespace sprawl::cook::detail {

// All that cooking a mesh reads of a material is these two and its cluster flags: key_of_materials() goes by them.
[[nodiscard]] inline bool has_texture(const format::Material& material) {
    return ((material.flags & format::kMaterialLayersOnUv) != 0 && material.pattern == format::Pattern::none) ||
           std::ranges::any_of(format::maps_of(material),
                               [](const auto* map) { return map->texture != format::kNoTexture; });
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

/// Cuts the levels into clusters, and gives the mesh in format/mesh.h's layout. `sources` gets what each of its
/// vertices is a copy of.
[[nodiscard]] std::vector<std::byte> build_clusters(std::span<const Level> levels,
                                                    std::span<const format::Material> materials,
                                                    std::vector<const PackedVertex*>* sources = nullptr);

}  // namespace sprawl::cook::detail
