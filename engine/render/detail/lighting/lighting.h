// How any pass lights a point in view. Positions are from the eye, and all light is pre-exposed. `noise` runs from 0 to
// 1, and should differ from pixel to pixel and from frame to frame.
#pragma once

#include <sprawl/render/detail/common/clusters.h>
#include <sprawl/render/detail/fog/air.h>
#include <sprawl/render/detail/fog/froxels.h>
#include <sprawl/render/detail/lighting/surroundings.h>
#include <sprawl/render/detail/shadows/shadow_lookup.h>
#include <sprawl/render/detail/sky/atmosphere.h>
#include <sprawl/render/detail/sky/clouds.h>

namespace sprawl::render {

/// The most that a pass stores in a pixel, pre-exposed.
constexpr float kBrightestRadiance = 2000.0f;

/// From read_lighting(). It stays within 72 bytes.
struct Lighting {
    FramePtr frame;
    Ptr<const VisibleLight> lights;
    Ptr<const uint> clusters;
    Shadows shadows;
    SkyTables<Texture2D> sky;
    Texture2D<float3> fog;
    uint froxel_shift;  ///< 0 if there is no fog volume.

    ClusterWalk lights_at(float3 position) const {
        const float3 place = place_in_view(frame, position);
        return walk_cluster(frame, clusters, uint2(float2(place.xy)) >> kLightTileShift, cluster_slice(place.z));
    }
};

/// The light that a surface sends to the eye, without its emission and before fog.
struct Shading {
    float3 diffuse;
    float3 specular;
    float3 reflectance;  ///< The share of its surroundings that it mirrors. Glass lets the rest through.
};

/// `traced` holds what rays found for `pixel`, which must then show this very surface.
inline Shading shade_surface(const Lighting& lighting, const Surface& surface, float3 position, float noise,
                             TracedLight traced = {{format::kNoTexture}, {format::kNoTexture}}, int2 pixel = int2(0)) {
    const FramePtr frame = lighting.frame;
    const Reflector reflector = make_reflector(lighting.sky, surface, -normalize(position));
    const float openness = surface.occlusion;
    // Reflections are their own occlusion on a surface that is glossy enough to be traced.
    const float roughness_untraced = saturate((surface.roughness - kRoughestTraced) * 5.0f);
    const float mirror_openness = lerp(1.0f, openness * openness, roughness_untraced);
    const float3 estimate = estimated_ambient(frame, surface.normal, position);
    const float3 ambient = traced.ambient_or(pixel, estimate);
    float3 diffuse = ambient * (kPi * openness * (0.4f + 0.6f * openness));
    // The sheen of a rough street would mostly mirror walls, which the ambient light knows of and the sky's map does
    // not.
    const float3 mirrored =
        lerp(surroundings(frame, lighting.sky, reflector, position) * unsheltered_share(ambient, estimate), ambient,
             0.8f * roughness_untraced * (1.0f - surface.metallic));
    float3 specular = reflector.reflectance * mirrored * mirror_openness;

    const float3 to_sun = frame->daylight.to_light;
    if (max_lane(frame->daylight.illuminance) > 0.0f && diffuse_share(reflector, to_sun) > 0.0f) {
        float sunlit = traced.sunlit_at(pixel);
        if (sunlit < 0.0f) sunlit = sunlit_share(frame, lighting.shadows, position, surface.normal, noise);
        const float3 lux = frame->daylight.illuminance * (sunlit * through_clouds(frame, position));
        diffuse += lux * diffuse_share(reflector, to_sun);
        specular += lux * highlight(reflector, to_sun, kSunAngle);
    }

    ClusterWalk walk = lighting.lights_at(position);
    while (walk.advance()) {
        const VisibleLight light = lighting.lights[walk.slot];
        const float3 apart = light.position - position;
        const float distance2 = dot(apart, apart) + 1e-8f;
        const float closeness = rsqrt(distance2);
        const float3 to_light = apart * closeness;
        const float strength = light.strength(to_light, distance2);
        if (strength * diffuse_share(reflector, to_light) <= 0.0f) continue;
        const float lit = lamp_shadow(lighting.shadows, walk.slot, position, surface.normal);
        const float3 lux = light.intensity * (strength * lit * openness / (distance2 + light.radius * light.radius));
        diffuse += lux * diffuse_share(reflector, to_light);
        specular += lux * highlight(reflector, to_light, light.radius * closeness);
    }
    return {reflector.diffuse * diffuse / kPi, specular, reflector.reflectance};
}

/// The radiance of a white speck at a point in the air: multiply it by an albedo. With `forwardness` 0 it scatters
/// evenly; towards 1 it shines against the light, as a raindrop does at 0.6. Lamps cast no shadows on it.
inline float3 light_in_air(const Lighting& lighting, float3 position, float forwardness) {
    const FramePtr frame = lighting.frame;
    const float3 ahead = normalize(position);
    float3 radiance =
        (frame->daylight.ambient[2] + frame->daylight.ambient[3]) * 0.5f + street_glow(frame, float3(0.0f), position);
    if (max_lane(frame->daylight.illuminance) > 0.0f) {
        radiance += frame->daylight.illuminance * (forward_phase(dot(ahead, frame->daylight.to_light), forwardness) *
                                                   sunlit_share_in_air(frame, lighting.shadows, position));
    }
    ClusterWalk walk = lighting.lights_at(position);
    while (walk.advance()) {
        const VisibleLight light = lighting.lights[walk.slot];
        const float3 apart = light.position - position;
        const float distance2 = dot(apart, apart) + 1e-8f;
        const float3 to_light = apart * rsqrt(distance2);
        radiance +=
            light.intensity * (light.strength(to_light, distance2) * forward_phase(dot(ahead, to_light), forwardness) /
                               (distance2 + light.radius * light.radius));
    }
    return radiance;
}

/// The air between the eye and a point.
struct Fog {
    float3 glow;
    float transmittance;

    float3 over(float3 radiance) const { return radiance * transmittance + glow; }
};

/// Transmittance and skylight are in closed form at any distance. The volume adds the lamps and the sun as far as it
/// reaches. Beyond it the sun is unshadowed, and the air takes on the horizon's colour over some kilometres. `dither`,
/// up to half a froxel, hides the froxels.
inline Fog fog_up_to(const Lighting& lighting, float3 position, float2 dither = float2(0.0f)) {
    const FramePtr frame = lighting.frame;
    const float metres = max(length(position), 1e-3f);
    const float3 direction = position / metres;
    const float3 place = place_in_view(frame, position);
    const float transmittance = air_transmittance(frame, direction, metres);
    float3 glow = frame->daylight.air_light * (1.0f - transmittance) + glow_over_streets(frame, direction, metres);
    const float in_volume = depth_of_slice(float(kFogSlices)) / max(place.z, 1e-3f);
    if (in_volume < 1.0f) {
        constexpr float kMetresToHorizon = 6000.0f;
        const float3 sunlight = frame->daylight.illuminance * droplet_phase(dot(direction, frame->daylight.to_light));
        const float3 horizon =
            sky_towards(lighting.sky.sharp, float3(direction.x, max(direction.y, 0.03f), direction.z));
        glow += lerp(horizon - frame->daylight.air_light, sunlight, exp(-metres / kMetresToHorizon)) *
                (air_transmittance(frame, direction, metres * in_volume) - transmittance);
    }
    if (lighting.froxel_shift != 0u) {
        const FroxelGrid grid = froxel_grid(frame->camera.view.size, lighting.froxel_shift);
        // Each slice holds the light up to its far side.
        const float slice = slice_at(place.z);
        glow += grid.sample(lighting.fog, grid.cell_at(place.xy) + dither, slice - 1.0f) * saturate(slice);
    }
    return {glow, transmittance};
}

/// How many lights shading visits at a point.
inline uint count_lights_at(const Lighting& lighting, float3 position) {
    uint count = 0;
    ClusterWalk walk = lighting.lights_at(position);
    while (walk.advance()) ++count;
    return count;
}

}  // namespace sprawl::render
