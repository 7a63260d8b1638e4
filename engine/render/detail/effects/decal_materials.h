// The decals' materials, which are computed and need no textures.
#pragma once

#include <sprawl/render/detail/common/shapes.h>
#include <sprawl/render/surface.h>
#include <sprawl/scene/effects.h>

namespace sprawl::render {

struct DecalPoint {
    float2 place;  ///< Metres right and up from the middle.
    float2 half_size;
    float footprint;  ///< The metres that a pixel covers.
    uint seed;

    float4 noise(float frequency) const {
        return filtered_noise(place + float2(four_units(seed).xy) * 255.0f, frequency, footprint);
    }
    /// The share of the pixel that is inside the decal's rectangle, shrunk by `inset` metres.
    float inside(float inset) const { return box(place, float2(footprint), inset - half_size, half_size - inset); }
    /// Above 0 in a ragged patch, and about 1 in its middle.
    float blot() const {
        const float2 unit = place / half_size;
        const float rim = 1.0f - length(unit);
        const float lobes = value_noise(unit * 2.0f + float2(four_units(seed).zw) * 255.0f, 1.0f).x;
        return min(rim - 0.55f * lobes + 0.25f * noise(8.0f).x, 3.0f * rim);
    }
};

/// What a decal lays over a surface.
struct Coat {
    float coverage;
    float3 albedo;
    float roughness;
    float flatness;  ///< How far it fills the surface's own relief.
    float2 slope;    ///< Tilts the normal right and up.
    float3 emission;
};

inline Coat dry_coat(float coverage, float3 albedo, float roughness) {
    return {coverage, albedo, roughness, 0.0f, float2(0.0f), float3(0.0f)};
}

inline Coat oil_coat(const DecalPoint& point, float wetness) {
    const float depth = point.blot();
    const float drips = smoothstep(0.22f, 0.32f, point.noise(16.0f).y) * saturate(2.0f * (depth + 0.3f));
    // On water it spreads to a film, whose colour follows its thickness.
    const float3 film = 0.5f + 0.5f * cos(float3(0.0f, 2.1f, 4.2f) + depth * 22.0f);
    const float rim = saturate(4.0f - 4.0f * length(point.place / point.half_size));
    return dry_coat(0.9f * max(smoothstep(-0.05f, 0.3f, depth), drips) * rim, 0.008f + film * (0.035f * wetness), 0.3f);
}

/// The edges between the cells round scattered points.
inline Coat cracks_coat(const DecalPoint& point, const Surface& under) {
    constexpr float kCell = 0.55f;
    const float2 scaled =
        point.place / kCell + float2(point.noise(4.0f).xy) * 0.4f + float2(point.noise(16.0f).xy) * 0.12f;
    float2 nearest = float2(9.0f);
    float2 second = float2(9.0f);
    for (int neighbour = 0; neighbour < 9; ++neighbour) {
        const int2 cell = int2(floor(scaled)) + int2(neighbour % 3 - 1, neighbour / 3 - 1);
        const float2 apart = float2(cell) + float2(four_units(scramble(point.seed, cell)).xy) - scaled;
        if (dot(apart, apart) < dot(nearest, nearest)) {
            second = nearest;
            nearest = apart;
        } else if (dot(apart, apart) < dot(second, second)) {
            second = apart;
        }
    }
    const float2 across = normalize(second - nearest + 1e-6f);
    const float metres_off = dot(0.5f * (second + nearest), across) * kCell;
    const float half_width = 0.014f * saturate(point.blot() * 2.5f) * (1.0f + point.noise(2.0f).z);
    Coat coat = dry_coat(band(metres_off, point.footprint, -half_width, half_width), under.albedo * 0.12f, 0.9f);
    coat.slope = across * 0.5f;
    return coat;
}

/// Newer asphalt, sealed with tar.
inline Coat patch_coat(const DecalPoint& point, const Surface& under) {
    const float wobble = 0.015f + 0.03f * point.noise(8.0f).x;
    const float seam = 1.0f - point.inside(0.07f + wobble);
    return dry_coat(point.inside(wobble), under.albedo * lerp(0.62f, 0.3f, seam), lerp(0.8f, 0.7f, seam));
}

/// The tread runs along Z.
inline Coat skid_coat(const DecalPoint& point) {
    constexpr float kRib = 0.055f;
    const float ribs = 0.55f + 0.45f * stripes(point.place.x / kRib, point.footprint / kRib, 0.0f, 0.75f);
    const float ends = saturate((point.half_size.y - abs(point.place.y)) / min(0.5f * point.half_size.y, 0.6f));
    return dry_coat(point.inside(0.0f) * ribs * ends * saturate(0.85f + point.noise(2.0f).x), float3(0.01f), 0.55f);
}

inline Coat scorch_coat(const DecalPoint& point, bool glows) {
    const float2 unit = point.place / point.half_size;
    const float rays = value_noise(normalize(unit + 1e-6f) * 5.0f + float2(four_units(point.seed).zw) * 255.0f, 1.0f).x;
    const float soot = smoothstep(0.0f, 0.6f, 1.0f - length(unit) * (1.0f + 0.6f * rays));
    Coat coat = dry_coat(soot, float3(0.008f), 0.95f);
    if (glows)
        coat.emission = float3(6.0f, 1.1f, 0.1f) *
                        (soot * saturate(1.0f - 2.0f * length(unit)) * smoothstep(-0.1f, 0.5f, point.noise(32.0f).x));
    return coat;
}

/// A few fat, leaning letters in two colours, with a dark outline.
inline Coat graffiti_coat(const DecalPoint& point) {
    const float letters = clamp(floor(1.2f * point.half_size.x / point.half_size.y), 2.0f, 7.0f);
    const float2 scale = float2(letters, 1.0f) / (1.45f * point.half_size);
    float2 place = point.place * scale + 0.5f * float2(letters, 1.0f);
    place += (float2(value_noise(place * 1.3f + float2(four_units(point.seed).xy) * 255.0f, 1.0f).xy) - 0.5f) * 0.3f;
    place.x -= 0.25f * (place.y - 0.5f);
    // Blurring the strokes and cutting the blur at two levels rounds them, and gives the outline.
    const float2 sharp = point.footprint * scale;
    const float ink = lettering(place, float2(0.24f) + sharp, letters, point.seed);
    const float edge = 0.03f + 2.0f * max_lane(sharp);
    const float3 fill =
        lerp(neon_colour(point.seed >> 8), neon_colour(point.seed >> 16), saturate(place.y)) * 0.55f + 0.06f;
    const float3 outline = (point.seed & 3u) == 0u ? float3(0.6f) : float3(0.012f);
    const float worn = saturate(0.95f + point.noise(16.0f).x);
    return dry_coat(saturate((ink - 0.02f) / edge) * worn, lerp(outline, fill, saturate((ink - 0.38f) / edge + 0.5f)),
                    0.6f);
}

/// Bills pasted side by side: each has a title, a disc and small print, and is torn at its edges.
inline Coat poster_coat(const DecalPoint& point) {
    const float bills = max(round(1.4f * point.half_size.x / point.half_size.y), 1.0f);
    const float2 scale = float2(bills, 1.0f) / (2.0f * point.half_size);
    const float2 along = (point.place + point.half_size) * scale;
    const uint seed = scramble(point.seed, uint(max(along.x, 0.0f)) / (1u + (point.seed & 1u)));
    const float2 uv = float2(frac(along.x), along.y);
    const float2 width = point.footprint * scale;

    const float3 paper =
        (seed & 3u) == 0u ? float3(0.03f) : lerp(float3(0.62f), neon_colour(seed >> 4) * 0.6f, float(seed & 1u));
    const float3 ink = (seed & 3u) == 0u ? float3(0.65f) : float3(0.025f);
    const float disc = band(length((uv - float2(0.5f, 0.5f)) * float2(1.0f, 1.4f)), width.x, -1.0f, 0.3f);
    const float2 title_scale = float2(6.0f, 7.0f);
    const float print =
        lettering((uv - float2(0.08f, 0.78f)) * title_scale, width * title_scale, 5.0f, seed) +
        box(uv, width, float2(0.12f, 0.07f), float2(0.88f, 0.23f)) * stripes(uv.y * 18.0f, width.y * 18.0f, 0.3f, 0.7f);
    const float4 wear = point.noise(8.0f);
    const float margin = 0.03f + 0.6f * max(wear.x - 0.25f, 0.0f);
    Coat coat = dry_coat(
        box(uv, width, float2(margin), float2(1.0f - margin)),
        lerp(lerp(paper, neon_colour(seed >> 12) * 0.6f, disc), ink, saturate(print)) * (0.9f + 0.4f * wear.y), 0.7f);
    coat.flatness = 0.8f;
    coat.slope = float2(wear.zw) * 0.2f;
    return coat;
}

inline Coat coat_of(format::DecalMaterial material, const DecalPoint& point, const Surface& under, float wetness) {
    using format::DecalMaterial;
    // No one sprays or pastes over a window.
    const bool is_pane = abs(under.normal.y) < 0.5f && (under.roughness < 0.2f || max_lane(under.emission) > 0.02f);
    switch (material) {
        case DecalMaterial::oil:
            return oil_coat(point, wetness);
        case DecalMaterial::cracks:
            return cracks_coat(point, under);
        case DecalMaterial::patch:
            return patch_coat(point, under);
        case DecalMaterial::puddle:
            return {
                smoothstep(0.0f, 0.12f, point.blot()), under.albedo * 0.55f, 0.05f, 1.0f, float2(0.0f), float3(0.0f)};
        case DecalMaterial::skid:
            return skid_coat(point);
        case DecalMaterial::scorch:
        case DecalMaterial::embers:
            return scorch_coat(point, material == DecalMaterial::embers);
        case DecalMaterial::graffiti:
            return is_pane ? Coat{} : graffiti_coat(point);
        case DecalMaterial::poster:
            return is_pane ? Coat{} : poster_coat(point);
        default:
            return dry_coat(point.inside(0.0f), float3(1.0f), 0.6f);
    }
}

}  // namespace sprawl::render
