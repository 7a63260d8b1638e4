// An extract laid on the world's plane: its ways as lines, and its closed ways and multipolygons as shapes.
#pragma once

#include <sprawl/import/detail/warnings.h>
#include <sprawl/import/osm/extract.h>
#include <sprawl/import/osm/plane.h>
#include <sprawl/import/osm/shapes.h>
#include <sprawl/import/projection.h>

namespace sprawl::import::osm {

constexpr std::string_view kCutOff = "the file lacks part of its outline";
constexpr std::string_view kTangled = "it crosses itself more than 1,000 times";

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
    [[nodiscard]] std::span<const Shape> shapes() const { return shapes_; }

    /// Nothing for a node that the projection cannot place.
    [[nodiscard]] std::optional<Point> position(const Node& node) const;
    /// The stretches of a way between its missing nodes. Each has two vertices or more, and no two alike in a row.
    [[nodiscard]] std::vector<std::vector<city::RoadVertex>> stretches(const Way& way) const;
    /// The same without the ids.
    [[nodiscard]] std::vector<Line> lines(const Way& way) const;
    [[nodiscard]] Outline outline(const Shape& shape) const;
    /// Whether the file holds it and all of its nodes.
    [[nodiscard]] bool is_whole(const Way* way) const;

private:
    const Extract& extract_;
    std::vector<Point> positions_;  ///< One for each node.
    std::deque<Tags> joint_tags_;
    std::vector<Shape> shapes_;
};

/// What an outline encloses, with its gaps bridged and its crossings undone. Empty if that is nothing.
[[nodiscard]] std::vector<Polygon> fill(Outline outline, std::string_view source, Warnings& warnings);

/// The reason to give for a shape that is skipped for its outline.
[[nodiscard]] std::string fault_of(const Outline& outline);

}  // namespace sprawl::import::osm
