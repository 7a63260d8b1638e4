#pragma once

#include <sprawl/core/result.h>
#include <sprawl/gpu/buffer_heap.h>
#include <sprawl/gpu/device.h>
#include <sprawl/gpu/device_memory.h>
#include <sprawl/shader/interface.h>

#include <cstdint>

namespace sprawl::gpu {

struct ImageDesc {
    VkFormat format = VK_FORMAT_UNDEFINED;
    uint2 size{};
    std::uint32_t mip_count = 1;
    bool is_writable = true;  ///< By shaders. Such an image has one mip level.
    bool is_shared = false;   ///< Whether a writable image may leave the main queue.
    bool is_target = false;   ///< Of a Drawing.
    shader::Shape shape = shader::Shape::flat;
    std::uint32_t layers = 1;  ///< Or slices, or samples. A cube has 6.

    friend bool operator==(const ImageDesc&, const ImageDesc&) = default;
};

/// An image with a slot in the bindless tables. After CommandList::discard() it stays in the general layout for good,
/// since compute shaders both read and write it.
/// Threads: any job. Ownership: the GPU must have finished with it before it is destroyed; see Frame::retire().
class Image {
public:
    Image() = default;
    /// Fails with `device` when memory is short, or `full` when the bindless tables are.
    [[nodiscard]] static Result<Image> create(Device& device, memory::Pool& pool, const ImageDesc& desc);
    /// The same, in a heap that was made for the memory types of needs_of().
    [[nodiscard]] static Result<Image> create(Device& device, BufferHeap& heap, const ImageDesc& desc);
    /// The same, in memory that the caller owns and that meets needs_of().
    [[nodiscard]] static Result<Image> place(Device& device, const ImageDesc& desc, const DeviceMemory& heap,
                                             std::uint64_t offset);
    [[nodiscard]] static MemoryNeeds needs_of(const Device& device, const ImageDesc& desc);

    Image(Image&& other) noexcept { swap(other); }
    Image& operator=(Image other) noexcept {
        swap(other);
        return *this;
    }
    ~Image();

    [[nodiscard]] VkImage handle() const { return image_; }
    [[nodiscard]] VkImageView view() const { return view_; }
    [[nodiscard]] const ImageDesc& desc() const { return desc_; }
    /// All the layers of one level, for a copy.
    [[nodiscard]] VkBufferImageCopy region(std::uint32_t mip, std::uint64_t buffer_offset) const;
    [[nodiscard]] VkImageSubresourceRange whole() const;
    /// For the texture of its shape and, if it is writable, for the writable one.
    [[nodiscard]] std::uint32_t index() const { return index_; }

private:
    static constexpr std::uint32_t kNoIndex = ~0u;
    void swap(Image& other) noexcept;

    detail::Context* context_ = nullptr;
    DeviceMemory memory_;
    BufferHeap::Block block_;
    VkImage image_ = VK_NULL_HANDLE;
    VkImageView view_ = VK_NULL_HANDLE;
    ImageDesc desc_;
    std::uint32_t index_ = kNoIndex;
};

}  // namespace sprawl::gpu
