#pragma once

#include <sprawl/format/detail/bytes.h>
#include <sprawl/format/geometry.h>

namespace sprawl::format::detail {

/// Writes the positions and attributes of every mesh in `meshes`, losing nothing but the sign of a zero.
void write_vertices(ByteSpan meshes, Writer& writer, memory::Pool& pool);

/// Fills them into `meshes`, whose headers are sound.
[[nodiscard]] Result<> read_vertices(ByteSpan stored, std::span<std::byte> meshes, memory::Pool& pool);

}  // namespace sprawl::format::detail
