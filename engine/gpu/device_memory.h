#pragma once

#include <sprawl/core/result.h>
#include <sprawl/gpu/device.h>
#include <sprawl/memory/pool.h>

#include <cstddef>
#include <cstdint>

struct VmaAllocation_T;

namespace sprawl::gpu {

enum class Placement : std::uint8_t {
    device,
    upload,        ///< The CPU writes it in order, and the GPU reads it.
    readback,      ///< The CPU reads it.
    written_once,  ///< As `upload`, but small and read often, so on the device if the CPU can reach that.
};

struct MemoryNeeds {
    std::uint64_t bytes = 0;
    std::uint64_t alignment = 1;
    std::uint32_t type_bits = ~0u;  ///< The Vulkan memory types that will do.
    bool is_dedicated = false;      ///< Straight from the driver, and straight back to it.
};

/// A block of the device's memory, charged to a pool for as long as it lives.
/// Threads: any job.
class DeviceMemory {
public:
    DeviceMemory() = default;
    [[nodiscard]] static Result<DeviceMemory> allocate(Device& device, memory::Pool& pool, const MemoryNeeds& needs,
                                                       Placement placement);
    DeviceMemory(DeviceMemory&& other) noexcept { swap(other); }
    DeviceMemory& operator=(DeviceMemory other) noexcept {
        swap(other);
        return *this;
    }
    ~DeviceMemory();

    [[nodiscard]] Result<> bind(VkBuffer buffer) const;
    [[nodiscard]] Result<> bind(VkImage image, std::uint64_t offset) const;
    [[nodiscard]] std::byte* host() const { return host_; }

private:
    void swap(DeviceMemory& other) noexcept;

    detail::Context* context_ = nullptr;
    memory::Pool* pool_ = nullptr;
    VmaAllocation_T* allocation_ = nullptr;
    std::uint64_t bytes_ = 0;
    std::byte* host_ = nullptr;
};

}  // namespace sprawl::gpu
