#pragma once

#include <sprawl/math/vector.h>

namespace sprawl::render {

/// What is shown in place of the picture.
enum class DebugView : uint {
    none,
    albedo,
    normal,
    roughness,
    metallic,
    emission,
    depth,
    motion,
    occlusion,
    clusters,
    overdraw,
    sectors,
    lights,
    traced_set
};
constexpr uint kDebugViewCount = 14;

#ifndef SPRAWL_SHADERC
constexpr const char* kDebugViewNames[kDebugViewCount] = {"off",      "albedo",  "normal", "roughness", "metallic",
                                                          "emission", "depth",   "motion", "occlusion", "clusters",
                                                          "overdraw", "sectors", "lights", "traced_set"};
#endif

}  // namespace sprawl::render
