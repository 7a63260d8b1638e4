#pragma once

#include <sprawl/math/bounds.h>

#include <array>

namespace sprawl::format {

/// The measures of a car that stands on the origin and faces +Z, in metres.
struct CarShape {
    Aabb body;                   ///< Without its wheels and mirrors.
    std::array<float3, 4> hubs;  ///< Front left, front right, rear left, rear right. Left is +X.
    float wheel_radius = 0;
    float wheel_width = 0;
    float kilograms = 0;
};

}  // namespace sprawl::format
