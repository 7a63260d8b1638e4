// EXT_mesh_gpu_instancing.
#pragma once

#include <sprawl/import/gltf/document.h>

namespace sprawl::import::gltf {

/// Refuses nodes that together declare more instances than the limits, before any is made.
void check_instance_counts(const Document& document, std::span<const std::size_t> nodes);

}  // namespace sprawl::import::gltf
