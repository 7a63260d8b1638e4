// Lists that one shader fills and the next is dispatched over.
#pragma once

#include <sprawl/shader/language.h>

namespace sprawl::render {

/// Starts with the arguments of an indirect dispatch, which producers keep large enough.
struct WorkCount {
    uint3 groups = uint3(0u, 1u, 1u);
    uint count = 0;  ///< May pass the capacity.
    uint capacity = 0;
};

/// Consumers stride over longer lists.
constexpr uint kMaxIndirectGroups = 65535;

/// The index of the first of `count` new items, at least one. A wave adds once: all threads share these few counters.
inline uint claim(Ptr<uint> counter, uint count) {
    const uint before = wave_prefix_sum(count);
    const uint total = wave_sum(count);
    uint first = 0;
    if (before == 0u) first = atomic_add(*counter, total);
    return wave_read_first(first) + before;
}

inline uint claim(Ptr<WorkCount> work, uint count) { return claim(work.at_byte<uint>(sizeof(uint3)), count); }

/// The same, for a list whose consumer takes `items_a_group`. The groups grow in steps, which few claims cross.
inline uint reserve(Ptr<WorkCount> work, uint count, uint items_a_group) {
    constexpr uint kGroupsAStep = 32;
    const uint step = items_a_group * kGroupsAStep;
    const uint first = claim(work, count);
    const uint steps = (first + count + step - 1u) / step;
    if (steps != (first + step - 1u) / step) atomic_max(work->groups.x, min(steps * kGroupsAStep, kMaxIndirectGroups));
    return first;
}

/// A cluster of an instance.
struct ClusterRef {
    uint instance;
    uint cluster;
    uint tag;  ///< For the camera, the cluster's number in this frame and its dither. For shadows, the view.
};

constexpr uint kCullGroupSize = 64;
constexpr uint kRasterGroupSize = 128;
constexpr uint kClustersARasterGroup = 2;
constexpr uint kRunLength = 8;
constexpr uint kRunLengthShift = 29;

/// Holds either clusters to draw, or runs of clusters to cull. Runs spare an instance's one thread most of the writing.
struct ClusterList {
    Ptr<WorkCount> work;
    Ptr<ClusterRef> items;

    uint size() const { return min(work->count, work->capacity); }

    void add_to_draw(ClusterRef cluster) const {
        const uint index = reserve(work, 1u, kClustersARasterGroup);
        if (index < work->capacity) items[index] = cluster;
    }

    /// Adds `count` clusters in a row from `first`. Their tags rise by `tag_step`.
    void add_to_cull(ClusterRef first, uint count, uint tag_step) const {
        if (count == 0u) return;
        const uint capacity = work->capacity;
        uint index = reserve(work, (count + kRunLength - 1u) / kRunLength, kCullGroupSize / kRunLength);
        for (uint done = 0; done < count && index < capacity; done += kRunLength) {
            const uint last = min(count - done, kRunLength) - 1u;
            items[index++] = ClusterRef{first.instance, (first.cluster + done) | (last << kRunLengthShift),
                                        first.tag + done * tag_step};
        }
    }

    uint places_to_cull() const { return size() * kRunLength; }

    /// False if the run ends before that place.
    bool take_to_cull(uint place, uint tag_step, ClusterRef& taken) const {
        const ClusterRef run = items[place / kRunLength];
        const uint within = place % kRunLength;
        taken = ClusterRef{run.instance, run.cluster % (1u << kRunLengthShift) + within, run.tag + within * tag_step};
        return within <= run.cluster >> kRunLengthShift;
    }
};

}  // namespace sprawl::render
