#pragma once

#include <sprawl/import/gltf/document.h>
#include <sprawl/import/gltf/vectors.h>

namespace sprawl::import::gltf {

constexpr std::size_t kNoParent = ~std::size_t{0};

struct Hierarchy {
    std::vector<std::size_t> parents;  ///< For every node of the file,
    std::vector<Transform> to_world;   ///< as is this.
    std::vector<std::size_t> shown;    ///< The nodes of the default scene, in the file's order.
};

/// Refuses cycles, and nodes with two parents. The default scene is the one named, or the first, or else every node.
[[nodiscard]] Hierarchy read_hierarchy(const Document& document);

}  // namespace sprawl::import::gltf
