#pragma once

#include <sprawl/shader/language.h>

namespace sprawl::render {

constexpr uint kRaysAGroup = 64;
constexpr uint kRayGroupsARow = 1u << 12;

/// The length of a list of rays, as the arguments of two indirect dispatches: one that traces, and one in compute.
struct RayCount {
    uint3 launch = uint3(0u, 1u, 1u);
    uint3 groups = uint3(0u, 0u, 1u);
};

/// Makes room for rays, and gives the first one's index.
inline uint add_rays(Ptr<RayCount> list, uint count) {
    const uint first = atomic_add(list->launch.x, count);
    const uint groups = (first + count + kRaysAGroup - 1u) / kRaysAGroup;
    atomic_max(list->groups.x, min(groups, kRayGroupsARow));
    atomic_max(list->groups.y, (groups + kRayGroupsARow - 1u) / kRayGroupsARow);
    return first;
}

/// In the compute dispatch. It may lie beyond the list's end.
inline uint this_ray() { return group_id().y * (kRayGroupsARow * kRaysAGroup) + thread_id().x; }

}  // namespace sprawl::render
