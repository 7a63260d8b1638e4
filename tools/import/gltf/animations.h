#pragma once

#include <sprawl/import/gltf/document.h>
#include <sprawl/prefab/cast.h>

namespace sprawl::import::gltf {

/// What a node has become in a rig.
struct AnimatedNode {
    std::optional<std::uint32_t> joint;
    format::Run targets;  ///< It starts at a multiple of four.
};

/// The animations whose names give them a role. If none of those is for standing, all the others are.
[[nodiscard]] std::vector<prefab::Clip> read_clips(Document& document, std::span<const AnimatedNode> nodes);

}  // namespace sprawl::import::gltf
