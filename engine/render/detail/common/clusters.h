// The lights that reach each cluster: one slice of depth in one 32 x 32 tile of the screen.
//
// Each column and each row of tiles has a mask with a bit for each light slot. A tile lists the slots that are in both
// of its masks, and each of its slices has a mask over that list. So lights always come in slot order.
#pragma once

#include <sprawl/render/frame_data.h>

namespace sprawl::render {

constexpr uint kLightTileShift = 5;
constexpr uint kDepthSlices = 64;
constexpr uint kLightsACullGroup = 128;
/// In place of a tile's start, if its list found no room. It then uses its two masks: slower, but the same light.
constexpr uint kUnlistedTile = ~0u;

/// Slices are 0.5 m thick at the eye, and a ninth of their depth farther off. The last has no end.
constexpr float kSliceScale = 4.0f;
constexpr float kSlicesAnOctave = 6.4f;
inline float slice_at(float metres_deep) { return log2(1.0f + max(metres_deep, 0.0f) / kSliceScale) * kSlicesAnOctave; }
inline float depth_of_slice(float slice) { return (exp2(slice / kSlicesAnOctave) - 1.0f) * kSliceScale; }
inline uint cluster_slice(float metres_deep) { return min(uint(slice_at(metres_deep)), kDepthSlices - 1u); }

/// A light in view, ready to shade with.
struct alignas(16) VisibleLight {
    float3 position;
    float range;
    float3 intensity;  ///< Pre-exposed.
    float radius;
    float3 direction;  ///< Scaled so that the cone's strength is the cosine times its length, plus the offset.
    float cone_offset;
    float3 bounds_centre;
    float bounds_radius;

    /// The cone, and the fade to nothing at the range that KHR_lights_punctual recommends.
    float strength(float3 to_light, float distance2) const {
        const float range_share2 = distance2 / (range * range);
        const float cone = saturate(cone_offset - dot(to_light, direction));
        return saturate(1.0f - range_share2 * range_share2) * cone * cone;
    }
};

/// Where things lie in the clusters' words: how many the lists have taken, each tile's start and count, the masks of
/// the columns and rows, and the lists.
struct ClusterLayout {
    uint2 tiles;
    uint mask_words;

    uint header(uint2 tile) const { return 2u + 2u * (tile.y * tiles.x + tile.x); }
    uint column_mask(uint column) const { return header(uint2(0u, tiles.y)) + column * mask_words; }
    uint row_mask(uint row) const { return column_mask(tiles.x + row); }
    uint lists() const { return row_mask(tiles.y); }
};

inline ClusterLayout cluster_layout(uint2 screen, uint light_slots) {
    return {cells_over(screen, kLightTileShift), (light_slots / kLightsACullGroup + 1u) * (kLightsACullGroup / 32u)};
}

inline ClusterLayout cluster_layout(FramePtr frame) {
    return cluster_layout(frame->camera.view.size, frame->scene.light_slots);
}

/// Walks the lights of one cluster: `while (walk.advance()) use(walk.slot);`
struct ClusterWalk {
    Ptr<const uint> words;
    uint list;  ///< Or kUnlistedTile.
    uint mask;
    uint row_mask;
    uint mask_words;
    uint next_word = 0;
    uint bits = 0;
    uint slot = 0;

    bool advance() {
        while (bits == 0u) {
            if (next_word == mask_words) return false;
            bits = words[mask + next_word];
            if (list == kUnlistedTile) bits &= words[row_mask + next_word];
            ++next_word;
        }
        slot = (next_word - 1u) * 32u + first_bit_low(bits);
        bits &= bits - 1u;
        if (list != kUnlistedTile) slot = words[list + slot];
        return true;
    }
};

inline ClusterWalk walk_cluster(FramePtr frame, Ptr<const uint> words, uint2 tile, uint slice) {
    const ClusterLayout layout = cluster_layout(frame);
    const uint start = words[layout.header(tile)];
    if (start == kUnlistedTile) {
        return {words, start, layout.column_mask(tile.x), layout.row_mask(tile.y), layout.mask_words};
    }
    const uint count = words[layout.header(tile) + 1u];
    const uint mask_words = (count + 31u) / 32u;
    return {words, start, start + count + slice * mask_words, 0u, mask_words};
}

/// A point's place on the screen in pixels, held inside it, and its depth in metres.
inline float3 place_in_view(FramePtr frame, float3 position) {
    const float4 clip = frame->camera.view.to_clip * float4(position, 1.0f);
    const float2 size = float2(frame->camera.view.size);
    const float2 pixel = (float2(clip.x, clip.y) / max(clip.w, 1e-6f) + 1.0f) * 0.5f * size;
    return float3(clamp(pixel, float2(0.0f), size - 0.5f), clip.w);
}

}  // namespace sprawl::render
