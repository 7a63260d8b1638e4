#include <sprawl/import/osm/loose_ends.h>
#include <sprawl/import/osm/map.h>
#include <sprawl/import/osm/polygons.h>

#include <algorithm>
#include <map>

namespace sprawl::import::osm {
namespace {

// Two copies of a line would cancel out.
void drop_repeats(std::vector<Line>& lines) {
    const auto before = [](const Line& first, const Line& second) {
        return std::ranges::lexicographical_compare(first, second, comes_before);
    };
    std::map<Line, Line, decltype(before)> by_points;
    for (Line& line : lines) {
        Line points{line.begin() + (line.front() == line.back()), line.end()};
        std::ranges::sort(points, comes_before);
        by_points.emplace(std::move(points), std::move(line));
    }
    lines.clear();
    for (auto& [points, line] : by_points) lines.push_back(std::move(line));
}

}  // namespace

Map::Map(const Extract& extract, const LocalProjection& projection) : extract_{extract} {
    positions_.reserve(extract.nodes.size());
    for (const Node& node : extract.nodes) {
        positions_.push_back(projection.to_world(node.location.latitude(), node.location.longitude()));
    }
    shapes_ = find_shapes(*this, joint_tags_);
}

std::optional<Point> Map::position(const Node& node) const {
    constexpr double kEarthGirth = 4e7;
    const Point point = positions_[&node - extract_.nodes.data()];
    return std::abs(point.x) < kEarthGirth && std::abs(point.z) < kEarthGirth ? std::optional{point} : std::nullopt;
}

std::vector<std::vector<city::RoadVertex>> Map::stretches(const Way& way) const {
    std::vector<std::vector<city::RoadVertex>> found(1);
    for (const Id id : way.nodes) {
        const Node* node = extract_.find_node(id);
        const std::optional<Point> point = node ? position(*node) : std::nullopt;
        if (!point) {
            if (!found.back().empty()) found.emplace_back();
        } else if (found.back().empty() || found.back().back().position != *point) {
            found.back().push_back({*point, id});
        }
    }
    std::erase_if(found, [](const auto& stretch) { return stretch.size() < 2; });
    return found;
}

std::vector<Line> Map::lines(const Way& way) const {
    std::vector<Line> found;
    for (const auto& stretch : stretches(way)) {
        Line& line = found.emplace_back();
        line.reserve(stretch.size());
        for (const city::RoadVertex& vertex : stretch) line.push_back(vertex.position);
    }
    return found;
}

bool Map::is_whole(const Way* way) const {
    return way != nullptr && std::ranges::all_of(way->nodes, [&](Id id) { return extract_.find_node(id) != nullptr; });
}

Outline Map::outline(const Shape& shape) const {
    Outline found = shape.way != nullptr ? Outline{lines(*shape.way), !is_whole(shape.way)} : Outline{};
    if (shape.borders.empty()) return found;
    for (const auto& [way, is_inner] : shape.borders) {
        if (!is_inner && !is_whole(way)) found.cut_off = true;
        if (way != nullptr) found.lines.append_range(lines(*way));
    }
    drop_repeats(found.lines);
    return found;
}

std::vector<Polygon> fill(Outline outline, std::string_view source, Warnings& warnings) {
    const std::vector<Line> closing = closing_lines(outline.lines);
    outline.lines.append_range(closing);
    std::vector<Polygon> polygons = enclosed_by(outline.lines);
    if (!closing.empty() && !polygons.empty()) warnings.add("open outlines were closed with straight lines", source);
    return polygons;
}

std::string fault_of(const Outline& outline) {
    if (outline.cut_off) return std::string{kCutOff};
    // Some tools cut a map by taking the nodes beyond its edge out of their ways.
    Line corners{std::from_range, outline.lines | std::views::join};
    std::ranges::sort(corners, comes_before);
    const bool has_three = std::ranges::unique(corners).begin() - corners.begin() >= 3;
    return has_three ? "its outline encloses nothing" : "the file holds fewer than three of its corners";
}

}  // namespace sprawl::import::osm
