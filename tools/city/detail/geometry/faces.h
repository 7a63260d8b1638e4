#pragma once

#include <sprawl/city/detail/geometry/plane.h>

namespace sprawl::city {

struct Edge {
    Point from;
    Point to;
};

/// The regions that edges enclose, as valid, oriented polygons with every point kept exactly. The edges meet only at
/// their ends, and none is given twice. Those that do not part two regions are ignored.
[[nodiscard]] std::vector<Polygon> enclosed_faces(std::span<const Edge> edges);

}  // namespace sprawl::city
