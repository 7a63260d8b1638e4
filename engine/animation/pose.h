// Poses, and the matrices that they come to. Threads: all of these are pure. Temporaries come from scratch memory.
#pragma once

#include <sprawl/format/clip.h>

namespace sprawl::animation {

/// Slots, as format::Channel lays them out. Each joint's are relative to its parent.
using Pose = std::span<float4>;
using ConstPose = std::span<const float4>;

struct Skeleton {
    Skeleton(const format::Cast& cast, const format::Rig& rig)
        : parents{rig.joints.of(cast.parents)},
          bindings{rig.bindings.of(cast.bindings)},
          rest{rig.rest().of(cast.rest)},
          target_count{rig.target_count} {}

    [[nodiscard]] std::uint32_t joint_count() const { return std::uint32_t(parents.size()); }
    /// How many to_skinning() writes.
    [[nodiscard]] std::uint32_t matrix_count() const {
        return format::pose_matrices(std::uint32_t(bindings.size()), target_count);
    }

    std::span<const std::uint32_t> parents;
    std::span<const format::Binding> bindings;
    ConstPose rest;
    std::uint32_t target_count;
};

/// Writes the slots that the clip has tracks for, and leaves the others. Outside its keys, a track holds still.
void sample(const format::Clip& clip, float seconds, Pose pose);
/// The same, but moves those slots only `share` of the way, so that an arm can wave over a walk.
void overlay(const format::Clip& clip, float seconds, float share, Pose pose);
/// Moves every slot `share` of the way to the other pose's.
void blend(const Skeleton& skeleton, ConstPose other, float share, Pose pose);

/// From each joint's space to the model's.
void to_model_space(const Skeleton& skeleton, ConstPose pose, std::span<float4x4> joints);
/// What scene::Scene::set_pose() takes: a matrix for each binding, and then the weights of the morph targets.
void to_skinning(const Skeleton& skeleton, ConstPose pose, std::span<float4x4> matrices);

}  // namespace sprawl::animation
