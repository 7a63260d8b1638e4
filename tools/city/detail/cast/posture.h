// A pose as an animator thinks of it, and the recording of clips from such poses. Angles are in degrees.
#pragma once

#include <sprawl/city/detail/cast/skeleton.h>

#include <functional>

namespace sprawl::city {

constexpr float kUpperArm = 0.285f;
constexpr float kForearm = 0.25f;

struct Turn {
    float pitch = 0;  ///< Forwards.
    float yaw = 0;    ///< To the left.
    float roll = 0;   ///< Lifting the left side.
};

/// The leg reaches for it. While `place` holds still, so does whichever end of the foot is on the ground.
struct Foot {
    float3 place{};   ///< Of the sole under the ankle, were the foot level.
    float pitch = 0;  ///< Above 0 it rocks on its heel, and below on its ball.
    float splay = 6;
};

struct ArmPose {
    float swing = -2;  ///< Forwards.
    float spread = 8;
    float twist = 8;  ///< Inwards.
    float elbow = 14;
    float palm = 0;  ///< Turns the palm from the thigh to the front.
};

/// The default stands at ease.
struct Posture {
    float3 hips{0, kPelvisHeight - 0.006f, 0.005f};
    Turn pelvis;
    Turn chest;  ///< Against the pelvis.
    Turn head;   ///< Against the ground.
    std::array<Foot, 2> feet{{{{0.1f, 0, 0}}, {{-0.1f, 0, 0}}}};
    std::array<ArmPose, 2> arms;
    float phone = 0;  ///< Its size.
};

/// The right arm's.
constexpr ArmPose kUmbrellaArm{.swing = 14, .spread = 10, .twist = 22, .elbow = 92};

/// From the shoulder to the middle of the fist, in the chest's axes.
[[nodiscard]] float3 grip_of(const ArmPose& arm, int side);
/// How far the pelvis could rise before this leg is straight.
[[nodiscard]] float slack_of(const Posture& posture, int side);
/// Bends the elbows as far as it takes to keep the hands out of the ground.
void lift_hands(Posture& posture);
[[nodiscard]] Posture mirrored(Posture posture);

struct KeyPosture {
    float seconds;
    Posture posture;
};

/// A smooth curve that never overshoots, so whatever two keys agree on holds still between them.
[[nodiscard]] Posture between_keys(std::span<const KeyPosture> keys, float seconds);

/// Samples `posture_at(seconds)` at the ends of so many even steps.
[[nodiscard]] prefab::Clip record(format::Role role, float seconds, int steps,
                                  const std::function<Posture(float)>& posture_at);

}  // namespace sprawl::city
