// Lists that one shader fills and the next is dispatched over.
#pragma once

#include <sprawl/shader/language.h>

namespace sprawl::render {

/// Starts with the arguments of an indirect dispatch, which producers keep large enough.
struct WorkCount {
    uint3 groups = uint3(0u, 1u, 1u);
    uint count = 0;  ///< May pass the list's capacity.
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

/// The same, for a list whose consumer takes `items_a_group`.
inline uint reserve(Ptr<WorkCount> work, uint count, uint items_a_group) {
    const uint first = claim(work.at_byte<uint>(sizeof(uint3)), count);
    const uint end = first + count;
    if (end == wave_max(end))
        atomic_max(work->groups.x, min((end + items_a_group - 1u) / items_a_group, kMaxIndirectGroups));
    return first;
}

/// A cluster of an instance.
struct ClusterRef {
    uint instance;
    uint cluster;
    uint tag;  ///< In the camera's view, the cluster's number for this frame. For shadows, the cascade.
};

constexpr uint kMaxListedClusters = 1u << 20;
constexpr uint kCullGroupSize = 64;
constexpr uint kRasterGroupSize = 128;
constexpr uint kClustersARasterGroup = 2;

struct ClusterList {
    Ptr<WorkCount> work;
    Ptr<ClusterRef> items;

    uint size() const { return min(work->count, kMaxListedClusters); }

    /// Adds `count` clusters in a row from `first`. Their tags rise by `tag_step`.
    void add(ClusterRef first, uint count, uint tag_step, uint items_a_group) const {
        const uint start = reserve(work, count, items_a_group);
        for (uint index = 0; index < count && start + index < kMaxListedClusters; ++index) {
            items[start + index] = ClusterRef{first.instance, first.cluster + index, first.tag + index * tag_step};
        }
    }
    void add_to_cull(ClusterRef first, uint count, uint tag_step) const { add(first, count, tag_step, kCullGroupSize); }
    void add_to_draw(ClusterRef cluster) const { add(cluster, 1u, 0u, kClustersARasterGroup); }
};

}  // namespace sprawl::render
