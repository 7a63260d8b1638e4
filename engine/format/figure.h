// A part `figure/N`: one mesh of the cast, and what bends it. The rules in archive.h apply.
#pragma once

#include <sprawl/format/cast.h>

namespace sprawl::format {

/// Most targets move few vertices, so each vertex lists its own.
struct Morphs {
    std::uint32_t target_count = 0;
    /// Where each vertex's shifts start, and last where they all end. Empty without targets.
    std::span<const std::uint32_t> starts;
    std::span<const MorphShift> shifts;
};

struct Figure {
    memory::SharedBytes mesh;                ///< In mesh.h's layout.
    std::span<const VertexWeights> weights;  ///< For each vertex, unless it is rigid.
    Morphs morphs;
    memory::SharedBytes storage;
};

/// Whether a shader can bend a mesh of so many vertices by these.
[[nodiscard]] Result<> check_skin(std::uint32_t vertex_count, std::span<const VertexWeights> weights,
                                  std::uint32_t joint_count, const Morphs& morphs);

[[nodiscard]] Result<Figure> decode_figure(ByteSpan raw, std::uint32_t index, const Cast& cast,
                                           std::size_t material_count, memory::Pool& pool);
[[nodiscard]] memory::SharedBytes encode_figure(ByteSpan mesh, std::span<const VertexWeights> weights,
                                                const Morphs& morphs, memory::Pool& pool);

}  // namespace sprawl::format
