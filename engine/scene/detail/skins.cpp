#include <sprawl/core/assert.h>
#include <sprawl/format/geometry.h>
#include <sprawl/scene/detail/skins.h>

#include <algorithm>
#include <cstring>

namespace sprawl::scene::detail {
namespace {

const format::MeshHeader& header_of(const memory::SharedBytes& mesh) {
    return *reinterpret_cast<const format::MeshHeader*>(mesh.data());
}

}  // namespace

Result<> check_skin(const memory::SharedBytes& mesh, std::span<const VertexWeights> weights,
                    std::uint32_t joint_count) {
    if (mesh.size() < sizeof(format::MeshHeader) || mesh.size() != format::mesh_bytes(header_of(mesh))) {
        return fail(ErrorCode::bad_input, "a skin takes exactly one mesh");
    }
    if (joint_count == 0 || joint_count > kMaxSkinJoints) {
        return fail(ErrorCode::bad_input, "a skin has from 1 to ", kMaxSkinJoints, " joints, not ", joint_count);
    }
    if (weights.empty() || weights.size() != header_of(mesh).vertex_count) {
        return fail(ErrorCode::bad_input, "a skin has weights for ", weights.size(), " vertices, but its mesh has ",
                    header_of(mesh).vertex_count);
    }
    for (std::size_t vertex = 0; vertex < weights.size(); ++vertex) {
        const VertexWeights& own = weights[vertex];
        if (own.weights == 0) return fail(ErrorCode::bad_input, "vertex ", vertex, " of a skin has no weight");
        const uint highest = std::max({own.joint(0), own.joint(1), own.joint(2), own.joint(3)});
        if (highest >= joint_count) {
            return fail(ErrorCode::bad_input, "vertex ", vertex, " of a skin names joint ", highest, " of ",
                        joint_count);
        }
    }
    return {};
}

void Skins::add_skin(Changes& changes, GeometryId id, memory::SharedBytes mesh, std::span<const VertexWeights> weights,
                     std::uint32_t joint_count) {
    const auto tail = memory::SharedBytes::allocate(memory::pools::rendering, weights.size_bytes());
    std::memcpy(tail.data(), weights.data(), weights.size_bytes());
    changes.added_geometry.push_back({id, mesh, tail});
    skins_[id] = {std::move(mesh), joint_count};
}

void Skins::add_pose(Changes& changes, GeometryId id, GeometryId skin, std::span<const float4x4> joints) {
    const auto found = skins_.find(skin);
    SPRAWL_CHECK(found != skins_.end(), "a pose was added to a geometry that is not a skin");
    ++found->second.pose_count;
    changes.added_geometry.push_back({.id = id, .meshes = found->second.mesh, .is_pose = true});
    poses_[id] = {skin};
    set_pose(changes, id, joints);
    changes.poses.back().is_first = true;
}

void Skins::set_pose(Changes& changes, GeometryId id, std::span<const float4x4> joints) {
    const auto found = poses_.find(id);
    SPRAWL_CHECK(found != poses_.end(), "joints were set for a geometry that is not a pose");
    Pose& pose = found->second;
    const Skin& skin = skins_[pose.skin];
    SPRAWL_CHECK(joints.size() == skin.joint_count, "a pose takes one matrix for each joint of its skin");
    if (pose.change >= changes.poses.size() || changes.poses[pose.change].pose != id) {
        pose.change = static_cast<std::uint32_t>(changes.poses.size());
        changes.poses.push_back(
            {id, pose.skin, header_of(skin.mesh).vertex_count, static_cast<std::uint32_t>(changes.joints.size())});
        changes.joints.resize(changes.joints.size() + joints.size());
    }
    std::ranges::copy(joints, changes.joints.begin() + changes.poses[pose.change].first_joint);
}

void Skins::remove(GeometryId id) {
    if (const auto pose = poses_.find(id); pose != poses_.end()) {
        --skins_[pose->second.skin].pose_count;
        poses_.erase(pose);
    } else if (const auto skin = skins_.find(id); skin != skins_.end()) {
        SPRAWL_CHECK(skin->second.pose_count == 0, "a skin was removed before its poses");
        skins_.erase(skin);
    }
}

}  // namespace sprawl::scene::detail
