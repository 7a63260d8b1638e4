#pragma once

#include <sprawl/render/geometry/view.h>

namespace sprawl::render {

constexpr uint kMaxCascades = 4;

struct ShadowData {
    View cascades[kMaxCascades];
    uint cascade_count;
    float depth_a_metre;
};

}  // namespace sprawl::render
