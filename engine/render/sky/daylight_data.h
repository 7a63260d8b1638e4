#pragma once

#include <sprawl/math/vector.h>

namespace sprawl::render {

/// The inputs of the sky's model.
struct Atmosphere {
    float3 to_sun;
    float overcast;  ///< From 0 for a clear sky to 1.
    float haze;      ///< The air's extinction for each metre at ground level.
};

struct DaylightData {
    Atmosphere atmosphere;
    float3 to_light;     ///< Towards the sun or, at night, the moon.
    float3 illuminance;  ///< From that light, on a surface that faces it.
    /// The mean radiance of the sky and the ground seen by surfaces that face +X, -X, +Y, -Y, +Z and -Z.
    float3 ambient[6];
    float exposure;  ///< From cd/m² to pre-exposed light.
    float night;     ///< From 0 to 1 as the lamps come on.
    float wetness;
};

}  // namespace sprawl::render
