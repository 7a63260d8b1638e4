// Places on a grid of pixels.
#pragma once

#include <sprawl/shader/language.h>

namespace sprawl::render {

inline bool is_inside(int2 pixel, uint2 size) { return uint(pixel.x) < size.x && uint(pixel.y) < size.y; }
inline int2 this_pixel() { return int2(uint2(thread_id().xy)); }
inline float2 centre_uv(int2 pixel, uint2 size) { return (float2(pixel) + 0.5f) / float2(size); }
inline uint2 cells_over(uint2 size, uint shift) { return (size + ((1u << shift) - 1u)) >> shift; }

}  // namespace sprawl::render
