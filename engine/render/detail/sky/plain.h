// The land beyond the world, which is the backdrop below the horizon: fields, woods and towns that light up at night.
#pragma once

#include <sprawl/render/detail/common/shapes.h>
#include <sprawl/render/frame_data.h>

namespace sprawl::render {

/// One lamp in each cell of `spacing` metres, as a spot no smaller than the pixel. Its mean is 1.
inline float far_lamps(float2 place, float spacing, float2 sight, float2 pixel_size) {
    const float4 lamp = four_units(scramble(uint(spacing), int2(floor(place / spacing))));
    const float2 apart = frac(place / spacing) - (0.3f + 0.4f * float2(lamp.x, lamp.y));
    const float2 radius = max(pixel_size / spacing, 0.02f);
    const float2 off = float2(dot(apart, sight), apart.x * sight.y - apart.y * sight.x) / radius;
    const float spot = saturate(1.0f - dot(off, off)) * 2.0f / (kPi * radius.x * radius.y);
    return lerp(spot * 4.0f * lamp.z * lamp.z * lamp.z, 1.0f, smoothstep(0.3f, 0.9f, radius.x));
}

/// `metres` is how far away the ray meets it.
inline float3 plain_radiance(FramePtr frame, float3 direction, float metres) {
    const float2 eye = float2(int2(frame->camera.eye.fixed.x, frame->camera.eye.fixed.z)) / kFixedStepsPerMetre;
    const float2 level = float2(direction.x, direction.z) + 1e-6f;
    const float2 place = eye + level * min(metres, 1e5f);
    const float2 pixel_size = metres * frame->camera.view.texel * float2(1.0f / max(-direction.y, 1e-3f), 1.0f);
    const float footprint = sqrt(pixel_size.x * pixel_size.y);

    // In units of 32 m, so that the noise repeats beyond the haze.
    const float4 regions = filtered_noise(place / 32.0f, 1.0f / 32.0f, footprint / 32.0f);
    const float4 districts = filtered_noise(place / 32.0f, 0.25f, footprint / 32.0f);
    const float town = smoothstep(-0.35f, 0.0f, regions.x + 0.6f * districts.x);
    const float2 turned = float2(0.87f * place.x + 0.5f * place.y, 0.87f * place.y - 0.5f * place.x);
    const float4 field = four_units(scramble(21u, int2(floor(turned / float2(180.0f, 90.0f))))) - 0.5f;
    const float4 lots =
        filtered_noise(turned, 0.0625f, 0.5f * footprint) + 0.6f * filtered_noise(turned, 0.25f, footprint);
    const float3 woods = float3(0.035f, 0.06f, 0.028f) * (1.0f + 1.5f * lots.y);
    const float3 country = lerp(
        float3(0.1f, 0.13f, 0.05f) * (1.0f + float3(1.0f, 0.5f, 0.5f) * (field.x * saturate(1.5f - footprint / 60.0f))),
        woods, smoothstep(0.0f, 0.1f, districts.w + 0.2f * lots.x));
    // Roofs stand among trees, between streets.
    const float street = max(stripes(turned.x / 180.0f, footprint / 180.0f, 0.0f, 0.06f),
                             stripes(turned.y / 90.0f, footprint / 90.0f, 0.0f, 0.1f));
    const float built = smoothstep(-0.05f - 0.01f * footprint, 0.05f + 0.01f * footprint, lots.x + 0.6f * districts.y);
    const float3 roofs = lerp(
        lerp(woods, float3(0.24f, 0.22f, 0.2f) * max(1.0f + 1.8f * lots.z + float3(0.8f, 0.0f, -0.4f) * lots.w, 0.1f),
             built),
        float3(0.11f), street);
    const float3 irradiance =
        frame->daylight.sky_light + frame->daylight.illuminance * (frame->daylight.to_light.y / kPi);

    const float2 sight = normalize(level);
    const float lamps = far_lamps(place, 24.0f, sight, pixel_size) * (0.5f + 3.0f * street) +
                        far_lamps(place, 150.0f, sight, pixel_size) * 0.35f;
    const float3 lamplight =
        lerp(float3(1.0f, 0.55f, 0.2f), float3(0.7f, 0.85f, 1.0f), saturate(0.2f + 2.0f * districts.z));
    // It is painted to be seen from afar. Near by, as round a small model, it is an even grey.
    const float afar = smoothstep(60.0f, 400.0f, metres);
    return irradiance * lerp(float3(0.11f), lerp(country, roofs, town), afar) +
           lamplight * (lamps * town * afar * 0.5f * frame->daylight.night * frame->daylight.exposure);
}

}  // namespace sprawl::render
