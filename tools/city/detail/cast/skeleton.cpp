#include <sprawl/city/detail/cast/posture.h>

namespace sprawl::city {

using enum Bone;

Bone parent_of(Bone bone) {
    if (bone == phone) return hand;
    if (bone == umbrella || bone == upper_arm || bone == on_side(upper_arm, 1)) return chest;
    if (bone == pelvis || bone == thigh || bone == on_side(thigh, 1)) return pelvis;
    return Bone(int(bone) - (bone <= head ? 1 : 2));
}

float3 place_of(Bone bone, Build build) {
    constexpr std::array<float3, 5> kTrunk{
        {{0, kPelvisHeight, 0}, {0, 1.08f, -0.01f}, {0, 1.24f, -0.015f}, {0, 1.49f, -0.02f}, {0, 1.59f, -0.005f}}};
    if (bone <= head) return kTrunk[std::size_t(bone)];
    if (bone == phone) return place_of(hand, build) + float3(-0.03f, -0.1f, 0.01f);
    if (bone == umbrella) return place_of(on_side(upper_arm, 1), build) + grip_of(kUmbrellaArm, 1);

    const float shoulder = build == Build::broad ? 0.185f : 0.16f;
    constexpr float kHip = 0.088f;
    const std::array<float3, 7> limbs{{{shoulder, 1.415f, -0.015f},
                                       {shoulder, 1.415f - kUpperArm, -0.015f},
                                       {shoulder, 1.415f - kUpperArm - kForearm, -0.015f},
                                       {kHip, kAnkleHeight + 2 * kLegBone, 0},
                                       {kHip, kAnkleHeight + kLegBone, 0},
                                       {kHip, kAnkleHeight, 0},
                                       {kHip, 0, kBall}}};
    const int index = int(bone) - int(upper_arm);
    return limbs[std::size_t(index / 2)] * float3(outwards(index % 2), 1, 1);
}

prefab::Rig make_skeleton(Build build) {
    prefab::Rig rig;
    for (std::uint32_t index = 0; index < kBoneCount; ++index) {
        const auto bone = Bone(index);
        const float3 place = place_of(bone, build);
        prefab::Joint& joint = rig.joints.emplace_back(prefab::Joint{.translation = place});
        if (bone != pelvis) {
            joint.parent = std::uint32_t(parent_of(bone));
            joint.translation -= place_of(parent_of(bone), build);
        }
        if (bone >= phone) joint.scale = {};
        rig.bindings.push_back({index});
        rig.bindings.back().from_mesh.columns[3] = float4(-place, 1.0f);
    }
    return rig;
}

}  // namespace sprawl::city
