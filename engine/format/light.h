#pragma once

#include <sprawl/math/vector.h>

namespace sprawl::format {

constexpr uint kLightOnlyAtNight = 1;
constexpr uint kLightCastsNoShadow = 2;  ///< For one that moves, whose shadow map would never be up to date.

/// A point or spot light, apart from where it stands. The default cone shines every way.
struct Light {
    float3 intensity = float3(0.0f, 0.0f, 0.0f);  ///< Candela in linear RGB. A street lamp is about 2,000.
    float range = 0.0f;                           ///< Metres at which it has faded to nothing.
    float3 direction = float3(0.0f, -1.0f, 0.0f);
    float cos_inner = -1.0f;  ///< Full strength inside this cone,
    float cos_outer = -2.0f;  ///< and none outside this one.
    float radius = 0.1f;      ///< Of the glowing part, in metres. Widens its highlights.
    uint flags = 0;
};

}  // namespace sprawl::format
