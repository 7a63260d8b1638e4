#include "map_fixture.h"

#include <sprawl/import/osm/plane.h>

#include <GeographicLib/Geodesic.hpp>

#include <sstream>

namespace sprawl::import::test {
namespace {

std::string tags_text(std::string_view tags) {
    std::string text;
    for (const auto part : std::views::split(tags, '|')) {
        const std::string tag{part.begin(), part.end()};
        text += "<tag k=\"" + tag.substr(0, tag.find('=')) + "\" v=\"" + tag.substr(tag.find('=') + 1) + "\"/>";
    }
    return text;
}

std::string element(const std::string& name, std::int64_t id, const std::string& attributes, const std::string& body) {
    return "<" + name + " id=\"" + std::to_string(id) + "\"" + attributes + ">" + body + "</" + name + ">\n";
}

}  // namespace

prefab::GeoOrigin MapText::degrees(Place place) const {
    prefab::GeoOrigin result;
    GeographicLib::Geodesic::WGS84().Direct(anchor_.latitude, anchor_.longitude,
                                            GeographicLib::Math::atan2d(place.east, place.north),
                                            std::hypot(place.east, place.north), result.latitude, result.longitude);
    return result;
}

std::int64_t MapText::node(Place place, std::string_view tags) {
    const auto [found, is_new] = node_ids_.try_emplace({place.east, place.north}, last_id_ + 1);
    if (!is_new) return found->second;
    const prefab::GeoOrigin at = degrees(place);
    const Text<80> attributes{" lat=\"", at.latitude, "\" lon=\"", at.longitude, "\""};
    ++last_id_;
    elements_[last_id_] = element("node", last_id_, attributes.c_str(), tags_text(tags));
    return last_id_;
}

std::int64_t MapText::way(const std::vector<Place>& places, std::string_view tags) {
    std::string body;
    for (const Place place : places) body += "<nd ref=\"" + std::to_string(node(place)) + "\"/>";
    ++last_id_;
    elements_[last_id_] = element("way", last_id_, "", body + tags_text(tags));
    return last_id_;
}

std::int64_t MapText::box(Place corner, Place size, std::string_view tags) {
    const Place far{corner.east + size.east, corner.north + size.north};
    return way({corner, {far.east, corner.north}, far, {corner.east, far.north}, corner}, tags);
}

std::int64_t MapText::relation(const std::vector<std::pair<std::int64_t, std::string>>& ways, std::string_view tags) {
    std::string body;
    for (const auto& [id, role] : ways) {
        body += "<member type=\"way\" ref=\"" + std::to_string(id) + "\" role=\"" + role + "\"/>";
    }
    ++last_id_;
    elements_[last_id_] = element("relation", last_id_, "", body + tags_text(tags));
    return last_id_;
}

void MapText::town(Place corner) {
    for (int row = 0; row < 6; ++row) {
        for (int column = 0; column < 10; ++column) {
            box({corner.east + 30 * column, corner.north + 30 * row}, {10, 10}, "building=house");
        }
    }
}

void MapText::leave_out(Place place) { elements_.erase(node(place)); }

std::string MapText::text() const {
    std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<osm version=\"0.6\">\n";
    for (const auto& [id, line] : elements_) text += line;
    return text + "</osm>\n";
}

city::Point OsmTest::in_world(Place place) const {
    const prefab::GeoOrigin at = map_.degrees(place);
    return LocalProjection{*city_.facts.origin}.to_world(at.latitude, at.longitude);
}

std::optional<city::AreaKind> OsmTest::area_at(Place place) const {
    std::optional<city::AreaKind> top;
    for (const city::Area& area : city_.areas) {
        if (osm::contains(area.polygon, in_world(place))) top = std::max(top, std::optional{area.kind});
    }
    return top;
}

std::string summary_of(const city::Description& city) {
    std::ostringstream text;
    text.precision(17);
    const auto put = [&](std::span<const city::Point> points) {
        for (const city::Point point : points) text << ' ' << point.x << ',' << point.z;
        text << '\n';
    };
    text << city.facts.origin->latitude << ' ' << city.facts.origin->longitude;
    put({{city.bounds.min, city.bounds.max}});
    for (const city::Building& building : city.buildings) {
        text << building.source << ' ' << building.name << ' ' << building.massing.height << ' '
             << building.parts.size();
        for (const city::Polygon& polygon : building.outline) {
            put(polygon.outer);
            for (const city::Ring& hole : polygon.holes) put(hole);
        }
    }
    for (const city::Road& road : city.roads) {
        text << road.source << ' ' << road.name << ' ' << road.width;
        for (const city::RoadVertex& vertex : road.line) put({{vertex.position}});
    }
    for (const city::Area& area : city.areas) put(area.polygon.outer);
    for (const city::Feature& feature : city.features) put({{feature.position}});
    return text.str();
}

}  // namespace sprawl::import::test
