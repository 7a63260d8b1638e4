#pragma once

#include <sprawl/format/material.h>
#include <sprawl/format/mesh.h>

#include <cstddef>
#include <span>
#include <vector>

namespace sprawl::cook::detail {

/// Already as it will be loaded. Triangles of different materials share none.
struct PackedVertex {
    float3 position;
    format::VertexAttributes attributes;
    uint material;
};

struct Level {
    std::span<const PackedVertex> vertices;
    std::vector<uint> indices;
    float error = 0;
};

/// Adds coarser levels after the only one, as far as each saves enough to be worth its bytes.
void add_simplified_levels(std::vector<Level>& levels, bool lock_border);

/// Cuts the levels into clusters, and gives the mesh in format/mesh.h's layout.
[[nodiscard]] std::vector<std::byte> build_clusters(std::span<const Level> levels,
                                                    std::span<const format::Material> materials);

}  // namespace sprawl::cook::detail
