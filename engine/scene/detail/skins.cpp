#include <sprawl/core/assert.h>
#include <sprawl/format/geometry.h>
#include <sprawl/scene/detail/skins.h>

#include <algorithm>

namespace sprawl::scene::detail {
namespace {

const format::MeshHeader& header_of(const memory::SharedBytes& mesh) {
    return *reinterpret_cast<const format::MeshHeader*>(mesh.data());
}

}  // namespace

Result<> check_skin(const memory::SharedBytes& mesh, std::span<const VertexWeights> weights, std::uint32_t joint_count,
                    const format::Morphs& morphs) {
    if (mesh.size() < sizeof(format::MeshHeader) || mesh.size() != format::mesh_bytes(header_of(mesh))) {
        return fail(ErrorCode::bad_input, "a skin takes exactly one mesh");
    }
    return format::check_skin(header_of(mesh).vertex_count, weights, joint_count, morphs);
}

void Skins::add_skin(Changes& changes, GeometryId id, memory::SharedBytes mesh, std::span<const VertexWeights> weights,
                     std::uint32_t joint_count, const format::Morphs& morphs) {
    const auto tail = memory::SharedBytes::allocate(
        memory::pools::rendering, weights.size_bytes() + morphs.starts.size_bytes() + morphs.shifts.size_bytes());
    std::byte* next = tail.data();
    for (const auto bytes : {std::as_bytes(weights), std::as_bytes(morphs.starts), std::as_bytes(morphs.shifts)})
        next = std::ranges::copy(bytes, next).out;
    changes.added_geometry.push_back({id, mesh, tail});
    skins_[id] = {std::move(mesh), joint_count, morphs.target_count};
}

void Skins::add_pose(Changes& changes, GeometryId id, GeometryId skin) {
    const auto found = skins_.find(skin);
    SPRAWL_CHECK(found != skins_.end(), "a pose was added to a geometry that is not a skin");
    ++found->second.pose_count;
    changes.added_geometry.push_back({.id = id, .meshes = found->second.mesh, .is_pose = true});
    const Skin& source = found->second;
    poses_[std::to_underlying(id)] = {skin, header_of(source.mesh).vertex_count, std::uint16_t(source.joint_count),
                                      std::uint16_t(format::pose_matrices(source.joint_count, source.target_count))};
    std::ignore = queue_pose(changes, id);
    changes.poses.back().is_first = true;
}

std::uint32_t Skins::queue_pose(Changes& changes, GeometryId id) {
    Pose& pose = poses_[std::to_underlying(id)];
    SPRAWL_CHECK(pose.vertex_count > 0, "joints were set for a geometry that is not a pose");
    if (pose.change >= changes.poses.size() || changes.poses[pose.change].pose != id) {
        const auto first = static_cast<std::uint32_t>(changes.joints.size());
        pose.change = static_cast<std::uint32_t>(changes.poses.size());
        changes.poses.push_back({.pose = id,
                                 .skin = pose.skin,
                                 .vertex_count = pose.vertex_count,
                                 .first_joint = first,
                                 .first_weights = pose.matrix_count > pose.joint_count ? first + pose.joint_count : 0});
        changes.joints.resize(first + pose.matrix_count, boost::container::default_init);
    }
    return changes.poses[pose.change].first_joint;
}

void Skins::set_pose(Changes& changes, GeometryId id, std::span<const float4x4> joints) {
    const std::uint32_t first = queue_pose(changes, id);
    SPRAWL_CHECK(joints.size() == poses_[std::to_underlying(id)].matrix_count,
                 "a pose takes one matrix for each joint of its skin, and one for each sixteen morph targets");
    std::ranges::copy(joints, changes.joints.begin() + first);
}

void Skins::remove(GeometryId id) {
    if (Pose& pose = poses_[std::to_underlying(id)]; pose.vertex_count > 0) {
        --skins_[std::exchange(pose, {}).skin].pose_count;
    } else if (const auto skin = skins_.find(id); skin != skins_.end()) {
        SPRAWL_CHECK(skin->second.pose_count == 0, "a skin was removed before its poses");
        skins_.erase(skin);
    }
}

}  // namespace sprawl::scene::detail
