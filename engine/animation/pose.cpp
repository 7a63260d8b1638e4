#include <sprawl/animation/detail/lanes.h>
#include <sprawl/animation/pose.h>
#include <sprawl/core/assert.h>
#include <sprawl/memory/containers.h>
#include <sprawl/memory/scratch.h>

#include <cstring>

namespace sprawl::animation {
namespace {

using namespace detail;

/// Its last row is taken to be 0 0 0 1.
struct Affine {
    Lanes x, y, z, origin;

    [[nodiscard]] Lanes turn(Lanes v) const { return multiply_add(x, v.xxxx, multiply_add(y, v.yyyy, z * v.zzzz)); }
    [[nodiscard]] Affine operator*(const Affine& inner) const {
        return {turn(inner.x), turn(inner.y), turn(inner.z), turn(inner.origin) + origin};
    }
};

Affine affine_of(const float4x4& matrix) { return std::bit_cast<Affine>(matrix); }

Affine affine_of(Lanes q, Lanes translation, Lanes scale) {
    const Lanes twice = q + q;
    const auto axis = [](Lanes unit_axis, Lanes one, Lanes one_signs, Lanes other, Lanes other_signs) {
        return multiply_add(one, one_signs, multiply_add(other, other_signs, unit_axis));
    };
    translation.w = 1;
    return {axis(Lanes{1, 0, 0, 0}, q.yxxx * twice.yyzz, Lanes{-1, 1, 1, 0}, q.zwww * twice.zzyy, Lanes{-1, 1, -1, 0}) *
                scale.x,
            axis(Lanes{0, 1, 0, 0}, q.xxyy * twice.yxzz, Lanes{1, -1, 1, 0}, q.wzww * twice.zzxx, Lanes{-1, -1, 1, 0}) *
                scale.y,
            axis(Lanes{0, 0, 1, 0}, q.xyxx * twice.zzxx, Lanes{1, 1, -1, 0}, q.wwyy * twice.yxyy, Lanes{1, -1, -1, 0}) *
                scale.z,
            translation};
}

}  // namespace

void blend(const Skeleton& skeleton, ConstPose other, float share, Pose pose) {
    SPRAWL_ASSERT(pose.size() == skeleton.rest.size() && other.size() == pose.size(), "a pose is of another skeleton");
    std::size_t slot = 0;
    for (; slot < skeleton.joint_count(); ++slot)
        pose[slot] = store(unit(mix_rotations(load(pose[slot]), load(other[slot]), share)));
    for (; slot < pose.size(); ++slot) pose[slot] = store(mix(load(pose[slot]), load(other[slot]), share));
}

void to_model_space(const Skeleton& skeleton, ConstPose pose, std::span<float4x4> joints) {
    const std::uint32_t count = skeleton.joint_count();
    SPRAWL_ASSERT(pose.size() == skeleton.rest.size() && joints.size() == count, "a pose is of another skeleton");
    for (std::uint32_t joint = 0; joint < count; ++joint) {
        const Affine local = affine_of(load(pose[joint]), load(pose[count + joint]), load(pose[2 * count + joint]));
        const std::uint32_t parent = skeleton.parents[joint];
        joints[joint] =
            std::bit_cast<float4x4>(parent == format::kNoParent ? local : affine_of(joints[parent]) * local);
    }
}

void to_skinning(const Skeleton& skeleton, ConstPose pose, std::span<float4x4> matrices) {
    SPRAWL_ASSERT(matrices.size() == skeleton.matrix_count(), "the matrices are of another skeleton");
    memory::Scratch scratch;
    Vector<float4x4> joints(skeleton.joint_count(), boost::container::default_init, scratch);
    to_model_space(skeleton, pose, joints);
    for (std::size_t index = 0; const format::Binding& binding : skeleton.bindings)
        matrices[index++] = std::bit_cast<float4x4>(affine_of(joints[binding.joint]) * affine_of(binding.from_mesh));

    if (skeleton.target_count == 0) return;
    const ConstPose weights = pose.subspan(format::slot_of(format::Channel::weights, 0, skeleton.joint_count()));
    matrices.back() = {};
    std::memcpy(&matrices[skeleton.bindings.size()], weights.data(), weights.size_bytes());
}

}  // namespace sprawl::animation
