// What cars are made of, apart from their paint. No tint changes these.
#pragma once

#include <sprawl/city/detail/geometry/shape.h>
#include <sprawl/city/detail/materials.h>

namespace sprawl::city::car_coats {

inline Paint plastic(float level = 0.018f) { return {material::car_trim, grey(level)}; }
inline Paint gloss(Rgb colour = grey(0.008f)) { return {material::car_gloss, colour}; }
inline Paint chrome(float level = 0.75f) { return {material::chrome, grey(level)}; }

}  // namespace sprawl::city::car_coats
