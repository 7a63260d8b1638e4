#pragma once

#include <sprawl/format/sector.h>

#include <algorithm>

namespace sprawl::cook::detail {

inline int longest_axis(const Aabb& box) {
    const float3 size = box.size();
    return int(std::ranges::max_element(size.lanes) - size.lanes);
}

inline Aabb box_around(float3 centre, float3 half_size) { return {centre - half_size, centre + half_size}; }

inline bool contains(const Aabb& outer, const Aabb& inner) {
    return min_lane(min(inner.low - outer.low, outer.high - inner.high)) >= 0;
}

/// From the world's origin, to within a millimetre.
inline float3 metres_of(WorldPosition position) { return offset_between({}, position); }

using format::placed_box;

}  // namespace sprawl::cook::detail
