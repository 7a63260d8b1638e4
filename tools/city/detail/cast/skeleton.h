// The bones of a person who is 1.76 m tall, stands on the origin and faces +Z. At rest every limb hangs straight down.
#pragma once

#include <sprawl/prefab/cast.h>

namespace sprawl::city {

/// Each limb's right bone follows its left. The two props have no size until a clip gives them one.
enum class Bone : std::uint8_t {
    pelvis,
    spine,
    chest,
    neck,
    head,
    upper_arm,
    forearm = upper_arm + 2,
    hand = forearm + 2,
    thigh = hand + 2,
    shin = thigh + 2,
    foot = shin + 2,
    toes = foot + 2,
    phone = toes + 2,
    umbrella,
};
constexpr std::size_t kBoneCount = std::size_t(Bone::umbrella) + 1;

/// 0 is the left side and 1 the right.
constexpr Bone on_side(Bone bone, int side) { return Bone(int(bone) + side); }
constexpr float outwards(int side) { return side == 0 ? 1 : -1; }

/// Each has its own skeleton and its own way of walking.
enum class Build : std::uint8_t { broad, slight };
constexpr std::array kBuilds{Build::broad, Build::slight};

constexpr float kPelvisHeight = 0.96f;
constexpr float kLegBone = 0.42f;  ///< The length of the thigh, and of the shin.
constexpr float kAnkleHeight = 0.08f;
constexpr float kHeel = -0.06f;  ///< How far ahead of the ankle the foot rolls,
constexpr float kBall = 0.125f;  ///< at each end of a step.

[[nodiscard]] Bone parent_of(Bone bone);
/// At rest.
[[nodiscard]] float3 place_of(Bone bone, Build build);
/// It has no clips.
[[nodiscard]] prefab::Rig make_skeleton(Build build);

}  // namespace sprawl::city
