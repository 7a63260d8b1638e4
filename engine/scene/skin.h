#pragma once

#include <sprawl/format/skin.h>

namespace sprawl::scene {

using format::kMaxSkinJoints;
using format::pack_weights;
using format::VertexWeights;

/// A frame with more of either allocates.
constexpr uint kPosesInAFrame = 4096;
constexpr uint kJointsInAFrame = 81920;

}  // namespace sprawl::scene
