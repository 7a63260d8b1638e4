#pragma once

#include <sprawl/gpu/frame.h>
#include <sprawl/scene/snapshot.h>

#include <span>

namespace sprawl::render {

/// The world's loaded textures, and the table through which materials find them.
class TextureTable {
public:
    explicit TextureTable(gpu::Device& device);
    [[nodiscard]] Result<> open();

    [[nodiscard]] Result<> apply(std::span<const scene::TextureChange> changes, gpu::Frame& frame);
    [[nodiscard]] const gpu::BufferRange& indices() const { return indices_.range(); }

private:
    [[nodiscard]] Result<gpu::Image> upload(std::span<const std::byte> texture, gpu::Frame& frame);

    gpu::Device& device_;
    gpu::BufferHeap heap_;
    Vector<gpu::Image> images_;
    gpu::Buffer indices_;
    bool is_cleared_ = false;
};

}  // namespace sprawl::render
