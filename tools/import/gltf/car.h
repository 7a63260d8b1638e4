#pragma once

#include <sprawl/import/gltf/document.h>
#include <sprawl/prefab/world_source.h>

namespace sprawl::import::gltf {

/// The default scene at rest, with its wheels and lamps found by their nodes' names. Materials and images are added to
/// `library`.
[[nodiscard]] prefab::Car read_car(Document& document, prefab::Library& library);

}  // namespace sprawl::import::gltf
