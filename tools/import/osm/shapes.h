// Which ways and multipolygons enclose something, and which tags say what.
#pragma once

#include <sprawl/import/osm/extract.h>

#include <deque>

namespace sprawl::import::osm {

class Map;

/// A way of a multipolygon.
struct Border {
    const Way* way = nullptr;  ///< Null if the file lacks it.
    bool is_inner = false;
};

/// A way or a multipolygon, with the tags that describe what it encloses.
struct Shape {
    std::string source;
    const Tags* tags = nullptr;
    const Way* way = nullptr;       ///< Null for a multipolygon.
    std::vector<Border> borders{};  ///< A multipolygon's ways, or a way's courtyards.
};

[[nodiscard]] std::vector<Border> borders_of(const Relation& relation, const Extract& extract);

/// Every way and multipolygon that has a tag for an area. Ways that only repeat their relation are left out.
/// The tags of a shape that has them from two objects are kept in `joint_tags`.
[[nodiscard]] std::vector<Shape> find_shapes(const Map& map, std::deque<Tags>& joint_tags);

}  // namespace sprawl::import::osm
