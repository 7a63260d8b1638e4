// Names for a frame's resources. They are cheap to copy, and mean nothing outside the frame that made them.
#pragma once

#include <sprawl/math/vector.h>

namespace sprawl::graph {

/// `Texel` is what shaders read and write: float, float2, float3 or float4.
template <class Texel>
struct Image {
    uint id = ~0u;
    uint2 size{};
};

template <class Element>
struct Buffer {
    uint id = ~0u;
    uint count = 0;
};

/// A resource that the graph keeps from frame to frame.
template <class Handle>
struct Kept {
    Handle resource;
    bool is_valid = false;  ///< Whether it holds what the previous frame wrote. Its contents are undefined if not.
};

/// Two kept images that change places each frame.
template <class Texel>
struct History {
    Kept<Image<Texel>> previous;
    Image<Texel> current;
};

}  // namespace sprawl::graph
