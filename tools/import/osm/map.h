// An extract laid on the world's plane: its ways as lines, and its closed ways and multipolygons as shapes.
#pragma once

#include <sprawl/import/detail/warnings.h>
#include <sprawl/import/osm/extract.h>
#include <sprawl/import/osm/plane.h>
#include <sprawl/import/projection.h>

namespace sprawl::import::osm {

constexpr std::string_view kCutOff = "the file lacks part of its outline";

/// A way or a multipolygon, with the tags that describe what it encloses.
struct Shape {
    std::string source;
    const Tags* tags = nullptr;
    const Way* way = nullptr;  ///< Either this or `relation` is set.
    const Relation* relation = nullptr;
};

/// The edge of a shape, as far as the file holds it.
struct Outline {
    std::vector<Line> lines;  ///< Each has two points or more, and none is there twice.
    bool cut_off = false;     ///< The file lacks some of the outer edge.
};

/// Borrows the extract, which must be settled.
class Map {
public:
    Map(const Extract& extract, const LocalProjection& projection);

    [[nodiscard]] const Extract& extract() const { return extract_; }
    /// Every way and multipolygon that has a tag for an area. Ways that only repeat their relation are left out.
    [[nodiscard]] std::span<const Shape> shapes() const { return shapes_; }

    /// Nothing for a node that the projection cannot place.
    [[nodiscard]] std::optional<Point> position(const Node& node) const;
    /// The stretches of a way between its missing nodes. Each has two vertices or more, and no two alike in a row.
    [[nodiscard]] std::vector<std::vector<city::RoadVertex>> stretches(const Way& way) const;
    /// The same without the ids.
    [[nodiscard]] std::vector<Line> lines(const Way& way) const;
    [[nodiscard]] Outline outline(const Shape& shape) const;

private:
    [[nodiscard]] bool is_whole(const Way* way) const;

    const Extract& extract_;
    std::vector<Point> positions_;  ///< One for each node.
    std::vector<Shape> shapes_;
};

/// What an outline encloses, with its gaps bridged and its crossings undone. Empty if that is nothing.
[[nodiscard]] std::vector<Polygon> fill(Outline outline, std::string_view source, Warnings& warnings);

/// The reason to give for a shape that is skipped for its outline.
[[nodiscard]] std::string fault_of(const Outline& outline);

}  // namespace sprawl::import::osm
