#include <sprawl/gpu/detail/structure_info.h>
#include <sprawl/math/vector.h>

namespace sprawl::gpu::detail {

StructureInfo::StructureInfo(const StructureSource& source) : kind{source.kind} {
    if (kind == StructureKind::top) {
        geometries[0] = {
            .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
            .geometryType = VK_GEOMETRY_TYPE_INSTANCES_KHR,
            .geometry = {.instances = {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
                                       .data = {source.instances}}}};
        ranges[0].primitiveCount = source.instance_count;
        return;
    }
    for (std::size_t index = 0; index < source.runs.size(); ++index) {
        const TriangleRun& run = source.runs[index];
        geometries[index] = {
            .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
            .geometryType = VK_GEOMETRY_TYPE_TRIANGLES_KHR,
            .geometry = {.triangles = {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
                                       .vertexFormat = VK_FORMAT_R32G32B32_SFLOAT,
                                       .vertexData = {run.positions},
                                       .vertexStride = sizeof(float3),
                                       .maxVertex = run.vertex_count - 1,
                                       .indexType = VK_INDEX_TYPE_UINT32,
                                       .indexData = {run.corners}}},
            .flags = index == 0 ? VkGeometryFlagsKHR{VK_GEOMETRY_OPAQUE_BIT_KHR} : 0};
        ranges[index].primitiveCount = run.triangle_count;
    }
}

VkAccelerationStructureBuildGeometryInfoKHR StructureInfo::whole() const {
    return {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR,
            .type = level_of(kind),
            .flags = VkBuildAccelerationStructureFlagsKHR(
                kind == StructureKind::changing ? VK_BUILD_ACCELERATION_STRUCTURE_PREFER_FAST_BUILD_BIT_KHR
                                                : VK_BUILD_ACCELERATION_STRUCTURE_PREFER_FAST_TRACE_BIT_KHR),
            .geometryCount = ranges[1].primitiveCount > 0 ? 2u : 1u,
            .pGeometries = geometries.data()};
}

}  // namespace sprawl::gpu::detail
