#include <sprawl/city/detail/cast/posture.h>

namespace sprawl::city {
namespace {

using Rotations = std::array<Quat, kBoneCount>;

/// A knee that locks would snap.
constexpr float kLongestLeg = 2 * kLegBone * 0.9985f;

Quat about_x(float degrees) { return Quat::from_axis_angle({1, 0, 0}, radians(degrees)); }
Quat about_y(float degrees) { return Quat::from_axis_angle({0, 1, 0}, radians(degrees)); }
Quat about_z(float degrees) { return Quat::from_axis_angle({0, 0, 1}, radians(degrees)); }

Quat rotation_of(const Turn& turn, float share = 1) {
    return about_y(turn.yaw * share) * about_x(turn.pitch * share) * about_z(turn.roll * share);
}

Quat shoulder_of(const ArmPose& arm, int side) {
    return about_x(-arm.swing) * about_z(outwards(side) * arm.spread) * about_y(-outwards(side) * arm.twist);
}

Quat rotation_of(const Foot& foot, int side) { return about_y(outwards(side) * foot.splay) * about_x(-foot.pitch); }

/// From the hip to the ankle.
float3 reach_of(const Posture& posture, int side) {
    const Foot& foot = posture.feet[side];
    const float3 pivot(0, 0, foot.pitch > 0 ? kHeel : kBall);
    const float3 ankle = foot.place + rotate(about_y(outwards(side) * foot.splay), pivot) +
                         rotate(rotation_of(foot, side), float3(0, kAnkleHeight, 0) - pivot);
    const float3 hip = place_of(on_side(Bone::thigh, side), Build::broad) - float3(0, kPelvisHeight, 0);
    return ankle - posture.hips - rotate(rotation_of(posture.pelvis), hip);
}

void bend_leg(const Posture& posture, int side, Rotations& rotations) {
    const Foot& foot = posture.feet[side];
    const float3 reach = reach_of(posture, side), up = -normalize(reach);
    // The knee bends the way that the foot points.
    const float3 hinge = rotate(about_y(outwards(side) * foot.splay), {1, 0, 0});
    const float3 forward = normalize(cross(hinge, up));
    const float bend = acos(min(length(reach), kLongestLeg) / (2 * kLegBone)) / radians(1.0f);
    const Quat thigh = Quat::from_matrix({{cross(up, forward), up, forward}}) * about_x(-bend);
    const Quat knee = about_x(2 * bend);
    const auto of = [&](Bone bone) -> Quat& { return rotations[std::size_t(on_side(bone, side))]; };
    of(Bone::thigh) = conjugate(rotation_of(posture.pelvis)) * thigh;
    of(Bone::shin) = knee;
    of(Bone::foot) = conjugate(thigh * knee) * rotation_of(foot, side);
    of(Bone::toes) = about_x(clamp(foot.pitch, -70.0f, 0.0f) * (1 - smoothstep(0.0f, 0.1f, foot.place.y)));
}

Rotations rotations_of(const Posture& posture) {
    Rotations rotations;
    const auto of = [&](Bone bone, int side = 0) -> Quat& { return rotations[std::size_t(on_side(bone, side))]; };
    of(Bone::pelvis) = rotation_of(posture.pelvis);
    of(Bone::spine) = of(Bone::chest) = rotation_of(posture.chest, 0.5f);
    const Quat look = conjugate(of(Bone::pelvis) * of(Bone::spine) * of(Bone::chest)) * rotation_of(posture.head);
    of(Bone::neck) = of(Bone::head) = normalize(Quat{look.x, look.y, look.z, look.w + (look.w < 0 ? -1 : 1)});
    for (const int side : {0, 1}) {
        const ArmPose& arm = posture.arms[side];
        of(Bone::upper_arm, side) = shoulder_of(arm, side);
        of(Bone::forearm, side) = about_x(-arm.elbow) * about_y(outwards(side) * arm.palm / 2);
        of(Bone::hand, side) = about_y(outwards(side) * arm.palm / 2);
        bend_leg(posture, side, rotations);
    }
    return rotations;
}

}  // namespace

float3 grip_of(const ArmPose& arm, int side) {
    const float3 fist(-0.02f * outwards(side), -kForearm - 0.085f, 0);
    return rotate(shoulder_of(arm, side), float3(0, -kUpperArm, 0) + rotate(about_x(-arm.elbow), fist));
}

float slack_of(const Posture& posture, int side) {
    const float3 reach = reach_of(posture, side);
    return sqrt(max(kLongestLeg * kLongestLeg - reach.x * reach.x - reach.z * reach.z, 0.0f)) + reach.y;
}

void lift_hands(Posture& posture) {
    constexpr float kFingers = 0.06f, kTightest = 140;
    const Quat pelvis = rotation_of(posture.pelvis), bend = rotation_of(posture.chest, 0.5f);
    const auto bone = [](Bone end) { return place_of(end, Build::broad) - place_of(parent_of(end), Build::broad); };
    const float3 chest = posture.hips + rotate(pelvis, bone(Bone::spine)) + rotate(pelvis * bend, bone(Bone::chest));
    for (const int side : {0, 1}) {
        ArmPose& arm = posture.arms[side];
        const float3 shoulder = bone(on_side(Bone::upper_arm, side));
        while (arm.elbow < kTightest &&
               chest.y + rotate(pelvis * bend * bend, shoulder + grip_of(arm, side)).y < kFingers)
            arm.elbow += 0.5f;
    }
}

Posture mirrored(Posture posture) {
    std::swap(posture.feet[0], posture.feet[1]);
    std::swap(posture.arms[0], posture.arms[1]);
    for (float3* place : {&posture.hips, &posture.feet[0].place, &posture.feet[1].place}) place->x = -place->x;
    for (Turn* turn : {&posture.pelvis, &posture.chest, &posture.head}) *turn = {turn->pitch, -turn->yaw, -turn->roll};
    return posture;
}

Posture between_keys(std::span<const KeyPosture> keys, float seconds) {
    using Numbers = std::array<float, sizeof(Posture) / sizeof(float)>;
    std::size_t from = 0;
    while (from + 2 < keys.size() && keys[from + 1].seconds <= seconds) ++from;
    const float span = keys[from + 1].seconds - keys[from].seconds,
                share = saturate((seconds - keys[from].seconds) / span);
    Numbers result;
    for (std::size_t number = 0; number < result.size(); ++number) {
        const auto value = [&](std::size_t key) { return std::bit_cast<Numbers>(keys[key].posture)[number]; };
        const auto rate = [&](std::size_t key) {
            return (value(key + 1) - value(key)) / (keys[key + 1].seconds - keys[key].seconds);
        };
        // Fritsch and Butland's tangents.
        const auto handle = [&](std::size_t key) {
            if (key == 0 || key + 1 == keys.size() || rate(key - 1) * rate(key) <= 0) return 0.0f;
            return 2 / (1 / rate(key - 1) + 1 / rate(key)) * span / 3;
        };
        const float start = value(from), end = value(from + 1), out = start + handle(from), in = end - handle(from + 1);
        const float middle = lerp(out, in, share);
        result[number] =
            lerp(lerp(lerp(start, out, share), middle, share), lerp(middle, lerp(in, end, share), share), share);
    }
    return std::bit_cast<Posture>(result);
}

prefab::Clip record(format::Role role, float seconds, int steps, const std::function<Posture(float)>& posture_at) {
    prefab::Clip clip{.role = role, .seconds = seconds};
    for (std::uint32_t bone = 0; bone < kBoneCount; ++bone) clip.tracks.push_back({format::Channel::rotation, bone});
    clip.tracks.push_back({format::Channel::translation, std::uint32_t(Bone::pelvis)});
    clip.tracks.push_back({format::Channel::scale, std::uint32_t(Bone::phone)});
    for (int step = 0; step <= steps; ++step) {
        const float time = seconds * float(step) / float(steps);
        const Posture posture = posture_at(time);
        for (prefab::Track& track : clip.tracks) track.times.push_back(time);
        for (std::size_t bone = 0; const Quat& rotation : rotations_of(posture))
            clip.tracks[bone++].values.push_back(std::bit_cast<float4>(rotation));
        clip.tracks[kBoneCount].values.emplace_back(posture.hips, 0.0f);
        clip.tracks[kBoneCount + 1].values.emplace_back(float3(posture.phone), 0.0f);
    }
    return clip;
}

}  // namespace sprawl::city
