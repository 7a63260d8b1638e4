// Where a point was in the previous frame.
#pragma once

#include <sprawl/render/detail/geometry/sway.h>

namespace sprawl::render {

/// `point` has a w of 0 for the sky, which only turns. It has come by `travel` since the previous frame.
inline float2 motion_of(FramePtr frame, float4 point, float3 travel = float3(0.0f)) {
    const float4 now = frame->camera.to_steady_clip * point;
    const float4 before = frame->camera.to_previous_clip * (point - float4(travel, 0.0f));
    constexpr float kOffScreen = 30000.0f;
    if (before.w <= 0.0f) return float2(kOffScreen);
    const float2 change = float2(now.x, now.y) / now.w - float2(before.x, before.y) / before.w;
    return clamp(change * 0.5f * float2(frame->camera.view.size), -kOffScreen, kOffScreen);
}

/// Null unless the instance has been moved since the previous frame.
inline Ptr<const PreviousPlace> previous_place_of(FramePtr frame, uint slot) {
    const uint index = frame->scene.instances[slot].extras % kMaxMovers;
    // An index left by an earlier frame fails this test, so none is ever cleared.
    if (index == 0u || index > frame->scene.mover_count || frame->scene.previous_places[index].slot != slot) return {};
    return frame->scene.previous_places + index;
}

/// Null unless the instance's joints have been set since the previous frame.
inline Ptr<const float3> previous_positions_of(FramePtr frame, Ptr<const InstanceData> instance) {
    if ((instance->extras & kInstanceIsPosed) == 0u) return {};
    const Ptr<const PoseHistory> history = instance->mesh.at_byte<const PoseHistory>(tail_offset(instance->mesh));
    if (history->update != frame->scene.update) return {};
    return history.at_byte<const float3>(sizeof(PoseHistory));
}

/// Wind does not count.
inline bool is_moving(FramePtr frame, uint slot) {
    return !previous_place_of(frame, slot).is_null() ||
           !previous_positions_of(frame, frame->scene.instances + slot).is_null();
}

/// How far a corner of a triangle has come since the previous frame.
template <class Displace>
float3 travel_of(FramePtr frame, uint slot, uint vertex, uint material, bool sways) {
    const Ptr<const InstanceData> instance = frame->scene.instances + slot;
    const Placement placement = placement_of(instance, instance->position);
    const float3 position = positions_of(instance->mesh)[vertex];
    Placement previous = placement;
    const Ptr<const PreviousPlace> place = previous_place_of(frame, slot);
    if (!place.is_null())
        previous = place_at(offset_between(instance->position, place->position), place->rotation, place->scale);
    const Ptr<const float3> positions = previous_positions_of(frame, instance);
    float3 now = placement.axes * position;
    float3 before = previous.axes * (positions.is_null() ? position : float3(positions[vertex]));
    if (shifts<Displace>(sways)) {
        now += shift_of<Displace>(frame, instance, material, sways, frame->seconds).offset_at(now);
        before += shift_of<Displace>(frame, instance, material, sways, frame->seconds - frame->step_seconds)
                      .offset_at(before);
    }
    return now - before - previous.origin;
}

}  // namespace sprawl::render
