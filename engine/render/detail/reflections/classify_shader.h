// Which pixels get a ray and which copy one, the tiles to denoise, and the indirect arguments for both.
#pragma once

#include <sprawl/render/detail/reflections/records.h>

namespace sprawl::render::ssr {

constexpr uint kPacketsABlock = (1u << 2u * kBlockShift) / kRaysAPacket;
/// A ray is 16 bits: the quad's lane, its pixel in the quad, and which of the quad's pixels take its result.
constexpr uint kRayPixelShift = 8, kRayTakersShift = 10;

struct ClassifyArgs {
    Frame frame;
    History history;
    Ptr<Sample> samples;
    Ptr<TileMean> means;
    Ptr<uint> rays;       ///< Each block has a stretch of its own, in Z-order, so a wave's rays never depend on timing.
    Ptr<ListSize> sizes;  ///< Of the packets and of the tiles.
    Ptr<uint> packets;
    Ptr<uint> tiles;
    Texture2D<float> depth;
    Texture2D<float2> normal;
    Texture2D<float4> roughness;
    uint roughness_channel;
};

struct QuadPixel {
    Shape shape;
    Details details;
};

inline QuadPixel classify_pixel(const ClassifyArgs& args, uint2 pixel) {
    QuadPixel found{{0u}, {kUntraced}};
    if (!is_inside(int2(pixel), args.frame->size)) return found;
    const float depth = args.depth.load(int2(pixel));
    const float4 channels = args.roughness.load(int2(pixel));
    const float roughness = channels[args.roughness_channel];
    if (depth > 0.0f && roughness < args.frame->roughest) {
        found = {Shape::of(depth, args.normal.load(int2(pixel))), {uint(max(roughness, 0.0f) * 255.0f + 0.5f)}};
    }
    args.samples[index_in(args.frame->size, pixel)] = {0u, 0u, found.shape, found.details};
    return found;
}

inline bool may_share_a_ray(Frame frame, QuadPixel one, QuadPixel other) {
    constexpr float kNarrowestLobePixels = 4.0f;
    const float roughness = min(one.details.roughness(), other.details.roughness());
    const float alpha = roughness * roughness;
    return alpha * frame->focal_pixels > kNarrowestLobePixels &&
           abs(one.details.roughness() - other.details.roughness()) < 0.05f &&
           abs(one.shape.octaves() - other.shape.octaves()) < 0.05f &&
           dot(one.shape.normal(), other.shape.normal()) > 0.999f - alpha * alpha;
}

/// For each pixel of the quad, four bits: the pixels that take its ray, or none if it has no ray.
inline uint choose_rays(const ClassifyArgs& args, uint2 corner) {
    const Frame frame = args.frame;
    QuadPixel quad[4];
    uint open = 0u;
    SL_UNROLL
    for (uint index = 0; index < 4u; ++index) {
        quad[index] = classify_pixel(args, corner + unzip(index));
        if (quad[index].details.is_traced()) open |= 1u << index;
    }
    if (open == 0u) return 0u;

    const Memory old = args.history.at(frame->size, corner + unzip(first_bit_low(open)), frame->number);
    const Gathered before = old.details.with(0u);
    const uint rays = before.frames < 2.0f || before.spread > frame->noisiest ? 4u : frame->rays_a_quad;
    uint chosen = 0u;
    // The pixels take turns to go first, and each turn's second lies across the diagonal.
    for (uint turn = 0; turn < 4u; ++turn) {
        const uint index = 0x9cu >> 2u * ((frame->number ^ turn) & 3u) & 3u;
        if ((open >> index & 1u) == 0u) continue;
        uint takers = 1u << index;
        SL_UNROLL
        for (uint other = 0; other < 4u; ++other) {
            const bool is_in_reach = rays == 1u || (rays == 2u && other == (index ^ 1u));
            if (is_in_reach && (open >> other & 1u) != 0u && may_share_a_ray(frame, quad[index], quad[other]))
                takers |= 1u << other;
        }
        open &= ~takers;
        chosen |= takers << 4u * index;
    }
    return chosen;
}

SL_SHARED uint rays_of_wave[64];
SL_SHARED uint block_rays[1024 + 1];
SL_SHARED uint block_tiles;

/// A group for each block, and a lane for each quad.
SL_COMPUTE(256, 1, 1) inline void classify_tiles(const ClassifyArgs& args) {
    const uint2 size = args.frame->size;
    const uint lane = local_index();
    const uint2 corner = (uint2(group_id().xy) << kBlockShift) + unzip(lane) * 2u;
    const uint chosen = choose_rays(args, corner);
    const uint count = count_bits((chosen | chosen >> 1 | chosen >> 2 | chosen >> 3) & 0x1111u);
    uint slot = wave_prefix_sum(count);
    if (wave_lane() == wave_size() - 1u) rays_of_wave[lane / wave_size()] = slot + count;
    if (lane == 0u) block_tiles = 0u;
    group_barrier();

    uint total = 0u;
    for (uint wave = 0; wave < 256u / wave_size(); ++wave) {
        if (wave == lane / wave_size()) slot += total;
        total += rays_of_wave[wave];
    }
    for (uint index = 0; index < 4u; ++index) {
        const uint takers = chosen >> 4u * index & 15u;
        if (takers != 0u) block_rays[slot++] = lane | index << kRayPixelShift | takers << kRayTakersShift;
    }
    if (count > 0u) atomic_or(block_tiles, 1u << lane / 16u);
    group_barrier();

    const uint first_packet = index_in(cells_over(size, kBlockShift), group_id().xy) * kPacketsABlock;
    const uint packets = (total + kRaysAPacket - 1u) / kRaysAPacket;
    for (uint ray = 2u * lane; ray < packets * kRaysAPacket; ray += 512u) {
        args.rays[(first_packet * kRaysAPacket + ray) / 2u] =
            (ray < total ? block_rays[ray] : 0u) | (ray + 1u < total ? block_rays[ray + 1u] << 16 : 0u);
    }
    if (lane == 0u && total > 0u) {
        const uint first = extend(args.sizes, packets);
        for (uint packet = 0; packet < packets; ++packet) args.packets[first + packet] = first_packet + packet;
        uint next = extend(args.sizes + 1u, count_bits(block_tiles));
        for (uint left = block_tiles; left != 0u; left &= left - 1u)
            args.tiles[next++] = pack_place(corner + (unzip(first_bit_low(left)) << kTileShift));
    }
    if (lane % 16u == 0u && is_inside(int2(corner), size)) args.means[tile_of(size, corner)] = {float4(0.0f), -1.0f};
}

}  // namespace sprawl::render::ssr
