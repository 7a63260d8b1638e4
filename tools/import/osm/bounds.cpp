#include <sprawl/import/osm/bounds.h>
#include <sprawl/import/osm/extract.h>
#include <sprawl/import/osm/origin.h>
#include <sprawl/import/osm/polygons.h>

#include <algorithm>

namespace sprawl::import::osm {
namespace {

constexpr std::size_t kBuildingsOfATown = 50;
constexpr double kOutskirts = 150;
constexpr double kVerge = 20;

// Adds the parts of a road that lie inside, and says whether that was all of it.
bool clip_road(city::Road road, const Bounds& bounds, Id& spare_id, std::vector<city::Road>& kept) {
    const std::vector<city::RoadVertex> line = std::exchange(road.line, {});
    bool whole = true;
    bool joined = false;
    for (std::size_t index = 1; index < line.size(); ++index) {
        const city::RoadVertex& from = line[index - 1];
        const city::RoadVertex& to = line[index];
        const std::optional<Segment> part = clip_segment(from.position, to.position, bounds);
        const auto vertex = [&](const city::RoadVertex& mapped, Point point) {
            return point == mapped.position ? mapped : city::RoadVertex{point, --spare_id};
        };
        if (part && !joined) kept.emplace_back(road).line.push_back(vertex(from, part->from));
        if (part) kept.back().line.push_back(vertex(to, part->to));
        joined = part && part->to == to.position;
        whole = whole && joined && part->from == from.position;
    }
    return whole;
}

}  // namespace

Bounds natural_bounds(const city::Description& city) {
    Bounds built = kEmptyBounds;
    for (const city::Building& building : city.buildings) {
        const Bounds extent = extent_of(building);
        if (!contains(kWorldBounds, extent)) continue;
        extend(built, extent.min);
        extend(built, extent.max);
    }

    const Bounds allowed =
        city.buildings.size() < kBuildingsOfATown || is_empty(built) ? kWorldBounds : grown(built, kOutskirts);
    Bounds bounds = built;
    const auto take_in = [&](Point from, Point to) {
        if (const std::optional<Segment> part = clip_segment(from, to, allowed)) {
            extend(bounds, part->from);
            extend(bounds, part->to);
        }
    };
    for (const city::Road& road : city.roads) {
        for (std::size_t index = 1; index < road.line.size(); ++index) {
            take_in(road.line[index - 1].position, road.line[index].position);
        }
    }
    for (const city::Area& area : city.areas) {
        Point previous = area.polygon.outer.back();
        for (const Point point : area.polygon.outer) take_in(std::exchange(previous, point), point);
    }
    for (const city::Feature& feature : city.features) take_in(feature.position, feature.position);

    // What was cut at the edge of what is allowed must reach the edge of the ground too.
    return overlap(overlap(grown(bounds, kVerge), allowed), kWorldBounds);
}

void fit_to_bounds(city::Description& city, bool chose, Warnings& warnings) {
    const auto note_cut = [&](const std::string& source) {
        if (!chose) warnings.add(kTrailing, source);
    };

    std::erase_if(city.buildings, [&](const city::Building& building) {
        const Bounds extent = extent_of(building);
        if (contains(city.bounds, centre_of(extent)) && contains(kWorldBounds, extent)) return false;
        if (!chose) {
            warnings.add("buildings beyond the world's limit of 16 km from its centre were clipped away",
                         building.source);
            city.facts.skipped.push_back(
                {building.source, "it lies beyond the world's limit of 16 km from its centre"});
        }
        return true;
    });

    Id spare_id = kUnknownNode;
    for (city::Road& road : std::exchange(city.roads, {})) {
        const std::string source = road.source;
        if (!clip_road(std::move(road), city.bounds, spare_id, city.roads)) note_cut(source);
    }
    for (const city::Area& area : std::exchange(city.areas, {})) {
        if (!contains(city.bounds, bounds_of(area.polygon.outer))) note_cut(area.source);
        for (Polygon& polygon : clipped(area.polygon, city.bounds)) {
            city.areas.push_back({area.source, area.kind, std::move(polygon)});
        }
    }
    std::erase_if(city.features,
                  [&](const city::Feature& feature) { return !contains(city.bounds, feature.position); });
}

}  // namespace sprawl::import::osm
