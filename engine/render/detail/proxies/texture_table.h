#pragma once

#include <sprawl/gpu/frame.h>
#include <sprawl/render/detail/materials/library/library.h>
#include <sprawl/scene/snapshot.h>

#include <span>

namespace sprawl::render {

/// The world's loaded textures and the shared library, and the table through which materials find them.
class TextureTable {
public:
    explicit TextureTable(gpu::Device& device);
    [[nodiscard]] Result<> open();

    /// `materials` is an array of format::Material, or empty if they have not changed.
    [[nodiscard]] Result<> apply_materials(std::span<const std::byte> materials, gpu::Pipelines& pipelines,
                                           gpu::Frame& frame);
    /// After apply_materials(), which clears the table the first time.
    [[nodiscard]] Result<> apply(std::span<const scene::TextureChange> changes, gpu::Frame& frame);
    [[nodiscard]] const gpu::BufferRange& indices() const { return indices_.range(); }

private:
    [[nodiscard]] Result<gpu::Image> upload(std::span<const std::byte> texture, gpu::Frame& frame);

    gpu::Device& device_;
    gpu::BufferHeap heap_;
    Vector<gpu::Image> images_;
    SurfaceLibrary library_{device_};
    gpu::Buffer indices_;
    bool is_cleared_ = false;
};

}  // namespace sprawl::render
