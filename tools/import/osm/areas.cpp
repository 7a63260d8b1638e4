#include <sprawl/import/osm/bounds.h>
#include <sprawl/import/osm/layers.h>
#include <sprawl/import/osm/loose_ends.h>
#include <sprawl/import/osm/origin.h>
#include <sprawl/import/osm/polygons.h>
#include <sprawl/import/osm/shores.h>
#include <sprawl/import/osm/tag_values.h>

namespace sprawl::import::osm {
namespace {

using city::AreaKind;

constexpr Term<AreaKind> kNatural[] = {
    {"water", AreaKind::water},
    {"wood", AreaKind::wood},
    {"grassland scrub shrubbery heath wetland", AreaKind::grass},
    {"beach sand shingle", AreaKind::sand},
};
constexpr Term<AreaKind> kLeisure[] = {
    {"park common dog_park golf_course", AreaKind::park},
    {"garden", AreaKind::grass},
    {"pitch", AreaKind::pitch},
    {"playground", AreaKind::sand},
    {"swimming_pool", AreaKind::water},
};
constexpr Term<AreaKind> kLandUse[] = {
    {"residential", AreaKind::residential},
    {"commercial retail", AreaKind::commercial},
    {"industrial port depot garages construction brownfield", AreaKind::industrial},
    {"railway", AreaKind::railway},
    {"recreation_ground village_green cemetery allotments orchard", AreaKind::park},
    {"grass meadow flowerbed farmland greenfield vineyard", AreaKind::grass},
    {"forest", AreaKind::wood},
    {"reservoir basin", AreaKind::water},
};
/// Water and piers that are mapped as a line, with their usual widths.
constexpr Term<float> kWaterways[] = {{"river", 12}, {"canal", 8}, {"stream", 2}};
constexpr Term<float> kJetties[] = {{"pier", 3}, {"breakwater groyne", 5}};

bool is_closed(const Shape& shape) {
    return shape.way == nullptr || (shape.way->nodes.size() > 2 && shape.way->nodes.front() == shape.way->nodes.back());
}

bool is_jetty(const Tags& tags) { return look_up(kJetties, tags["man_made"]) && tags["natural"] != "coastline"; }

std::optional<AreaKind> kind_of(const Shape& shape) {
    const Tags& tags = *shape.tags;
    if (is_jetty(tags)) return AreaKind::plaza;
    if (tags.has("building") || tags.has("building:part") || tags["area"] == "no") return std::nullopt;
    if (is_one_of(tags["waterway"], {"riverbank", "dock"})) return AreaKind::water;
    if (const auto kind = look_up(kNatural, tags["natural"])) return kind;
    if (const auto kind = look_up(kLeisure, tags["leisure"])) return kind;
    if (tags["amenity"] == "fountain") return AreaKind::water;
    if (tags["amenity"] == "parking") {
        return is_one_of(tags["parking"], {"", "surface"}) ? std::optional{AreaKind::parking} : std::nullopt;
    }
    const bool is_area = tags["area"] == "yes" || shape.way == nullptr;
    if (is_area && is_one_of(tags["highway"], {"pedestrian", "footway"})) return AreaKind::plaza;
    if (is_area && tags["highway"] == "service") return AreaKind::parking;
    if (const auto kind = look_up(kLandUse, tags["landuse"]); kind && !tags.has("highway")) return kind;
    if (tags["place"] == "square" || tags["amenity"] == "marketplace") return AreaKind::commercial;
    return std::nullopt;
}

void add(std::vector<Polygon> polygons, const std::string& source, AreaKind kind, city::Description& city) {
    for (Polygon& polygon : polygons) city.areas.push_back({source, kind, std::move(polygon)});
}

// Lists a scribble as skipped, and says whether the lines were one.
bool skip_if_tangled(std::span<const Line> lines, const std::string& source, city::Description& city) {
    if (!is_tangled(lines)) return false;
    city.facts.skipped.push_back({source, std::string{kTangled}});
    return true;
}

// Takes out what cannot change the area inside `reach`, and says whether there was any.
bool drop_beyond(const Bounds& reach, std::vector<Line>& lines) {
    const auto is_beyond = [&](const Line& line) { return is_empty(overlap(bounds_of(line), reach)); };
    const bool are_all = is_beyond({std::from_range, lines | std::views::join});
    return std::erase_if(lines, [&](const Line& line) {
               return are_all || (line.front() == line.back() && is_beyond(line));
           }) > 0;
}

// Adds a waterway or a jetty that is mapped by its centre line, and says whether the shape was one.
bool add_ribbon(const Shape& shape, const Map& map, city::Description& city, Warnings& warnings) {
    const Tags& tags = *shape.tags;
    const bool jetty = is_jetty(tags) && !is_closed(shape) && tags["area"] != "yes";
    const std::optional<float> usual =
        jetty ? look_up(kJetties, tags["man_made"]) : look_up(kWaterways, tags["waterway"]);
    if (!usual || shape.way == nullptr) return false;
    const float width = ValueReader{tags, shape.source, warnings}.length("width", {0.2, 2000}).value_or(*usual);
    const std::vector<Line> lines = map.lines(*shape.way);
    if (skip_if_tangled(lines, shape.source, city)) return true;
    for (const Line& line : lines) {
        add(widened(line, width), shape.source, jetty ? AreaKind::plaza : AreaKind::water, city);
    }
    return true;
}

// Whether every bank that the file holds is a coastline too, so that the sea covers this water.
bool is_part_of_sea(const Shape& shape, const Map& map) {
    return shape.way == nullptr && std::ranges::all_of(shape.borders, [&](const Border& border) {
               const Way* way = border.way;
               return way == nullptr || way->tags["natural"] == "coastline" || map.lines(*way).empty();
           });
}

}  // namespace

std::vector<const Shape*> add_areas(const Map& map, const std::optional<Bounds>& box, city::Description& city,
                                    Warnings& warnings) {
    std::vector<const Shape*> cut_off_water;
    for (const Shape& shape : map.shapes()) {
        const bool on_roof = is_one_of((*shape.tags)["location"], {"roof", "rooftop"});
        if (on_roof || is_hidden(*shape.tags) || add_ribbon(shape, map, city, warnings)) continue;
        const std::optional<AreaKind> kind = kind_of(shape);
        if (!kind) continue;

        Outline outline = map.outline(shape);
        if (kind == AreaKind::water && !loose_ends(outline.lines).empty()) {
            if (!is_part_of_sea(shape, map)) cut_off_water.push_back(&shape);
            continue;
        }
        if (drop_beyond(grown(box.value_or(kWorldBounds), 1), outline.lines)) {
            if (!box) warnings.add(kTrailing, shape.source);
            if (outline.lines.empty()) continue;
        }
        if (skip_if_tangled(outline.lines, shape.source, city)) continue;
        std::vector<Polygon> polygons = fill(std::move(outline), shape.source, warnings);
        if (polygons.empty()) city.facts.skipped.push_back({shape.source, fault_of(map.outline(shape))});
        add(std::move(polygons), shape.source, *kind, city);
    }
    return cut_off_water;
}

void add_open_water(const Map& map, std::span<const Shape* const> cut_off, city::Description& city,
                    Warnings& warnings) {
    std::vector<Point> dry_spots;
    for (const city::Building& building : city.buildings) {
        if (!building.outline.empty()) dry_spots.push_back(building.outline.front().outer.front());
    }

    std::vector<Line> coastlines;
    std::string coast_source;
    for (const Way& way : map.extract().ways) {
        if (way.tags["natural"] != "coastline") continue;
        std::vector<Line> lines = map.lines(way);
        if (skip_if_tangled(lines, source_of(way), city)) continue;
        for (Line& line : lines) {
            if (coast_source.empty() && !is_empty(overlap(bounds_of(line), city.bounds))) coast_source = source_of(way);
            coastlines.push_back(std::move(line));
        }
    }
    if (!coast_source.empty()) {
        std::vector<Polygon> sea = sea_beside(std::move(coastlines), city.bounds, dry_spots);
        if (sea.empty()) warnings.add("the coastline encloses no sea inside the world", coast_source);
        add(std::move(sea), coast_source, AreaKind::water, city);
    }

    for (const Shape* shape : cut_off) {
        std::vector<Line> banks = map.outline(*shape).lines;
        drop_beyond(city.bounds, banks);
        if (skip_if_tangled(banks, shape->source, city)) continue;
        std::vector<Polygon> water = water_between(std::move(banks), city.bounds, dry_spots);
        if (water.empty()) city.facts.skipped.push_back({shape->source, std::string{kCutOff}});
        add(std::move(water), shape->source, AreaKind::water, city);
    }
}

}  // namespace sprawl::import::osm
