#pragma once

#include <sprawl/core/result.h>
#include <sprawl/gpu/buffer.h>
#include <sprawl/memory/containers.h>

#include <cstdint>

struct VmaVirtualBlock_T;
struct VmaVirtualAllocation_T;

namespace sprawl::gpu {

/// Many ranges of device memory in a few large buffers, so that streaming seldom calls the driver.
/// Threads: one job at a time. Ownership: a freed range may be handed out at once, so order its next write on the GPU.
class BufferHeap {
public:
    struct Block {
        BufferRange range;
        VmaVirtualBlock_T* owner = nullptr;
        VmaVirtualAllocation_T* allocation = nullptr;
    };

    BufferHeap(Device& device, memory::Pool& pool);
    BufferHeap(const BufferHeap&) = delete;
    BufferHeap& operator=(const BufferHeap&) = delete;
    ~BufferHeap();

    /// Aligned to 16. Fails with `device` when the device has no memory left.
    [[nodiscard]] Result<Block> allocate(std::uint64_t bytes);
    static void free(const Block& block);

private:
    struct Page {
        Buffer buffer;
        VmaVirtualBlock_T* ranges = nullptr;
    };

    [[nodiscard]] Result<> add_page(std::uint64_t bytes);

    Device& device_;
    memory::Pool& pool_;
    Vector<Page> pages_;
};

}  // namespace sprawl::gpu
