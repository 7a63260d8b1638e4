#pragma once

#include <sprawl/math/vector.h>

namespace sprawl::render {

constexpr uint kGlowAltitudes = 4;
constexpr uint kGlowAngles = 24;

/// The inputs of the sky's model.
struct Atmosphere {
    float3 to_sun;
    float overcast;  ///< From 0 for a clear sky to 1.
    float haze;      ///< The extinction for each metre, at ground level, of the air up to the clouds,
    float mist;      ///< and of the damp that lies in the streets.
    float halo;      ///< How much brighter than it should be the air is close to a lamp: 0 is physical.
    /// The base-2 logarithm of the light that has scattered more than once, for each lux of the sun.
    float3 glow[kGlowAltitudes * kGlowAngles];
};

struct DaylightData {
    Atmosphere atmosphere;
    float3 to_light;     ///< Towards the sun or, at night, the moon.
    float3 illuminance;  ///< From that light, on a surface that faces it.
    float3 sky_light;    ///< The mean radiance of the open sky, as level ground sees it.
    float3 air_light;    ///< The radiance of haze that the sun does not reach.
    /// The mean radiance of the sky and the city seen by surfaces that face +X, -X, +Y, -Y, +Z and -Z.
    float3 ambient[6];
    float exposure;  ///< From cd/m² to pre-exposed light.
    float night;     ///< From 0 to 1 as the lamps come on.
    float wetness;
};

}  // namespace sprawl::render
