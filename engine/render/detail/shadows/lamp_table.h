// The lamps that have a shadow map: six faces of a cube each, in a buffer that lasts from frame to frame.
#pragma once

#include <sprawl/render/frame_data.h>

namespace sprawl::render {

constexpr uint kMaxShadowedLamps = 64;
constexpr uint kCubeFaces = 6;
/// Each face sees this many texels past its quarter turn, so a filter never crosses to another.
constexpr float kFaceBorder = 2.0f;

struct alignas(16) ShadowedLamp {
    float3 position;   ///< From this frame's eye.
    float near_plane;  ///< Nothing nearer casts a shadow: that is the lamp's housing.
    float strength;    ///< From 0 to 1, as the shadow fades in and out.
    uint side;
    uint first_pixel;
    float range;  ///< 0 in a free entry.
    WorldPosition place;
    uint slot;
    float3 direction;
    float cos_outer;
    uint age;          ///< Frames since it was drawn.
    uint redraws_due;  ///< Because something moved in its light.

    /// The metres that a texel covers at a depth of 1 m.
    float texel() const { return 2.0f / (float(side) - 2.0f * kFaceBorder); }
};

/// The lamps are followed by a word for each of the scene's light slots: 0, or 1 more than the index of its lamp.
constexpr uint kLampTableBytes = kMaxShadowedLamps * uint(sizeof(ShadowedLamp));

inline uint face_towards(float3 way) {
    const float3 size = abs(way);
    if (size.x >= size.y && size.x >= size.z) return way.x < 0.0f ? 1u : 0u;
    if (size.y >= size.z) return way.y < 0.0f ? 3u : 2u;
    return way.z < 0.0f ? 5u : 4u;
}

/// Right, down and ahead, as a face sees them.
inline float3 to_face(uint face, float3 way) {
    const float3 turned = face < 2u ? float3(way.y, way.z, way.x) : (face < 4u ? float3(way.z, way.x, way.y) : way);
    return face % 2u == 0u ? turned : float3(-turned.x, turned.y, -turned.z);
}

inline View face_view(const ShadowedLamp& lamp, uint face) {
    const float zoom = 2.0f / (lamp.texel() * float(lamp.side));
    View view{};
    for (uint column = 0; column < 4u; ++column) {
        const float3 way = column < 3u ? float3(float3x3::identity().columns[column]) : -lamp.position;
        const float3 seen = to_face(face, way);
        view.to_clip.columns[column] =
            float4(seen.x * zoom, seen.y * zoom, column < 3u ? 0.0f : lamp.near_plane, seen.z);
    }
    view.size = uint2(lamp.side);
    view.near_plane = lamp.near_plane;
    view.texel = lamp.texel();
    view.first_pixel = lamp.first_pixel + face * lamp.side * lamp.side;
    return view;
}

}  // namespace sprawl::render
