// Diffuse light from three grids of probes round the eye. Each probe holds the light that a surface facing any way
// would get, and how far it can see that way, so that none shines through a wall (Majercik and others, "Dynamic diffuse
// global illumination with ray-traced irradiance fields", 2019).
#pragma once

#include <sprawl/format/mesh.h>
#include <sprawl/shader/language.h>

namespace sprawl::render {

constexpr uint kProbeGrids = 3;
constexpr uint kProbeSide = 8;  ///< In texels.
constexpr uint kProbesARow = 128;

struct ProbeGrid {
    int3 first_cell;  ///< Never negative.
    float3 first_position;
    float spacing;
};

struct ProbeLayout {
    ProbeGrid grids[kProbeGrids];  ///< The finest first.
    uint3 size;                    ///< Of each.
    float2 texel;                  ///< Of the images, in texture coordinates.
};

/// A grid wraps round, so a probe keeps its index for as long as its cell stays in the grid.
inline uint probe_index(uint3 size, uint grid, uint3 wrapped) {
    return ((grid * size.y + wrapped.y) * size.z + wrapped.z) * size.x + wrapped.x;
}

inline uint2 probe_corner(uint index) { return uint2(index % kProbesARow, index / kProbesARow) * kProbeSide; }

/// The outermost texels lie on the octahedron's folds, so filtering needs no border.
inline float3 direction_of_texel(uint2 texel) {
    return format::from_octahedron(float2(texel) * (2.0f / float(kProbeSide - 1u)) - 1.0f);
}
inline float2 texel_towards(float3 direction) {
    return (format::to_octahedron(direction) + 1.0f) * (0.5f * float(kProbeSide - 1u)) + 0.5f;
}

struct ProbeLight {
    float3 radiance;  ///< Already multiplied by the share that is known.
    float unknown;
    float beyond;  ///< The part of `unknown` that is owed to the grids' ending.
};

struct Probes {
    Ptr<const ProbeLayout> layout;  ///< Null if there are none.
    Ptr<const float> trusts;        ///< By probe: 0 if it is new, or inside something.
    Texture2D<float3> light;
    Texture2D<float2> reach;  ///< The means of the root of the distance to a surface, in spacings, and of the distance.

    /// The weighted light of the eight probes round a place in a grid, and their weight. `plane` is the normal of the
    /// surface, and how far off it the place is.
    float4 gather(uint grid, float3 place, float4 plane, float2 facing) const {
        const uint3 size = layout->size;
        const uint3 low = (uint3(layout->grids[grid].first_cell) + uint3(place)) % size;
        const uint3 high = (low + 1u) * uint3(step(float3(low), float3(size) - 1.5f));
        const float2 texel = layout->texel;
        float4 sum = float4(0.0f);
        for (uint corner = 0; corner < 8u; ++corner) {
            const uint3 is_high = uint3(corner, corner >> 1, corner >> 2) & 1u;
            const uint index = probe_index(size, grid, low + (high - low) * is_high);
            const float3 from_probe = frac(place) - float3(is_high);
            const float3 nearness = 1.0f - abs(from_probe);
            float weight = nearness.x * nearness.y * nearness.z * trusts[index];
            if (weight < 1e-4f) continue;
            const float apart = sqrt(length(from_probe));
            const float in_front = smoothstep(-0.15f, 0.25f, plane.w - dot(from_probe, float3(plane.xyz))) + 0.002f;
            const float2 origin = float2(probe_corner(index));
            const float2 seen = reach.sample(kLinearClamp, (origin + texel_towards(from_probe + 1e-6f)) * texel);
            const float variance = abs(seen.y - seen.x * seen.x) + 1e-4f;
            const float behind = max(apart - seen.x, 0.0f);
            // Chebyshev's bound, without the tail that would let a bright street into a dark room.
            const float chance = saturate(1.0f - 1.8f * behind * behind / (variance + behind * behind));
            weight *= in_front * chance * chance;
            sum += float4(light.sample(kLinearClamp, (origin + facing) * texel), 1.0f) * weight;
        }
        return sum;
    }

    /// The mean radiance that a surface sees. `side` is its triangle's normal, or else the same as `normal`. `free_way`
    /// leads from it through empty space.
    ProbeLight light_at(float3 position, float3 side, float3 normal, float3 free_way) const {
        ProbeLight found{float3(0.0f), 1.0f, 1.0f};
        if (layout.is_null()) return found;
        const float3 last = float3(layout->size - 1u);
        for (uint grid = 0; grid < kProbeGrids && found.unknown > 0.004f; ++grid) {
            // The probes are asked whether they see a place that is clear of this surface, and of any beside it.
            const float spacing = layout->grids[grid].spacing;
            const float3 lift =
                side * 0.15f + free_way * min(0.4f * rsqrt(dot(free_way, free_way) + 1e-12f), 0.7f / spacing);
            const float3 place = (position - layout->grids[grid].first_position) / spacing + lift;
            // By the distance from the eye, which moves smoothly, and not from the grid's sides, which jump.
            const float2 from_eye = abs(float2(position.xz)) / spacing;
            const float inside = saturate((0.5f * last.x - 1.1f - max_lane(from_eye)) / (0.12f * last.x)) *
                                 saturate(min(4.0f * place.y, 0.5f * (last.y - place.y)));
            if (inside == 0.0f) continue;
            const float4 sum = gather(grid, place, float4(side, dot(lift, side)), texel_towards(normal));
            const float share = found.unknown * inside * smoothstep(0.0003f, 0.006f, sum.w);
            found = {found.radiance + float3(sum.xyz) * (share / max(sum.w, 1e-9f)), found.unknown - share,
                     found.beyond * (1.0f - inside)};
        }
        return found;
    }
};

}  // namespace sprawl::render
