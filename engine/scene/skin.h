// How joints move a mesh's vertices.
#pragma once

#include <sprawl/math/packing.h>

namespace sprawl::scene {

constexpr uint kMaxSkinJoints = 256;

/// Up to four joints, and their pull on one vertex: a byte for each.
struct VertexWeights {
    uint joints;
    uint weights;  ///< Only their ratios matter.

    uint joint(uint index) const { return (joints >> (8u * index)) & 0xffu; }
};

/// Joints are below kMaxSkinJoints, and weights from 0 to 1.
inline VertexWeights pack_weights(uint4 joints, float4 weights) {
    return {joints.x | (joints.y << 8) | (joints.z << 16) | (joints.w << 24), pack_unorm4x8(weights)};
}

}  // namespace sprawl::scene
