// The pictures in adverts. Each fills a square from -1 to 1, and `texel` is in those units.
#pragma once

#include <sprawl/render/detail/common/shapes.h>

namespace sprawl::render {

struct Easel {
    float2 place;
    float texel;
    float age;  ///< Seconds since the spot began.
    float3 first;
    float3 second;

    /// The share of the texel inside a shape, from the distance outside it.
    float inside(float distance) const { return saturate(0.5f - distance / texel); }
    float inside_oval(float2 middle, float2 radii) const {
        return inside((length((place - middle) / radii) - 1.0f) * min_lane(radii));
    }
    /// A glossy thing under a white key light, with a coloured one behind it.
    float3 shine(float3 albedo, float3 normal) const {
        const float key = saturate(dot(normal, float3(-0.55f, 0.45f, 0.7f)));
        const float rim = saturate(dot(normal, float3(0.95f, 0.1f, -0.3f)) + 0.1f);
        return albedo * (0.04f + key * key) + 0.8f * pow(key, 40.0f) + second * (2.0f * rim * rim);
    }
};

inline float3 on_ball(float2 place) { return float3(place, sqrt(saturate(1.0f - dot(place, place)))); }

inline float3 paint_can(const Easel& easel, float3 behind) {
    const float lean = 0.25f + 0.06f * sin(easel.age);
    const float2 place = float2(easel.place.x - lean * easel.place.y, easel.place.y + lean * easel.place.x);
    const float radius = 0.42f - 0.6f * max(abs(place.y) - 0.68f, 0.0f);
    const float3 normal = on_ball(float2(place.x / radius, 0.0f));
    const float height = place.y + 0.07f * normal.z;
    const float swirl = height + 0.25f * sin(2.0f * normal.x + easel.age);
    const float3 label =
        lerp(easel.first, float3(0.9f), band(swirl, easel.texel, -0.12f, 0.1f) + band(swirl, easel.texel, 0.17f, 0.2f));
    const float3 colour =
        easel.shine(abs(height) > 0.72f ? float3(0.6f) : label, normalize(normal + float3(0.0f, 0.4f, 0.0f)));
    return lerp(behind, colour, easel.inside(max(abs(place.x) - radius, abs(height) - 0.82f)));
}

inline float3 paint_planet(const Easel& easel, float3 behind) {
    const float3 normal = on_ball(easel.place / 0.62f);
    const float2 map = float2(normal.xy) / (0.6f + normal.z) + float2(0.06f * easel.age, 0.0f);
    const float land = value_noise(map * float2(1.0f, 3.0f), 2.0f).x + 0.4f * value_noise(map, 16.0f).y;
    const float globe = easel.inside_oval(float2(0.0f), float2(0.62f));
    const float3 colour =
        lerp(behind + easel.second * (0.6f * exp(-9.0f * abs(length(easel.place) - 0.62f))),
             easel.shine(lerp(easel.first, float3(0.9f), smoothstep(0.5f, 1.0f, land)), normal), globe);
    const float2 tipped = float2(easel.place.x, 4.0f * (easel.place.y - 0.3f * easel.place.x));
    const float ring = band(length(tipped), 3.0f * easel.texel, 0.78f, 0.98f) * (tipped.y < 0.0f ? 1.0f : 1.0f - globe);
    return lerp(colour, lerp(easel.second, float3(0.8f), 0.5f + 0.3f * sin(length(tipped) * 70.0f)), 0.85f * ring);
}

inline float3 paint_eye(const Easel& easel, float3 behind) {
    const float lids = length(float2(easel.place.x, abs(easel.place.y) + 0.72f)) - 1.17f;
    const float2 from_pupil = easel.place - float2(0.14f * sin(easel.age * 0.9f), 0.04f);
    const float radius = length(from_pupil) + 1e-4f;
    const float fibres = value_noise(from_pupil / radius * 9.0f + 20.0f + radius, 2.0f).x;
    const float3 iris = lerp(easel.second, easel.first, smoothstep(0.15f, 0.3f, radius)) * (0.3f + 1.2f * fibres) *
                        smoothstep(0.42f, 0.32f, radius) * (1.0f - easel.inside(radius - 0.14f));
    const float3 ball =
        lerp(float3(0.75f, 0.72f, 0.75f), iris, easel.inside(radius - 0.41f)) * saturate(0.1f - 4.0f * lids) +
        easel.inside_oval(float2(-0.1f, 0.18f), float2(0.07f, 0.05f));
    const float lashes =
        0.05f + 0.1f * saturate(easel.place.y * 4.0f) * abs(sin(easel.place.x / (easel.place.y + 0.9f) * 30.0f));
    const float3 skin =
        lerp(behind, easel.first * 0.5f + 0.08f, exp(-5.0f * max(lids, 0.0f))) * (1.0f - easel.inside(lids - lashes));
    return lerp(skin, ball, easel.inside(lids));
}

/// A striped sun behind two rows of towers, and all of it again in water.
inline float3 paint_skyline(const Easel& easel, float3 behind) {
    const bool is_water = easel.place.y < -0.45f;
    const float2 place =
        float2(easel.place.x + (is_water ? 0.03f * sin(easel.place.y * 70.0f + 3.0f * easel.age) : 0.0f),
               abs(easel.place.y + 0.45f));
    const float from_sun = length(place - float2(0.0f, 0.6f));
    float3 colour = lerp(
        behind + easel.first * (0.7f * exp(-2.5f * place.y - place.x * place.x)),
        lerp(easel.first, float3(1.0f, 0.8f, 0.3f), saturate(place.y)),
        easel.inside(from_sun - 0.62f) * stripes(place.y * 10.0f, easel.texel * 10.0f, 0.0f, saturate(0.3f + place.y)));
    for (uint row = 0; row < 2u; ++row) {
        const float along = place.x * (8.0f - 3.0f * float(row)) + 0.15f * easel.age * float(row + 1u) + 99.0f;
        const float top = (0.1f + to_unit(scramble(row, uint(along)))) * (0.65f - 0.25f * float(row)) *
                          exp(-0.5f * place.x * place.x);
        const bool is_lit = to_unit(scramble(row, int2(float2(along * 6.0f, place.y * 45.0f)))) < 0.14f;
        colour = lerp(colour, is_lit ? easel.second : easel.first * (0.1f - 0.09f * float(row)),
                      easel.inside(place.y - top));
    }
    return is_water ? lerp(behind, colour * 0.6f, exp(-2.0f * place.y)) : colour;
}

inline float3 paint_bowl(const Easel& easel, float3 behind) {
    const float2 place = easel.place;
    const float wisps =
        value_noise(float2(place.x * 4.0f + sin(place.y * 5.0f - easel.age), place.y - 0.3f * easel.age) + 9.0f, 2.0f)
            .x;
    float3 colour = behind + 0.5f * wisps * wisps * saturate(1.0f - 1.8f * abs(place.x)) * saturate(2.0f * place.y) *
                                 saturate(1.1f - place.y);
    const float3 glaze =
        lerp(easel.first, float3(0.9f), band(place.y - 0.2f * place.x * place.x, easel.texel, -0.42f, -0.34f));
    colour = lerp(colour, easel.shine(glaze * 1.6f, on_ball(place / float2(0.85f, 0.95f))),
                  easel.inside_oval(float2(0.0f), float2(0.85f, 0.75f)) * easel.inside(place.y));
    colour = lerp(colour, float3(0.8f), easel.inside_oval(float2(0.0f), float2(0.85f, 0.24f)));
    const float strands = 0.6f + 0.4f * sin(length(place * float2(1.0f, 3.0f) + 0.1f * sin(place.x * 12.0f)) * 50.0f);
    colour = lerp(colour, float3(0.9f, 0.5f, 0.12f) * strands,
                  easel.inside_oval(float2(0.0f, -0.01f), float2(0.77f, 0.19f)));
    const float sticks = abs(abs(place.y - 0.75f * place.x + 0.02f) - 0.02f - 0.06f * place.x) - 0.016f;
    return lerp(colour, float3(0.8f, 0.6f, 0.4f), easel.inside(max(sticks, abs(place.x - 0.48f) - 0.45f)));
}

/// A coupé from the side, over its own glow.
inline float3 paint_car(const Easel& easel, float3 behind) {
    const float2 place = easel.place;
    const float belt = 0.04f - 0.1f * place.x * place.x - 0.05f * place.x;
    const float roof = 0.3f - 0.75f * (place.x + 0.18f) * (place.x + 0.18f);
    const float3 paint =
        easel.shine(easel.first, on_ball(float2(0.5f * place.x, 0.75f + 3.5f * (place.y - belt)) * 0.9f));
    const float pane = easel.inside(max(place.y - roof + 0.035f, belt + 0.015f - place.y));
    float3 colour = behind + easel.second * (exp(-14.0f * abs(place.y + 0.38f)) * saturate(1.2f - place.x * place.x));
    colour = lerp(colour, lerp(paint, easel.second * (0.5f * saturate(place.y)), pane),
                  easel.inside(max(max(place.y - max(belt, roof), -0.3f - place.y), abs(place.x) - 0.97f)));
    const float2 from_hub = float2(abs(place.x) - 0.58f, place.y + 0.22f);
    const float spokes =
        0.25f + 0.25f * sin(5.0f * atan2(from_hub.y, from_hub.x * sign(place.x) + 1e-6f) + 9.0f * easel.age);
    colour = lerp(colour, float3(0.005f + spokes * easel.inside(length(from_hub) - 0.12f)),
                  easel.inside(length(from_hub) - 0.18f));
    return colour + 0.002f / (0.001f + dot((place - float2(0.92f, -0.13f)) * float2(0.3f, 2.0f),
                                           (place - float2(0.92f, -0.13f)) * float2(0.3f, 2.0f)));
}

/// Lays a brand's picture over `behind`.
inline float3 paint_product(const Easel& easel, uint brand, float3 behind) {
    constexpr uint kPictures[12] = {0, 1, 1, 2, 5, 4, 2, 3, 4, 3, 0, 3};
    switch (kPictures[brand % 12u]) {
        case 0:
            return paint_can(easel, behind);
        case 1:
            return paint_planet(easel, behind);
        case 2:
            return paint_eye(easel, behind);
        case 3:
            return paint_skyline(easel, behind);
        case 4:
            return paint_bowl(easel, behind);
        default:
            return paint_car(easel, behind);
    }
}

}  // namespace sprawl::render
