#pragma once

#include "fixture.h"

#include <sprawl/import/osm.h>
#include <sprawl/import/projection.h>

#include <vector>

namespace sprawl::import::test {

/// Metres along the ground from a map's anchor.
struct Place {
    double east = 0;
    double north = 0;
};

/// Writes OSM XML. Places become degrees by geodesics, which owe nothing to the importer's projection.
/// Tags are written as "key=value|key=value".
class MapText {
public:
    explicit MapText(prefab::GeoOrigin anchor = {48.1, 11.5}) : anchor_{anchor} {}

    [[nodiscard]] prefab::GeoOrigin degrees(Place place) const;

    /// Each returns the new object's id. One place is always one node.
    std::int64_t node(Place place, std::string_view tags = {});
    std::int64_t way(const std::vector<Place>& places, std::string_view tags = {});
    std::int64_t box(Place corner, Place size, std::string_view tags = {});
    std::int64_t relation(const std::vector<std::pair<std::int64_t, std::string>>& ways, std::string_view tags);
    /// Ten by six houses, 30 m apart, north-east of `corner`.
    void town(Place corner);
    /// As an extract does at its edge.
    void leave_out(Place place);

    [[nodiscard]] std::string text() const;

private:
    prefab::GeoOrigin anchor_;
    std::map<std::pair<double, double>, std::int64_t> node_ids_;
    std::map<std::int64_t, std::string> elements_;
    std::int64_t last_id_ = 0;
};

class OsmTest : public ImportTest {
protected:
    Result<city::Description> read_path(const std::filesystem::path& path, const OsmOptions& options = {}) {
        return logged([&] { return read_osm(path, options); });
    }
    /// Reads `map_` into `city_`.
    void read(const OsmOptions& options = {}) { city_ = value_of(read_path(write("map.osm", map_.text()), options)); }

    [[nodiscard]] city::Point in_world(Place place) const;
    /// The kind of area that shows at a place.
    [[nodiscard]] std::optional<city::AreaKind> area_at(Place place) const;

    MapText map_;
    city::Description city_;
};

/// The shapes, sizes and names of a city as text, to compare.
[[nodiscard]] std::string summary_of(const city::Description& city);

}  // namespace sprawl::import::test
