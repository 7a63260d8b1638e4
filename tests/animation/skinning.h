#pragma once

#include <sprawl/format/figure.h>
#include <sprawl/format/geometry.h>

#include <vector>

namespace sprawl::test {

/// Where the renderer would put each vertex.
inline std::vector<float3> skinned(const format::Figure& figure, std::span<const float4x4> matrices,
                                   std::size_t joint_count) {
    std::vector<float3> places{std::from_range, format::MeshView{figure.mesh.span()}.positions};
    for (std::size_t vertex = 0; float3& place : places) {
        if (const format::Morphs& morphs = figure.morphs; morphs.target_count > 0) {
            for (const auto& shift : morphs.shifts.first(morphs.starts[vertex + 1]).subspan(morphs.starts[vertex]))
                place += shift.position *
                         matrices[joint_count + shift.target / 16].columns[shift.target / 4 % 4][int(shift.target % 4)];
        }
        const format::VertexWeights pull = figure.weights[vertex++];
        const float4 weights = unpack_unorm4x8(pull.weights);
        float4 sum{};
        for (uint lane = 0; lane < 4; ++lane)
            sum += matrices[pull.joint(lane)] * float4(place, 1.0f) * weights[int(lane)];
        place = float3(sum.xyz) / sum_lanes(weights);
    }
    return places;
}

}  // namespace sprawl::test
