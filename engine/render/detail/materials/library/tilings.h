// What each surface of the library looks like. Everything here repeats with each unit of uv.
#pragma once

#include <sprawl/render/detail/common/noise.h>
#include <sprawl/render/detail/materials/library/slots.h>

namespace sprawl::render {

struct TilingPoint {
    float3 colour;    ///< About 1 on average, and at most 2.
    float roughness;  ///< About 0.
    float height;     ///< From -0.5 to 0.5.
    float depth;      ///< The range of heights, as a share of the tile's side.
};

/// `cell` is not far below zero.
inline float4 cell_traits(uint seed, int2 cell, int2 cells) {
    return four_units(scramble(seed, (cell + cells) % cells)) - 0.5f;
}

/// Four smooth noises about 0.
inline float4 tiling_noise(uint seed, float2 uv, int2 cells, int octaves) {
    float4 sum = float4(0.0f);
    for (float weight = 1.0f; octaves > 0; --octaves) {
        const float2 scaled = uv * float2(cells);
        const int2 cell = int2(floor(scaled));
        const float2 share = smoothstep(0.0f, 1.0f, frac(scaled));
        const uint own = scramble(seed, cells);
        sum +=
            weight * lerp(lerp(cell_traits(own, cell, cells), cell_traits(own, cell + int2(1, 0), cells), share.x),
                          lerp(cell_traits(own, cell + int2(0, 1), cells), cell_traits(own, cell + 1, cells), share.x),
                          share.y);
        cells *= 2;
        weight *= 0.6f;
    }
    return sum;
}

/// A cell of a Voronoi diagram, or a block of a lattice.
struct Piece {
    float4 traits;
    float from_edge;  ///< In sides of a cell; for a block, in its heights.
};

inline Piece stone_at(uint seed, float2 uv, int cells) {
    const float2 scaled = uv * float(cells);
    float nearest = 9.0f;
    float second = 9.0f;
    float4 own = float4(0.0f);
    for (int index = 0; index < 9; ++index) {
        const int2 cell = int2(floor(scaled)) + int2(index % 3 - 1, index / 3 - 1);
        const float4 traits = cell_traits(seed, cell, int2(cells));
        const float apart = distance(scaled, float2(cell) + 0.5f + float2(traits.z, traits.w) * 0.9f);
        second = min(second, max(nearest, apart));
        if (apart < nearest) own = traits;
        nearest = min(nearest, apart);
    }
    return {own, 0.5f * (second - nearest)};
}

inline Piece block_at(uint seed, float2 uv, const Lattice& lattice) {
    const float2 blocks = max(lattice.blocks, 1.0f);
    const float2 place = lattice.place_of(uv);
    const float2 from_edges = (0.5f - abs(frac(place) - 0.5f)) * float2(blocks.y / blocks.x, 1.0f);
    return {cell_traits(seed, int2(floor(place)), int2(blocks)), min_lane(from_edges)};
}

/// What all the surfaces are mixed from.
struct Ingredients {
    float4 broad;
    float4 middle;
    float4 fine;
    float4 lines;  ///< Drawn out along u for boards and steel, and otherwise down v.
    Piece stone;
    Piece block;
};

inline Ingredients ingredients_at(format::Tiling tiling, float2 uv) {
    using format::Tiling;
    const uint seed = scramble(uint(tiling) + 40u);
    const float4 middle = tiling_noise(seed, uv, int2(20), 2);
    const float4 broad = tiling_noise(seed, uv, int2(3), 3);
    const bool lies_along = tiling == Tiling::planks || tiling == Tiling::steel;
    const bool is_cracked = tiling == Tiling::cracks || tiling == Tiling::plaster;
    const float2 bent = uv + float2(middle.z, middle.w) * 0.012f + float2(broad.z, broad.w) * 0.05f;
    return {broad,
            middle,
            tiling_noise(seed, uv, int2(110), 2),
            tiling_noise(seed, uv, lies_along ? int2(3, 90) : int2(30, 2), 2),
            stone_at(seed, is_cracked ? bent : uv, is_cracked ? 5 : (tiling == Tiling::gravel ? 48 : 96)),
            block_at(seed, uv, lattice_of(tiling))};
}

inline float3 warmed(float shade, float warmth) { return shade * (1.0f + float3(1.0f, 0.0f, -1.0f) * warmth); }

/// Chippings in tar.
inline TilingPoint paint_asphalt(const Ingredients& mix, bool is_cracked) {
    const float chip = smoothstep(0.04f, 0.2f, mix.stone.from_edge) * (is_cracked ? 0.0f : 1.0f);
    const float worn = 0.16f * mix.broad.x + 0.2f * mix.middle.x + 0.5f * mix.fine.x;
    const float glint = chip * (0.1f + 0.9f * mix.stone.traits.x + (mix.stone.traits.y > 0.42f ? 0.7f : 0.0f));
    const float gape = max(0.005f + 0.02f * mix.broad.y + 0.01f * mix.middle.y, 0.0f);
    const float crack =
        is_cracked ? smoothstep(gape + 0.004f, 0.3f * gape, mix.stone.from_edge) * saturate(gape * 150.0f) : 0.0f;
    const float plate = is_cracked ? 0.12f * mix.stone.traits.x : 0.0f;
    return {warmed((0.95f + worn + glint + plate) * (1.0f - 0.7f * crack), 0.1f * chip * mix.stone.traits.z),
            0.15f * mix.middle.y - 0.1f * chip, 0.25f * (chip + mix.fine.x + mix.middle.x) - 0.08f - 0.5f * crack,
            0.0016f};
}

/// Blocks that each have their own tone and tilt, with chipped edges.
inline TilingPoint paint_masonry(const Ingredients& mix, float joint_width, float joint_shade, float variety,
                                 float grit) {
    const float chipped = mix.block.from_edge - joint_width * grit * saturate(1.2f * mix.middle.z + 0.8f * mix.fine.z);
    const float face = smoothstep(0.5f * joint_width, 1.5f * joint_width, chipped);
    const float4 own = mix.block.traits;
    const float weathered = grit * (0.22f * mix.broad.x + 0.2f * mix.middle.x + 0.3f * mix.fine.x);
    const float rim = 0.14f * grit * smoothstep(6.0f * joint_width, 0.0f, chipped);
    const float3 block = warmed(1.04f + variety * own.x + weathered - rim, 0.25f * variety * own.y);
    // Pale mortar is greyer than the red that it is usually tinted with.
    const float3 joint = warmed(joint_shade * (1.0f + 0.5f * mix.middle.y), joint_shade > 1.0f ? -0.22f : 0.0f);
    return {lerp(joint, block, face), lerp(0.2f, 0.15f * own.z + 0.12f * mix.middle.y, face),
            lerp(-0.45f, 0.08f + 0.2f * own.w + grit * (0.16f * mix.middle.x + 0.1f * mix.fine.x), face), 0.003f};
}

inline TilingPoint paint_concrete(const Ingredients& mix) {
    const float pore = mix.stone.traits.x > 0.46f ? smoothstep(0.1f, 0.3f, mix.stone.from_edge) : 0.0f;
    const float shade = 1.0f + 0.25f * mix.broad.x + 0.16f * mix.middle.x + 0.2f * mix.fine.x + 0.16f * mix.lines.x;
    return {warmed(shade * (1.0f - 0.55f * pore), 0.04f * mix.broad.y), 0.2f * mix.broad.z,
            0.3f * mix.middle.x + 0.2f * mix.fine.x - 0.4f * pore, 0.0015f};
}

inline TilingPoint paint_plaster(const Ingredients& mix) {
    const float crack = smoothstep(0.009f, 0.0f, mix.stone.from_edge) * saturate(5.0f * mix.broad.y - 0.5f);
    return {float3((1.0f + 0.16f * mix.broad.x + 0.09f * mix.middle.x + 0.1f * mix.fine.x) * (1.0f - 0.5f * crack)),
            0.12f * mix.middle.y, 0.4f * mix.middle.x + 0.2f * mix.fine.x - 0.3f * crack, 0.0018f};
}

inline TilingPoint paint_tiling(format::Tiling tiling, float2 uv) {
    using format::Tiling;
    const Ingredients mix = ingredients_at(tiling, uv);
    const float mottle = 0.3f * mix.broad.x + 0.5f * mix.middle.x + 0.3f * mix.fine.x;
    const float pebble = sqrt(saturate(2.5f * mix.stone.from_edge));
    switch (tiling) {
        case Tiling::asphalt:
        case Tiling::cracks:
            return paint_asphalt(mix, tiling == Tiling::cracks);
        case Tiling::gravel:
            return {warmed((0.45f + 0.9f * pebble) * (1.0f + 0.8f * mix.stone.traits.x), 0.15f * mix.stone.traits.y),
                    0.1f * mix.fine.x, 0.7f * pebble - 0.42f, 0.006f};
        case Tiling::paving:
            return paint_masonry(mix, 0.012f, 0.35f, 0.26f, 1.1f);
        case Tiling::concrete:
            return paint_concrete(mix);
        case Tiling::plaster:
            return paint_plaster(mix);
        case Tiling::brick:
            return paint_masonry(mix, 0.07f, 1.3f, 0.75f, 0.9f);
        case Tiling::stone:
            return paint_masonry(mix, 0.016f, 0.45f, 0.28f, 0.9f);
        case Tiling::tiles:
            return paint_masonry(mix, 0.02f, 0.5f, 0.14f, 0.1f);
        case Tiling::planks: {
            TilingPoint board = paint_masonry(mix, 0.03f, 0.2f, 0.45f, 0.2f);
            board.colour *= warmed(1.0f + 0.5f * mix.lines.x, 0.1f * mix.lines.y);
            board.height += 0.12f * mix.lines.x;
            return board;
        }
        case Tiling::paint:
            return {float3(1.0f + 0.08f * mix.broad.x + 0.06f * mix.lines.x), 0.22f * mix.broad.y + 0.1f * mix.middle.y,
                    mottle, 0.0004f};
        case Tiling::steel:
            return {float3(1.0f + 0.14f * mix.lines.x + 0.16f * mix.stone.traits.x + 0.12f * mix.broad.x),
                    0.2f * mix.lines.y + 0.2f * mix.broad.y, 0.5f * mix.lines.x, 0.0002f};
        case Tiling::ribs: {
            const float rib = -0.4f * cos(2.0f * kPi * lattice_of(tiling).place_of(uv).x);
            return {float3(1.0f + 0.35f * rib + 0.16f * mix.lines.x), 0.2f * mix.lines.y, rib, 0.016f};
        }
        case Tiling::rust:
            return {warmed(1.0f + 1.1f * mottle, 0.4f * mix.middle.y), 0.15f * mix.fine.y, mottle, 0.003f};
        case Tiling::grime:
            return {warmed(1.0f + 0.7f * mottle, 0.1f * mix.broad.y), 0.15f * mix.middle.y, mottle, 0.001f};
        default:
            return {warmed(0.6f + 0.6f * pebble + mottle, 0.5f * mix.broad.y), 0.0f,
                    0.6f * mottle + 0.3f * pebble - 0.2f, 0.004f};
    }
}

}  // namespace sprawl::render
