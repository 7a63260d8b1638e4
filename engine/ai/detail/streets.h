#pragma once

#include <sprawl/ai/detail/junctions.h>
#include <sprawl/ai/detail/surroundings.h>

namespace sprawl::ai::detail {

/// What the traffic and the crowd share.
struct Streets {
    Streets(const format::Roads& roads, memory::Pool& pool)
        : map{roads, pool}, way{map, pool}, junctions{map.roads, way, pool} {}

    const StreetMap map;
    ClearWay way;
    Junctions junctions;
    Surroundings around;
};

}  // namespace sprawl::ai::detail
