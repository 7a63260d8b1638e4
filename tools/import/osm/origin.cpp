#include <sprawl/import/osm/origin.h>
#include <sprawl/import/osm/plane.h>

#include <algorithm>
#include <map>

namespace sprawl::import::osm {
namespace {

double width_in_degrees(const GeoBox& box) { return box.east - box.west + (box.west > box.east ? 360 : 0); }

// One place for each building; failing that for each way, or for each node.
std::vector<Location> sample_places(const Extract& extract) {
    std::vector<Location> places;
    for (const bool only_buildings : {true, false}) {
        for (const Way& way : extract.ways) {
            if (only_buildings && !way.tags.has("building") && !way.tags.has("building:part")) continue;
            for (const Id id : way.nodes) {
                const Node* node = extract.find_node(id);
                if (node == nullptr) continue;
                places.push_back(node->location);
                if (only_buildings) break;
            }
        }
        if (!places.empty()) return places;
    }
    for (const Node& node : extract.nodes) places.push_back(node.location);
    return places;
}

// A place in the fullest cell of a grid over the globe.
Location densest_place(std::span<const Location> places) {
    constexpr std::int32_t kCell = 500'000;  // A twentieth of a degree: at most 5.6 km.
    const auto cell_of = [](Location place) { return std::pair{place.north / kCell, place.east / kCell}; };
    std::map<std::pair<std::int32_t, std::int32_t>, std::size_t> counts;
    for (const Location place : places) ++counts[cell_of(place)];
    return std::ranges::max(places, {}, [&](Location place) { return counts[cell_of(place)]; });
}

// The middle of all but the outermost values, or the median where even those span more than a world.
double middle_of_most(std::vector<double>& values) {
    constexpr std::size_t kOneStrayIn = 50;
    std::ranges::sort(values);
    const std::size_t strays = values.size() / kOneStrayIn;
    const double low = values[strays];
    const double high = values[values.size() - 1 - strays];
    return high - low < 2 * kReach ? std::midpoint(low, high) : values[values.size() / 2];
}

}  // namespace

prefab::GeoOrigin town_centre(const Extract& extract) {
    const std::vector<Location> places = sample_places(extract);
    const Location densest = densest_place(places);
    const LocalProjection projection{{densest.latitude(), densest.longitude()}};

    std::vector<double> xs;
    std::vector<double> zs;
    for (const Location place : places) {
        const Point point = projection.to_world(place.latitude(), place.longitude());
        if (!contains(grown(kWorldBounds, kReach / 2), point)) continue;
        xs.push_back(point.x);
        zs.push_back(point.z);
    }
    const prefab::GeoOrigin centre = projection.to_degrees({middle_of_most(xs), middle_of_most(zs)});
    constexpr double kStepsPerDegree = 1e6;
    return {std::round(centre.latitude * kStepsPerDegree) / kStepsPerDegree,
            std::round(centre.longitude * kStepsPerDegree) / kStepsPerDegree};
}

Result<prefab::GeoOrigin> box_centre(const GeoBox& box) {
    const bool on_globe = std::abs(box.west) <= 180 && std::abs(box.east) <= 180 && box.south >= -90 && box.north <= 90;
    if (!on_globe || box.south >= box.north || width_in_degrees(box) == 0) {
        return fail(ErrorCode::bad_input, "the box ", box.west, ",", box.south, ",", box.east, ",", box.north,
                    " is not west,south,east,north in degrees");
    }
    return prefab::GeoOrigin{std::midpoint(box.south, box.north),
                             std::remainder(box.west + width_in_degrees(box) / 2, 360.0)};
}

Bounds box_bounds(const GeoBox& box, const LocalProjection& projection) {
    // Far from its meridian the projection folds over, and by then the box is past the world's limit anyway.
    constexpr double kMostHalfWidth = 30;
    const double half_width = std::min(width_in_degrees(box) / 2, kMostHalfWidth);
    const double meridian = box.west + width_in_degrees(box) / 2;
    Bounds bounds = kEmptyBounds;
    for (const double latitude : {box.south, box.north}) {
        for (const double east : {-half_width, 0.0, half_width})
            extend(bounds, projection.to_world(latitude, meridian + east));
    }
    return overlap(bounds, kWorldBounds);
}

}  // namespace sprawl::import::osm
