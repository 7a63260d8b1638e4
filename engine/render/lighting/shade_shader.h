// From the G-buffer to light: the sun or moon, the lamps, the sky and the haze.
#pragma once

#include <sprawl/render/lighting/light_lists_shader.h>
#include <sprawl/render/lighting/occlusion_shader.h>
#include <sprawl/render/lighting/surroundings.h>
#include <sprawl/render/materials/gbuffer.h>
#include <sprawl/render/shadows/shadow_lookup.h>
#include <sprawl/render/sky/sky_view.h>

namespace sprawl::render {

struct ShadeArgs {
    FramePtr frame;
    Ptr<const uint> shadow_depths;
    Ptr<const VisibleLight> lights;
    Ptr<const uint> light_lists;
    GBuffer<Texture2D> gbuffer;
    Texture2D<float3> sky;
    Texture2D<float> openness;
    uint has_openness;
    RWTexture2D<float3> radiance;
};

/// The inverse square, brought smoothly to nothing at the light's range as KHR_lights_punctual recommends.
inline float3 light_from(const VisibleLight& light, const Reflector& reflector, float3 position) {
    const float3 to_light = light.position - position;
    const float distance2 = dot(to_light, to_light) + 1e-8f;
    const float range_share2 = distance2 / (light.range * light.range);
    if (range_share2 >= 1.0f) return float3(0.0f);
    const float closeness = rsqrt(distance2);
    const float3 direction = to_light * closeness;
    const float cone = saturate(light.cone_offset - dot(direction, light.direction) * light.cone_scale);
    const float falloff =
        (1.0f - range_share2 * range_share2) * cone * cone / (distance2 + light.radius * light.radius);
    return light.intensity * reflect_light(reflector, direction, light.radius * closeness) * falloff;
}

inline float3 light_surface(const ShadeArgs& args, int2 pixel, float depth, float3 position) {
    const FramePtr frame = args.frame;
    const uint2 screen = frame->camera.view.size;
    const Surface surface = load_surface(args.gbuffer, pixel);
    const Reflector reflector = make_reflector(surface, -normalize(position));

    float openness = surface.occlusion;
    if (args.has_openness != 0u) openness *= smooth_openness(args.openness, args.gbuffer.depth, screen, pixel, depth);
    // Reflections are their own occlusion on a surface that is glossy enough to be traced.
    const float mirror_openness =
        lerp(1.0f, openness * openness, saturate((surface.roughness - kRoughestTraced) * 5.0f));
    const float3 ambient = ambient_towards(frame, surface.normal) + street_glow(frame, surface.normal, position);
    float3 radiance = surface.emission + reflector.diffuse * ambient * openness +
                      specular_albedo(reflector) * surroundings(frame, args.sky, reflector, position) * mirror_openness;

    constexpr float kSunAngle = 0.0093f;
    const float3 direct = frame->daylight.illuminance * reflect_light(reflector, frame->daylight.to_light, kSunAngle);
    if (max_lane(direct) > 0.0f) {
        radiance += direct * sunlit_share(frame, args.shadow_depths, position, surface.normal,
                                          pixel_noise(pixel, frame->number));
    }

    // Lamps cast no shadows, so the occlusion stands in for the nearest of them.
    const Ptr<const uint> list = args.light_lists + cell_index(screen, kLightTileShift, uint2(pixel)) * kLightTileWords;
    float3 from_lamps = float3(0.0f);
    for (uint index = 1; index <= list[0]; ++index)
        from_lamps += light_from(args.lights[list[index]], reflector, position);
    return radiance + from_lamps * openness;
}

SL_COMPUTE(8, 8, 1) inline void shade(const ShadeArgs& args) {
    const int2 pixel = this_pixel();
    if (!is_inside(pixel, args.frame->camera.view.size)) return;
    const float depth = args.gbuffer.depth.load(pixel);
    const float3 direction = normalize(ray_through(args.frame, pixel));
    float3 radiance;
    float metres = 20000.0f;
    if (depth == 0.0f && direction.y < 0.0f) {
        // Beyond the world lies a plain, so that the city does not float in the sky.
        metres = max(args.frame->camera.pattern_origin.y, 1.0f) / max(-direction.y, 1e-4f);
        radiance = plain_radiance(args.frame);
    } else if (depth == 0.0f) {
        radiance = visible_sky(args.frame, args.sky, direction);
    } else {
        const float3 position = position_at(args.frame, pixel, depth);
        radiance = light_surface(args, pixel, depth, position);
        metres = length(position);
    }
    radiance = lerp(haze_colour(args.frame, args.sky, direction, metres), radiance,
                    haze_transmittance(args.frame, direction, metres));
    constexpr float kBrightest = 2000.0f;
    args.radiance.store(pixel, is_nan(radiance) ? float3(0.0f) : clamp(radiance, 0.0f, kBrightest));
}

}  // namespace sprawl::render
