// Moves the vertices of poses by their morph targets and joints, then fits their boxes. A pose is a whole mesh, so
// nothing that culls, rasterises or shades needs to know of joints.
#pragma once

#include <sprawl/format/skin.h>
#include <sprawl/render/detail/common/scene_data.h>

namespace sprawl::render {

constexpr uint kSkinGroupSize = 64;

struct alignas(16) PoseJob {
    Ptr<const format::MeshHeader> skin;  ///< Its weights follow it, and then any morph targets.
    Ptr<format::MeshHeader> pose;
    uint first_joint;
    uint first_weights;  ///< As in scene::PoseChange.
    uint update;         ///< For the pose's history.
};

struct SkinArgs {
    Ptr<const PoseJob> jobs;
    Ptr<const float4x4> joints;
};

struct MorphedVertex {
    float3 position;
    float3 normal;
};

inline MorphedVertex morphed(const SkinArgs& args, const PoseJob& job, uint vertex) {
    MorphedVertex result{positions_of(job.skin)[vertex], format::unpack_normal(attributes_of(job.skin)[vertex].normal)};
    if (job.first_weights == 0u) return result;
    const uint count = job.skin->vertex_count;
    const Ptr<const uint> starts =
        job.skin.at_byte<const uint>(tail_offset(job.skin) + count * uint(sizeof(format::VertexWeights)));
    const Ptr<const format::MorphShift> shifts = starts.at_byte<const format::MorphShift>(4u * (count + 1u));
    const Ptr<const float> weights = args.joints.at_byte<const float>(job.first_weights * uint(sizeof(float4x4)));
    for (uint index = starts[vertex]; index < starts[vertex + 1u]; ++index) {
        const format::MorphShift shift = shifts[index];
        const float weight = weights[shift.target];
        result.position += shift.position * weight;
        result.normal += shift.normal * weight;
    }
    return result;
}

/// One row of groups for each job.
SL_COMPUTE(kSkinGroupSize, 1, 1) inline void skin_vertices(const SkinArgs& args) {
    const PoseJob job = args.jobs[group_id().y];
    const uint vertex = thread_id().x;
    if (vertex >= job.skin->vertex_count) return;
    const uint tail = tail_offset(job.skin);
    const format::VertexWeights pull = job.skin.at_byte<const format::VertexWeights>(tail)[vertex];
    float4 weights = unpack_unorm4x8(pull.weights);
    weights /= sum_lanes(weights);
    Placement blend{};
    for (uint index = 0; index < 4u; ++index) {
        if (weights[index] == 0.0f) continue;
        const float4x4 joint = args.joints[job.first_joint + pull.joint(index)];
        for (uint axis = 0; axis < 3u; ++axis)
            blend.axes.columns[axis] += float3(joint.columns[axis].xyz) * weights[index];
        blend.origin += float3(joint.columns[3].xyz) * weights[index];
    }

    const Ptr<float3> positions = job.pose.at_byte<float3>(job.skin->positions_offset);
    job.pose.at_byte<float3>(tail + uint(sizeof(PoseHistory)))[vertex] = positions[vertex];
    const MorphedVertex unbent = morphed(args, job, vertex);
    positions[vertex] = blend.apply(unbent.position);

    const float3 rest = unbent.normal;
    const float3x3 axes = blend.axes;
    const float3 normal = cross(axes.columns[1], axes.columns[2]) * rest.x +
                          cross(axes.columns[2], axes.columns[0]) * rest.y +
                          cross(axes.columns[0], axes.columns[1]) * rest.z;
    job.pose.at_byte<format::VertexAttributes>(job.skin->attributes_offset)[vertex].normal =
        format::pack_normal(dot(normal, normal) > 0.0f ? normal : rest);
}

SL_SHARED float3 pose_lows[kSkinGroupSize];
SL_SHARED float3 pose_highs[kSkinGroupSize];

/// One group for each job.
SL_COMPUTE(kSkinGroupSize, 1, 1) inline void fit_pose_boxes(const SkinArgs& args) {
    constexpr float kHuge = 1e30f;
    const PoseJob job = args.jobs[group_id().y];
    const Ptr<format::Cluster> clusters = job.pose.at_byte<format::Cluster>(job.skin->clusters_offset);
    const Ptr<const float3> positions = job.pose.at_byte<const float3>(job.skin->positions_offset);
    const uint count = job.skin->cluster_count;
    float3 mesh_low = float3(kHuge);
    float3 mesh_high = float3(-kHuge);
    for (uint index = local_index(); index < count; index += kSkinGroupSize) {
        const uint end = index + 1u < count ? clusters[index + 1u].first_vertex : job.skin->vertex_count;
        float3 low = float3(kHuge);
        float3 high = float3(-kHuge);
        for (uint vertex = clusters[index].first_vertex; vertex < end; ++vertex) {
            low = min(low, positions[vertex]);
            high = max(high, positions[vertex]);
        }
        clusters[index].centre = (low + high) * 0.5f;
        clusters[index].half_size = (high - low) * 0.5f;
        mesh_low = min(mesh_low, low);
        mesh_high = max(mesh_high, high);
    }
    pose_lows[local_index()] = mesh_low;
    pose_highs[local_index()] = mesh_high;
    group_barrier();
    if (local_index() != 0u) return;
    for (uint other = 1; other < kSkinGroupSize; ++other) {
        mesh_low = min(mesh_low, float3(pose_lows[other]));
        mesh_high = max(mesh_high, float3(pose_highs[other]));
    }
    job.pose->centre = (mesh_low + mesh_high) * 0.5f;
    job.pose->half_size = (mesh_high - mesh_low) * 0.5f;
    job.pose.at_byte<PoseHistory>(tail_offset(job.skin))->update = job.update;
}

}  // namespace sprawl::render
