#include <sprawl/import/detail/files.h>
#include <sprawl/import/osm.h>
#include <sprawl/import/osm/bounds.h>
#include <sprawl/import/osm/file_formats.h>
#include <sprawl/import/osm/layers.h>
#include <sprawl/import/osm/names.h>
#include <sprawl/import/osm/origin.h>

namespace sprawl::import {
namespace osm {
namespace {

constexpr std::string_view kAttribution =
    "Map data © OpenStreetMap contributors, under the Open Database Licence (ODbL) 1.0";

bool has_nothing(const city::Description& city) {
    return city.buildings.empty() && city.roads.empty() && city.areas.empty() && city.features.empty();
}

// Its messages do not name the file.
Result<city::Description> describe(const Extract& extract, const OsmOptions& options, Warnings& warnings) {
    const std::optional<GeoBox>& box = options.bbox;
    if (extract.nodes.empty()) {
        return fail(ErrorCode::bad_input,
                    extract.ways.empty() ? "the map is empty"
                                         : "the map has ways but no nodes; export it with its nodes or its geometry");
    }
    city::Description city;
    city.facts.attribution = kAttribution;
    city.facts.origin = box ? SPRAWL_TRY(box_centre(*box)) : town_centre(extract);
    const LocalProjection projection{*city.facts.origin};
    const Map map{extract, projection};

    Names names{options.fonts ? *options.fonts : ui::Fonts::standard(), city, warnings};
    add_buildings(map, names, city, warnings);
    RoadNotes notes = add_roads(map, names, city, warnings);
    add_features(map, names, city, warnings);
    const std::optional<Bounds> chosen = box.transform([&](const GeoBox& own) { return box_bounds(own, projection); });
    const std::vector<const Shape*> cut_off_water = add_areas(map, chosen, city, warnings);

    city.bounds = chosen ? *chosen : natural_bounds(city);
    if (box && !contains(grown(kWorldBounds, -1), city.bounds)) {
        warnings.add("the box was clipped to the world's limit of 16 km from its centre");
    }
    if (!is_empty(city.bounds)) {
        // The builder's ground ends on whole metres. Water that stopped short of that would have a rim of land.
        auto& [low, high] = city.bounds;
        city.bounds = {{std::floor(low.x), std::floor(low.z)}, {std::ceil(high.x), std::ceil(high.z)}};
        add_open_water(map, cut_off_water, city, warnings);
    }
    fit_to_bounds(city, box.has_value(), warnings);
    find_passages(city, notes);
    level_roads(city, notes, warnings);
    cut_passages(city, notes);
    if (!has_nothing(city)) return city;

    if (box) {
        const prefab::GeoOrigin town = town_centre(extract);
        return fail(ErrorCode::bad_input, "nothing lies inside the box; the map is round longitude ", town.longitude,
                    ", latitude ", town.latitude, ", and a box is west,south,east,north");
    }
    const auto& skipped = city.facts.skipped;
    return fail(ErrorCode::bad_input, "the map has no building, road, area or tree that can be built",
                skipped.empty() ? "" : " (" + skipped.front().source + ": " + skipped.front().reason + ")");
}

Result<city::Description> read(const std::filesystem::path& path, const OsmOptions& options) try {
    Warnings warnings;
    Extract extract;
    if (has_suffix(path, ".pbf")) {
        read_pbf(path, options.workers, extract, warnings);
    } else {
        read_xml(path, has_suffix(path, ".bz2") ? read_bzip2 : read_plain_or_gzip, extract, warnings);
    }
    extract.settle();
    Result<city::Description> city = describe(extract, options, warnings);
    warnings.log(path);
    return city;
} catch (const std::exception& error) {
    return fail(ErrorCode::bad_input, error.what());
}

}  // namespace
}  // namespace osm

bool is_osm_path(const std::filesystem::path& path) {
    constexpr std::string_view kSuffixes[] = {".osm", ".pbf", ".osm.gz", ".osm.bz2"};
    return std::ranges::any_of(kSuffixes, [&](std::string_view suffix) { return has_suffix(path, suffix); });
}

Result<city::Description> read_osm(const std::filesystem::path& path, const OsmOptions& options) {
    SPRAWL_TRY(readable_size(path));
    if (!is_osm_path(path)) {
        return fail(ErrorCode::bad_input, path.native(),
                    ": the name of a map ends in .osm, .osm.pbf, .osm.gz or .osm.bz2");
    }
    return osm::read(path, options).transform_error([&](const Error& error) { return in_file(path, error); });
}

}  // namespace sprawl::import
