#pragma once

#include <sprawl/math/vector.h>

namespace sprawl::format {

/// What a surface is, as `probe` and the `kind` layer report it. The numbers are stored and published: never reorder.
enum class SurfaceKind : uint { sky, building, road, ground, water, foliage, prop, model, vehicle, person };

constexpr uint kSurfaceKindCount = 10;
inline constexpr const char* kSurfaceKindNames[kSurfaceKindCount] = {
    "sky", "building", "road", "ground", "water", "foliage", "prop", "model", "vehicle", "person"};

}  // namespace sprawl::format
