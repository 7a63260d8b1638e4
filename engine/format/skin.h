// How joints and morph targets move a mesh's vertices, as stored and as shaders read it.
#pragma once

#include <sprawl/math/packing.h>

namespace sprawl::format {

constexpr uint kMaxSkinJoints = 256;
constexpr uint kMaxMorphTargets = 256;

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

/// What one morph target adds to one vertex at a weight of 1, before the joints move it.
struct MorphShift {
    uint target;
    float3 position;
    float3 normal;
};

/// A pose is a matrix for each joint, and then its targets' weights, sixteen to a matrix.
constexpr uint pose_matrices(uint joint_count, uint target_count) { return joint_count + (target_count + 15u) / 16u; }

}  // namespace sprawl::format
