// What moves vertices: wind in foliage, and a game's displacement.
#pragma once

#include <sprawl/render/placeholders/slots.h>

namespace sprawl::render {

/// The farthest that any wind moves a point this high above its instance's origin. Culling relies on it.
inline float most_sway(float height) {
    constexpr float kSwayAMetre = 0.05f;
    constexpr float kMostSway = 0.35f;
    return clamp(height * kSwayAMetre, 0.0f, kMostSway);
}

/// `hertz` must give whole cycles in the hour at which the clock wraps.
inline float oscillation(float seconds, float hertz, float turns) {
    return sin(2.0f * kPi * (frac(seconds * hertz) + turns));
}

/// How the wind moves one instance's triangles of one material, at one moment.
struct Sway {
    float3 wind;  ///< No longer than 1.
    float phase;
    float seconds;

    /// `point` is from the instance's origin, in world axes.
    float3 offset_at(float3 point) const {
        const float lean = 0.3f + 0.3f * oscillation(seconds, 0.25f, -phase) +
                           0.15f * oscillation(seconds, 0.6f, 0.05f * sum_lanes(point) - 3.0f * phase);
        const float3 flutter = float3(oscillation(seconds, 1.3f, 0.31f * point.y + 0.23f * point.z),
                                      oscillation(seconds, 1.7f, 0.29f * point.z + 0.37f * point.x),
                                      oscillation(seconds, 1.1f, 0.33f * point.x + 0.19f * point.y));
        return (wind * lean + flutter * (0.14f * length(wind))) * most_sway(point.y);
    }
};

inline Sway sway_of(FramePtr frame, Ptr<const InstanceData> instance, uint material, float seconds) {
    // Gusts cross the city as waves.
    constexpr uint kWavelength = 64u * uint(kFixedStepsPerMetre);
    const uint along = (uint(instance->position.fixed.x) + uint(instance->position.fixed.z)) % kWavelength;
    const float2 wind = frame->scene.wind * frame->scene.materials[material].sway;
    return {float3(wind.x, 0.0f, wind.y) / max(length(wind), 1.0f), float(along) / float(kWavelength), seconds};
}

/// Whether any vertex of a cluster may move.
template <class Displace>
bool shifts(bool sways) {
    return kFills<Displace, DisplacementSlot> || sways;
}

/// The wind and a game's displacement together, for one instance's triangles of one material.
template <class Displace>
struct Shift {
    FramePtr frame;
    Ptr<const InstanceData> instance;
    uint material;
    bool sways;
    Sway sway;

    float3 offset_at(float3 point) const {
        if constexpr (kFills<Displace, DisplacementSlot>) {
            float3 own = Displace::offset({instance, frame->scene.materials + material, point, sway.seconds});
            own = is_nan(own) ? float3(0.0f) : own * min(frame->reach / max(length(own), 1e-9f), 1.0f);
            return sways ? own + sway.offset_at(point) : own;
        } else {
            return sway.offset_at(point);
        }
    }
};

/// Call it only if shifts() is true.
template <class Displace>
Shift<Displace> shift_of(FramePtr frame, Ptr<const InstanceData> instance, uint material, bool sways, float seconds) {
    return {frame, instance, material, sways, sway_of(frame, instance, material, seconds)};
}

}  // namespace sprawl::render
