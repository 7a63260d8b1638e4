// From the G-buffer to light: the sun or moon, the lamps, the sky and the haze.
#pragma once

#include <sprawl/render/lighting/brdf.h>
#include <sprawl/render/lighting/light_lists_shader.h>
#include <sprawl/render/lighting/occlusion_shader.h>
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

inline float3 ambient_towards(FramePtr frame, float3 direction) {
    return frame->daylight.ambient[direction.x >= 0.0f ? 0 : 1] * (direction.x * direction.x) +
           frame->daylight.ambient[direction.y >= 0.0f ? 2 : 3] * (direction.y * direction.y) +
           frame->daylight.ambient[direction.z >= 0.0f ? 4 : 5] * (direction.z * direction.z);
}

/// What a surface mirrors: the sky, above a ragged skyline that stands for the city and sinks as the point rises.
inline float3 surroundings(const ShadeArgs& args, const Reflector& reflector, float height) {
    const float3 mirrored = reflect(-reflector.to_eye, reflector.normal);
    const float3 blurred =
        ambient_towards(args.frame, normalize(lerp(mirrored, reflector.normal, 0.5f * reflector.roughness)));
    if (reflector.roughness > 0.6f) return blurred;
    const float4 tower =
        four_units(scramble(13u, int2(floor(normalize(float2(mirrored.x, mirrored.z) + 1e-6f) * 7.0f))));
    const float is_wall = 1.0f - abs(reflector.normal.y);
    const float skyline = is_wall * (tower.x * tower.x * 110.0f + 25.0f - height) / 220.0f;
    const float edge = 0.01f + reflector.roughness * reflector.roughness * 2.0f;
    const float3 city =
        args.frame->daylight.ambient[3] * (0.5f + 1.1f * tower.y) + args.frame->daylight.ambient[2] * 0.12f;
    const float3 sharp =
        lerp(city, sky_towards(args.sky, mirrored), smoothstep(-edge, edge, mirrored.y - max(skyline, -0.02f)));
    return lerp(sharp, blurred, smoothstep(0.2f, 0.6f, reflector.roughness));
}

inline float3 light_surface(const ShadeArgs& args, int2 pixel, float depth, float3 position) {
    const FramePtr frame = args.frame;
    const uint2 screen = frame->camera.view.size;
    const Surface surface = load_surface(args.gbuffer, pixel);
    const Reflector reflector = make_reflector(surface, -normalize(position));

    float openness = surface.occlusion;
    if (args.has_openness != 0u) openness *= smooth_openness(args.openness, args.gbuffer.depth, screen, pixel, depth);
    const float height = position.y + frame->camera.pattern_origin.y;
    float3 radiance = surface.emission + reflector.diffuse * ambient_towards(frame, surface.normal) * openness +
                      specular_albedo(reflector) * surroundings(args, reflector, height) * (openness * openness);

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
    if (depth == 0.0f) {
        radiance = visible_sky(args.frame, args.sky, direction);
    } else {
        const float3 position = position_at(args.frame, pixel, depth);
        radiance = light_surface(args, pixel, depth, position);
        metres = length(position);
    }
    radiance = lerp(haze_colour(args.sky, direction), radiance, haze_transmittance(args.frame, direction, metres));
    constexpr float kBrightest = 2000.0f;
    args.radiance.store(pixel, is_nan(radiance) ? float3(0.0f) : clamp(radiance, 0.0f, kBrightest));
}

}  // namespace sprawl::render
