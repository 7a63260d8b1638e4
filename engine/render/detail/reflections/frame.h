#pragma once

#include <sprawl/math/matrix.h>
#include <sprawl/render/detail/common/pixels.h>

namespace sprawl::render::ssr {

constexpr uint kTileShift = 3;   ///< Tiles of 8 x 8 pixels are denoised, or not, as one.
constexpr uint kBlockShift = 5;  ///< Blocks of 32 x 32 are classified together.
constexpr uint kRaysAPacket = 64;
constexpr uint kNoiseSide = 64;

/// From a pixel and its depth in metres to a point.
struct Projector {
    float3 eye;
    float3 corner_ray;
    float3 step_x;
    float3 step_y;

    float3 point_at(float2 place, float metres) const {
        return eye + (corner_ray + step_x * place.x + step_y * place.y) * metres;
    }
};

struct alignas(16) Constants {
    float4x4 to_clip;
    float4x4 to_steady_clip;
    float4x4 to_previous_clip;
    Projector now;
    Projector before;
    uint2 size;
    float near_plane;
    float focal_pixels;
    uint number;
    uint rays_a_quad;
    uint most_steps;
    float roughest;
    float brightest;
    float noisiest;  ///< A quad whose spread was above this gets a ray for each pixel.
};
using Frame = Ptr<const Constants>;

inline uint index_in(uint2 size, uint2 place) { return place.y * size.x + place.x; }
inline uint tile_of(uint2 size, uint2 pixel) { return index_in(cells_over(size, kTileShift), pixel >> kTileShift); }
inline float brightness(float3 colour) { return dot(colour, float3(0.3f, 0.5f, 0.2f)); }

/// Along a Z-order curve, so that the lanes of any wave cover a compact patch.
inline uint2 unzip(uint lane) {
    uint2 bits = uint2(lane, lane >> 1) & 0x55u;
    bits = (bits | bits >> 1u) & 0x33u;
    return (bits | bits >> 2u) & 0x0fu;
}

/// A lobe this narrow, in pixels, is a mirror's.
inline bool is_mirror(Frame frame, float roughness) { return roughness * roughness * frame->focal_pixels < 0.75f; }

/// The arguments of an indirect dispatch with a group for each item of a list.
struct ListSize {
    uint3 groups;
    uint count;
};
constexpr uint kGroupsARow = 1u << 14;

/// Makes room for items, and gives the first one's index.
inline uint extend(Ptr<ListSize> list, uint count) {
    const uint first = atomic_add(list->count, count);
    atomic_max(list->groups.x, min(first + count, kGroupsARow));
    atomic_max(list->groups.y, (first + count + kGroupsARow - 1u) / kGroupsARow);
    return first;
}

constexpr uint kNoItem = ~0u;

struct List {
    Ptr<const ListSize> size;
    Ptr<const uint> items;

    uint item_of_group() const {
        const uint index = group_id().y * kGroupsARow + group_id().x;
        return index < size->count ? items[index] : kNoItem;
    }
};

inline uint pack_place(uint2 place) { return place.x | place.y << 16; }
inline uint2 unpack_place(uint packed) { return uint2(packed & 0xffffu, packed >> 16); }

}  // namespace sprawl::render::ssr
