#pragma once

#include <sprawl/scene/camera.h>

#include <string_view>

namespace sprawl::render {

constexpr std::size_t kMaxInsets = 2;

/// A further view of the scene, drawn at low quality into a part of the picture.
struct Inset {
    std::string_view name;  ///< A literal, and not empty. An inset keeps its histories for as long as it keeps this.
    scene::Camera camera;
    float2 corner;  ///< Its top left, in shares of the picture's width and height,
    float2 size;    ///< as is this.
    bool is_mirrored = false;

    [[nodiscard]] uint2 pixels_in(uint2 picture) const {
        return uint2(max(round(saturate(size) * float2(picture)), 1.0f));
    }
};

}  // namespace sprawl::render
