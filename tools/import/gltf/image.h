#pragma once

#include <sprawl/import/gltf/document.h>
#include <sprawl/prefab/world_source.h>

#include <optional>

namespace sprawl::import::gltf {

/// Decodes a PNG or JPEG image. One that is missing or damaged gives a warning and nothing; one too large is refused.
[[nodiscard]] std::optional<prefab::Image> read_image(Document& document, const Json& image);

}  // namespace sprawl::import::gltf
