// Acceleration structures, for a device that can_trace_rays().
#pragma once

#include <sprawl/gpu/buffer_heap.h>

#include <array>
#include <cstdint>

namespace sprawl::gpu {

/// Of float3 positions and uint3 corners, by their addresses.
struct TriangleRun {
    std::uint64_t positions = 0;
    std::uint64_t corners = 0;
    std::uint32_t vertex_count = 0;
    std::uint32_t triangle_count = 0;
};

enum class StructureKind : std::uint8_t {
    lasting,   ///< Of triangles, and quick to trace.
    changing,  ///< Of triangles, and quick to build.
    top,       ///< Of instances.
};

struct StructureSource {
    StructureKind kind = StructureKind::lasting;
    std::array<TriangleRun, 2> runs{};  ///< Those that stop every ray, and those that a pipeline's filter judges.
    std::uint64_t instances = 0;        ///< The address of an array of VkAccelerationStructureInstanceKHR.
    std::uint32_t instance_count = 0;
};

struct StructureSizes {
    std::uint64_t bytes = 0;
    std::uint64_t scratch_bytes = 0;  ///< A multiple of kStructureAlignment.
};

/// It suits structures and their scratch memory on every device.
constexpr std::uint64_t kStructureAlignment = 256;

/// Threads: as its heap. Ownership: the GPU must have finished with it before it is destroyed.
class RayStructure {
public:
    RayStructure() = default;
    /// Only the source's kind and counts matter. They also suit any source with lower counts.
    [[nodiscard]] static StructureSizes sizes_for(const Device& device, const StructureSource& source);
    /// It is undefined until CommandList::build() fills it.
    [[nodiscard]] static Result<RayStructure> create(Device& device, BufferHeap& heap, StructureKind kind,
                                                     std::uint64_t bytes);

    RayStructure(RayStructure&& other) noexcept { swap(other); }
    RayStructure& operator=(RayStructure other) noexcept {
        swap(other);
        return *this;
    }
    ~RayStructure();

    [[nodiscard]] VkAccelerationStructureKHR handle() const { return handle_; }
    /// For instances and for shaders. 0 if there is no structure.
    [[nodiscard]] std::uint64_t address() const { return address_; }
    [[nodiscard]] const BufferRange& range() const { return block_.range(); }

private:
    void swap(RayStructure& other) noexcept;

    const detail::Context* context_ = nullptr;
    BufferHeap::Block block_;
    VkAccelerationStructureKHR handle_ = VK_NULL_HANDLE;
    std::uint64_t address_ = 0;
};

struct StructureBuild {
    StructureSource source;
    VkAccelerationStructureKHR target = VK_NULL_HANDLE;
    std::uint64_t scratch = 0;    ///< An address.
    bool reuses_scratch = false;  ///< Then the builds before it end first.
};

}  // namespace sprawl::gpu
