#pragma once

#include <sprawl/render/detail/common/view.h>

namespace sprawl::render {

constexpr uint kMaxCascades = 4;

struct ShadowData {
    View cascades[kMaxCascades];
    uint cascade_count;
    float depth_a_metre;
    float large_radius;  ///< No smaller caster counts as large.
};

/// A point passes to the next cascade somewhere between these, in clip space, as its noise says.
constexpr float kCascadeSeamStart = 0.91f;
constexpr float kCascadeSeamEnd = 0.99f;
/// A lookup reads no farther than this from a point, in texels, sideways or in depth.
constexpr int kLookupReach = 4;

}  // namespace sprawl::render
