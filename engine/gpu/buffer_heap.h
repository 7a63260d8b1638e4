#pragma once

#include <sprawl/core/result.h>
#include <sprawl/gpu/buffer.h>
#include <sprawl/memory/containers.h>

#include <cstdint>

struct VmaVirtualAllocation_T;

namespace sprawl::gpu {

namespace detail {
struct Page;
class PageSupply;
}  // namespace detail

/// Many ranges of device memory in a few large buffers, its pages. A thread keeps a page in reserve and frees those
/// that have emptied, so that streaming does not wait for the driver.
/// Threads: one job at a time, its blocks included. Ownership: it outlives its blocks.
class BufferHeap {
public:
    /// The GPU must have finished with it before it is destroyed; see Frame::retire().
    class Block {
    public:
        Block() = default;
        Block(Block&& other) noexcept { swap(other); }
        Block& operator=(Block other) noexcept {
            swap(other);
            return *this;
        }
        ~Block();

        [[nodiscard]] const BufferRange& range() const { return range_; }
        /// The block lies in it at the range's offset.
        [[nodiscard]] const DeviceMemory& memory() const;

    private:
        friend BufferHeap;
        void swap(Block& other) noexcept;

        BufferRange range_;
        BufferHeap* heap_ = nullptr;
        detail::Page* page_ = nullptr;
        VmaVirtualAllocation_T* allocation_ = nullptr;
    };

    /// A page is a small share of the pool's budget. `type_bits` are the Vulkan memory types that will do.
    BufferHeap(Device& device, memory::Pool& pool, std::uint32_t type_bits = ~0u);
    BufferHeap(const BufferHeap&) = delete;
    ~BufferHeap();

    /// Fails with `device` when the device has no memory left. Past the pool's budget it succeeds, and the pool warns.
    [[nodiscard]] Result<Block> allocate(std::uint64_t bytes, std::uint64_t alignment = 16);
    /// Whether it can grow by a page without waiting for the driver.
    [[nodiscard]] bool has_reserve() const;

private:
    void free(const Block& block);

    Unique<detail::PageSupply> supply_;
    Vector<Unique<detail::Page>> pages_;
};

}  // namespace sprawl::gpu
