// Gives the shadow maps to the lamps that matter most, and chooses the few to draw in this frame. Every choice is a
// rank among distinct keys, so none depends on the order of threads.
#pragma once

#include <sprawl/render/detail/geometry/work_list.h>
#include <sprawl/render/detail/shadows/lamp_table.h>
#include <sprawl/render/detail/shadows/rain_cover.h>

namespace sprawl::render {

/// Lights without a map compete in buckets. The loser of a bucket wins it in a later frame.
constexpr uint kLampBuckets = 256;
/// Frames.
constexpr float kLampFadeTime = 12.0f;
constexpr uint kLampRedrawAge = 32;
/// The views of a batch: the cover from rain, then six for each lamp that is drawn.
constexpr uint kCoverView = 0;
constexpr uint kFirstLampView = 1;
constexpr uint kClearingGroupsALamp = 96;

/// Greater for a light that matters more, and 0 for one that is not visible.
inline uint64 lamp_key(float importance, uint slot) {
    return importance > 0.0f ? (uint64(asuint(importance)) << 32) | uint64(slot) : uint64(0u);
}

struct LampLimits {
    uint count;
    uint side;
    uint draws;      ///< In this frame,
    uint newcomers;  ///< of which this many may be for new lamps.
};

struct LampScheduleArgs {
    FramePtr frame;
    Ptr<const float> importance;
    Ptr<ShadowedLamp> lamps;
    Ptr<uint64> nominees;
    Ptr<WorkCount> draws;
    Ptr<uint> drawn_lamps;
    Ptr<View> views;
    LampLimits limits;

    Ptr<uint> entries() const { return lamps.at_byte<uint>(kLampTableBytes); }
};

SL_COMPUTE(128, 1, 1) inline void nominate_lamps(const LampScheduleArgs& args) {
    const uint slot = thread_id().x;
    if (slot >= args.frame->scene.light_slots || !(args.importance[slot] > 0.0f) || args.entries()[slot] != 0u) return;
    if ((args.frame->scene.lights[slot].light.flags & format::kLightCastsNoShadow) != 0u) return;
    atomic_max(args.nominees[slot % kLampBuckets], lamp_key(args.importance[slot], slot));
}

inline bool is_still_there(FramePtr frame, const ShadowedLamp& lamp) {
    if (lamp.slot >= frame->scene.light_slots) return false;
    const LightData now = frame->scene.lights[lamp.slot];
    return now.position.fixed == lamp.place.fixed && now.light.range == lamp.range &&
           now.light.direction == lamp.direction && now.light.cos_outer == lamp.cos_outer;
}

inline ShadowedLamp make_lamp(const LampScheduleArgs& args, uint index, uint slot) {
    constexpr float kHousing = 0.3f;
    constexpr float kBroadRadius = 0.6f;
    const LightData source = args.frame->scene.lights[slot];
    const uint side = args.limits.side;
    ShadowedLamp lamp{};
    lamp.near_plane = source.light.radius + min(kHousing, 0.05f * source.light.range);
    lamp.strength = args.frame->number == 0u ? 1.0f : 1.0f / kLampFadeTime;
    // A broad source casts soft shadows, which larger texels give for less.
    lamp.side = source.light.radius > kBroadRadius ? side / 2u : side;
    lamp.first_pixel = kCoverSide * kCoverSide + index * kCubeFaces * side * side;
    lamp.range = source.light.range;
    lamp.place = source.position;
    lamp.slot = slot;
    lamp.direction = source.light.direction;
    lamp.cos_outer = source.light.cos_outer;
    return lamp;
}

SL_SHARED uint64 lamp_keys[kLampBuckets + kMaxShadowedLamps];
SL_SHARED uint lamp_newcomers[kMaxShadowedLamps];
SL_SHARED uint lamp_scores[kMaxShadowedLamps];

inline uint keys_above(uint64 key, uint first, uint end) {
    uint count = 0;
    for (uint index = first; index < end; ++index) count += lamp_keys[index] > key ? 1u : 0u;
    return count;
}

/// Of a lamp's score among those of all lamps. Every thread calls this.
inline uint rank_among_lamps(uint score) {
    const uint own = local_index();
    group_barrier();
    if (own < kMaxShadowedLamps) lamp_scores[own] = score;
    group_barrier();
    uint rank = 0;
    for (uint other = 0; other < kMaxShadowedLamps && score != 0u; ++other) {
        rank += lamp_scores[other] > score || (lamp_scores[other] == score && other < own) ? 1u : 0u;
    }
    return rank;
}

/// How soon a visible lamp should be drawn again; 0 for not yet.
inline uint urgency_of(const ShadowedLamp& lamp, float importance) {
    if (lamp.redraws_due != 0u) return (1u << 31) | asuint(importance * float(lamp.age));
    return lamp.age >= kLampRedrawAge ? lamp.age : 0u;
}

inline void draw_lamp(const LampScheduleArgs& args, ShadowedLamp& lamp, uint draw) {
    lamp.age = 0;
    lamp.redraws_due -= min(lamp.redraws_due, 1u);
    args.drawn_lamps[draw] = local_index();
    atomic_add(args.draws->count, 1u);
    atomic_add(args.draws->groups.x, kClearingGroupsALamp);
    for (uint face = 0; face < kCubeFaces; ++face)
        args.views[kFirstLampView + draw * kCubeFaces + face] = face_view(lamp, face);
}

/// One group. Each thread speaks for a bucket's nominee, and the first ones for a lamp as well.
SL_COMPUTE(kLampBuckets, 1, 1) inline void schedule_lamps(const LampScheduleArgs& args) {
    // So that two lamps of like importance do not keep changing places.
    constexpr float kHoldersEdge = 1.5f;
    const uint own = local_index();
    const bool has_entry = own < args.limits.count;
    ShadowedLamp lamp{};
    if (has_entry) lamp = args.lamps[own];
    if (lamp.range > 0.0f && !is_still_there(args.frame, lamp)) {
        args.entries()[lamp.slot] = 0u;
        lamp = ShadowedLamp{};
    }
    const float importance = lamp.range > 0.0f ? float(args.importance[lamp.slot]) : 0.0f;
    const uint64 key = lamp_key(importance * kHoldersEdge, lamp.slot);
    const uint64 nominee = args.nominees[own];
    lamp_keys[own] = nominee;
    if (own < kMaxShadowedLamps) {
        lamp_keys[kLampBuckets + own] = key;
        lamp_newcomers[own] = 0u;
    }
    group_barrier();

    constexpr uint kKeys = kLampBuckets + kMaxShadowedLamps;
    if (nominee != uint64(0u)) {
        const uint rank = keys_above(nominee, 0u, kLampBuckets);
        if (rank < args.limits.newcomers && rank + keys_above(nominee, kLampBuckets, kKeys) < args.limits.count) {
            lamp_newcomers[rank] = uint(nominee) + 1u;
        }
    }
    // A map changes hands only while its shadows cannot be seen. Free ones go first, then the longest out of sight.
    lamp.age += 1u;
    uint vacancy = has_entry ? (lamp.range > 0.0f ? lamp.age : ~0u) : 0u;
    if (importance > 0.0f) {
        const bool is_wanted = keys_above(key, 0u, kKeys) < args.limits.count;
        lamp.strength = saturate(lamp.strength + (is_wanted ? 1.0f : -1.0f) / kLampFadeTime);
        vacancy = lamp.strength == 0.0f ? 1u : 0u;
    }
    const uint turn = rank_among_lamps(vacancy);
    uint urgency = importance > 0.0f ? urgency_of(lamp, importance) : 0u;
    if (vacancy != 0u && lamp_newcomers[turn] != 0u) {
        if (lamp.range > 0.0f) args.entries()[lamp.slot] = 0u;
        lamp = make_lamp(args, own, lamp_newcomers[turn] - 1u);
        args.entries()[lamp.slot] = own + 1u;
        urgency = ~0u;
    }

    const uint draw = rank_among_lamps(urgency);
    lamp.position = offset_between(args.frame->camera.eye, lamp.place);
    if (urgency != 0u && draw < args.limits.draws) draw_lamp(args, lamp, draw);
    if (has_entry) args.lamps[own] = lamp;
}

}  // namespace sprawl::render
