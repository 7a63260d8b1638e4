#pragma once

#include <sprawl/cook/detail/library_cook.h>

namespace sprawl::cook::detail {

/// Gives Manifest::templates.
[[nodiscard]] Result<std::vector<std::byte>> cook_templates(std::span<const prefab::EntityTemplate> templates,
                                                            std::span<const LibraryMesh> meshes);

}  // namespace sprawl::cook::detail
