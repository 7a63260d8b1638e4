// Chooses the instances that rays may hit, by their range and their size as seen from the eye.
#pragma once

#include <sprawl/render/geometry/culling.h>
#include <sprawl/render/geometry/scan_shader.h>
#include <sprawl/render/geometry/traced_list.h>

namespace sprawl::render {

constexpr float kTracedRange = 600.0f;
/// Radius over distance. A sphere of this size covers about a thousandth of a steradian.
constexpr float kSmallestTraced = 0.018f;
/// The error of a level, over its distance.
constexpr float kTracedError = 0.004f;

struct ChooseTracedArgs {
    FramePtr frame;
    Ptr<uint> levels;
    Ptr<uint> block_totals;
};

SL_COMPUTE(128, 1, 1) inline void choose_traced(const ChooseTracedArgs& args) {
    const uint slot = thread_id().x;
    if (slot >= args.frame->scene.instance_slots) return;
    const Ptr<const InstanceData> instance = args.frame->scene.instances + slot;
    uint level = kNotTraced;
    if (!instance->mesh.is_null()) {
        const Bounds bounds = bounds_of(args.frame, instance);
        const float metres = distance_to_box(instance, bounds.placement, float3(0.0f));
        if (metres <= kTracedRange && bounds.radius() >= kSmallestTraced * metres) {
            level = choose_level(instance, kTracedError * metres);
            atomic_add(args.block_totals[slot / kSlotsABlock], 1u);
        }
    }
    args.levels[slot] = level;
}

struct ListTracedArgs {
    Ptr<const uint> levels;
    Ptr<const uint> block_starts;
    Ptr<uint> count;
    Ptr<TracedInstance> items;
    uint slots;
};

SL_COMPUTE(128, 1, 1) inline void list_traced(const ListTracedArgs& args) {
    const uint slot = thread_id().x;
    if (slot == 0u) *args.count = min(args.block_starts[block_count(args.slots) - 1u], kMaxTracedInstances);
    if (slot >= args.slots || args.levels[slot] == kNotTraced) return;
    uint index = args.block_starts[slot / kSlotsABlock];
    for (uint before = slot - slot % kSlotsABlock; before < slot; ++before)
        index += args.levels[before] != kNotTraced ? 1u : 0u;
    if (index < kMaxTracedInstances) args.items[index] = TracedInstance{slot, args.levels[slot]};
}

}  // namespace sprawl::render
