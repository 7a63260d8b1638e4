#pragma once

#include <sprawl/cook/detail/archive_writer.h>

namespace sprawl::cook::detail {

/// Appends the parts `cast`, `figure/N` and `clip/N`, unless the cast is empty.
[[nodiscard]] Result<> cook_cast(const prefab::Cast& cast, std::span<const format::Material> materials, Store& store,
                                 ArchiveWriter& archive);

}  // namespace sprawl::cook::detail
