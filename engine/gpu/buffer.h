#pragma once

#include <sprawl/core/result.h>
#include <sprawl/gpu/device.h>
#include <sprawl/gpu/device_memory.h>

#include <cstddef>
#include <cstdint>

namespace sprawl::gpu {

/// A part of a buffer, as commands and shaders refer to it.
struct BufferRange {
    VkBuffer buffer = VK_NULL_HANDLE;
    std::uint64_t offset = 0;
    std::uint64_t bytes = 0;
    std::uint64_t address = 0;  ///< Of the range's first byte, for shaders.
    std::byte* host = nullptr;  ///< Likewise for the CPU; null in `Placement::device` memory.

    [[nodiscard]] BufferRange slice(std::uint64_t start, std::uint64_t count) const {
        return {buffer, offset + start, count, address + start, host != nullptr ? host + start : nullptr};
    }
};

/// Memory with a buffer over the whole of it, usable by shaders, copies and indirect dispatches, on every queue.
/// Threads: any job. Ownership: the GPU must have finished with it before it is destroyed; see Frame::retire().
class Buffer {
public:
    Buffer() = default;
    /// Fails with `device` when the device has no such memory left.
    [[nodiscard]] static Result<Buffer> create(Device& device, memory::Pool& pool, std::uint64_t bytes,
                                               Placement placement = Placement::device);
    /// The same, in a block of its own that also meets `images`, so that they can be placed in it.
    [[nodiscard]] static Result<Buffer> create_heap(Device& device, memory::Pool& pool, const MemoryNeeds& images);

    Buffer(Buffer&& other) noexcept { swap(other); }
    Buffer& operator=(Buffer other) noexcept {
        swap(other);
        return *this;
    }
    ~Buffer();

    [[nodiscard]] const BufferRange& range() const { return range_; }
    [[nodiscard]] const DeviceMemory& memory() const { return memory_; }

private:
    static Result<Buffer> create(Device& device, memory::Pool& pool, const MemoryNeeds& needs, Placement placement);
    void swap(Buffer& other) noexcept;

    VkDevice device_ = VK_NULL_HANDLE;
    DeviceMemory memory_;
    BufferRange range_;
};

}  // namespace sprawl::gpu
