#pragma once

#include <sprawl/gpu/frame.h>
#include <sprawl/gpu/pipelines.h>
#include <sprawl/render/detail/materials/library/slots.h>

#include <array>
#include <span>

namespace sprawl::render {

/// The mip-mapped images that all materials share: the tilings and the words. Each is made when a material first needs
/// it. They are not the graph's, because they outlast a cut.
class SurfaceLibrary {
public:
    explicit SurfaceLibrary(gpu::Device& device) : device_{device} {}

    /// `indices` has a word for each slot, and gets the bindless index of each new image. Put a barrier after this.
    [[nodiscard]] Result<> provide_for(std::span<const format::Material> materials, const gpu::BufferRange& indices,
                                       gpu::Pipelines& pipelines, gpu::Frame& frame);

private:
    [[nodiscard]] Result<> make_tilings(std::span<const format::Tiling> tilings, gpu::Pipelines& pipelines,
                                        gpu::Frame& frame);
    [[nodiscard]] Result<> make_words(gpu::Frame& frame);
    [[nodiscard]] Result<> create(uint slot, VkFormat format, uint2 size, uint mip_count);
    [[nodiscard]] bool has(uint slot) const { return images_[slot].handle() != VK_NULL_HANDLE; }

    gpu::Device& device_;
    std::array<gpu::Image, kLibrarySlots> images_;
};

}  // namespace sprawl::render
