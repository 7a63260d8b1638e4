#pragma once

#include <sprawl/gpu/buffer.h>
#include <sprawl/gpu/image.h>

#include <cstdint>
#include <string_view>

namespace sprawl::graph::detail {

enum class Lifespan : std::uint8_t { transient, kept, imported };

struct Shape {
    gpu::ImageDesc image{};  ///< Has no format for a buffer.
    std::uint64_t buffer_bytes = 0;

    [[nodiscard]] bool is_image() const { return image.format != VK_FORMAT_UNDEFINED; }
    friend bool operator==(const Shape&, const Shape&) = default;
};

/// A resource as one frame declared it, and what stands behind it once it has memory.
struct Resource {
    std::string_view name;
    std::string_view view;
    uint copy = 0;  ///< Which of a history's two images.
    Lifespan lifespan = Lifespan::transient;
    Shape shape;

    gpu::BufferRange range{};
    const gpu::Image* image = nullptr;
    bool is_valid = false;
};

}  // namespace sprawl::graph::detail
