#pragma once

#include <sprawl/math/matrix.h>

namespace sprawl::render {

/// What culling and rasterising need to know of the camera or of a shadow map.
struct alignas(16) View {
    float4x4 to_clip;  ///< +Y is down, and greater depth is nearer.
    uint2 size;
    float near_plane;  ///< 0 in an orthographic view.
    float texel;       ///< The metres that a pixel covers: everywhere if orthographic, or else at a distance of 1 m.
    uint first_pixel;  ///< Where the view starts in its target.
};

}  // namespace sprawl::render
