#pragma once

#include <sprawl/gpu/ray_structure.h>

namespace sprawl::gpu::detail {

/// A source as Vulkan takes it.
struct StructureInfo {
    explicit StructureInfo(const StructureSource& source);

    /// It points into this object.
    [[nodiscard]] VkAccelerationStructureBuildGeometryInfoKHR whole() const;

    StructureKind kind;
    std::array<VkAccelerationStructureGeometryKHR, 2> geometries{};
    std::array<VkAccelerationStructureBuildRangeInfoKHR, 2> ranges{};
};

[[nodiscard]] constexpr VkAccelerationStructureTypeKHR level_of(StructureKind kind) {
    return kind == StructureKind::top ? VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR
                                      : VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR;
}

}  // namespace sprawl::gpu::detail
