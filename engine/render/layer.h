#pragma once

#include <sprawl/math/vector.h>

namespace sprawl::render {

/// What can be read back from a frame.
enum class Layer : uint {
    color,        ///< The finished picture: sRGB-encoded red, green and blue from 0 to 1.
    hdr,          ///< Linear radiance in cd/m², before bloom and tone mapping.
    depth,        ///< Metres along the view axis; infinity for sky.
    normal,       ///< Unit vectors in world axes; zero for sky.
    albedo,       ///< Linear base colour.
    roughness,    ///< Perceptual, as in glTF.
    motion,       ///< Pixels right and down, from where the surface was in the previous frame to where it is.
    kind,         ///< A format::SurfaceKind.
    instance,     ///< The node's stable id plus one; 0 for sky.
    reflections,  ///< In cd/m²: the light that the scene itself, and not the sky's map, sends into each glossy pixel's
                  ///< lobe.
};

constexpr uint kLayerCount = 10;
inline constexpr const char* kLayerNames[kLayerCount] = {"color",     "hdr",    "depth", "normal",   "albedo",
                                                         "roughness", "motion", "kind",  "instance", "reflections"};

constexpr uint channels_of(Layer layer) {
    if (layer == Layer::color || layer == Layer::hdr || layer == Layer::normal || layer == Layer::albedo ||
        layer == Layer::reflections)
        return 3;
    return layer == Layer::motion ? 2 : 1;
}

}  // namespace sprawl::render
