#include <sprawl/import/osm/layers.h>
#include <sprawl/import/osm/names.h>
#include <sprawl/import/osm/polygons.h>
#include <sprawl/import/osm/tag_values.h>

#include <algorithm>

namespace sprawl::import::osm {
namespace {

using city::RoadClass;

constexpr float kParkingLane = 2.2f;

struct Profile {
    RoadClass road_class;
    float lane_width;  ///< For what has no lanes, the whole width.
    int lanes = 0;     ///< If it runs both ways.
    int one_way_lanes = 0;
    int parking_sides = 0;
};

constexpr Term<Profile> kHighways[] = {
    {"motorway", {RoadClass::motorway, 3.6f, 4, 2}},
    {"motorway_link", {RoadClass::motorway, 4.0f, 2, 1}},
    {"trunk", {RoadClass::primary, 3.4f, 4, 2}},
    {"primary", {RoadClass::primary, 3.25f, 4, 2, 2}},
    {"trunk_link primary_link", {RoadClass::primary, 3.75f, 2, 1}},
    {"secondary", {RoadClass::secondary, 3.25f, 2, 2, 2}},
    {"secondary_link", {RoadClass::secondary, 3.75f, 2, 1}},
    {"tertiary", {RoadClass::tertiary, 3.1f, 2, 1, 2}},
    {"tertiary_link", {RoadClass::tertiary, 3.75f, 2, 1}},
    {"residential unclassified road", {RoadClass::residential, 3.0f, 2, 1, 2}},
    {"living_street", {RoadClass::residential, 2.75f, 2, 1}},
    {"busway", {RoadClass::service, 3.25f, 2, 1}},
    {"service track raceway", {RoadClass::service, 4.0f, 1, 1}},
    {"pedestrian", {RoadClass::pedestrian, 6.0f}},
    {"footway path cycleway bridleway steps", {RoadClass::footway, 2.2f}},
};

std::optional<Profile> profile_of(const Tags& tags) {
    if (tags["area"] == "yes") return std::nullopt;
    std::optional<Profile> profile = look_up(kHighways, tags["highway"]);
    if (!profile) {
        // Trams run in the street, which is drawn already.
        if (!is_one_of(tags["railway"], {"rail", "light_rail", "subway", "narrow_gauge"})) return std::nullopt;
        return Profile{RoadClass::railway, 3.0f};
    }
    if (profile->road_class == RoadClass::footway) {
        const std::string_view role = tags[tags.first_key({"footway", "cycleway", "path"})];
        if (role == "sidewalk") profile->road_class = RoadClass::sidewalk;
        if (role == "crossing") profile = Profile{RoadClass::crossing, 3.0f};
    }
    return profile;
}

bool is_roundabout(const Tags& tags) { return is_one_of(tags["junction"], {"roundabout", "circular"}); }

bool is_one_way(const Tags& tags) {
    if (tags["oneway"].empty()) return is_roundabout(tags) || tags["highway"] == "motorway";
    return is_one_of(tags["oneway"], {"yes", "true", "1", "-1", "reverse"});
}

/// In km/h, from `50` or `25 mph`. It is 0 for the many other values, such as `none` and `DE:urban`.
std::uint8_t speed_limit(const Tags& tags) {
    constexpr double kKmPerMile = 1.609344;
    std::string_view text = tags["maxspeed"];
    const bool is_mph = text.ends_with("mph");
    if (is_mph) text = trim(text.substr(0, text.size() - 3));
    const double kmh = parse_number(text).value_or(0) * (is_mph ? kKmPerMile : 1);
    return kmh >= 5 && kmh <= 200 ? static_cast<std::uint8_t>(std::lround(kmh)) : 0;
}

int parking_sides(const Tags& tags, const Profile& profile, const city::Road& road) {
    if (road.bridge || road.tunnel || is_roundabout(tags)) return 0;
    const auto has_none = [&](std::string_view key, std::string_view old_key) {
        const std::string_view value = tags[tags.first_key({key, "parking:both", old_key, "parking:lane:both"})];
        return value.starts_with("no") || is_one_of(value, {"separate", "street_side", "on_kerb", "fire_lane"});
    };
    const int allowed =
        !has_none("parking:left", "parking:lane:left") + !has_none("parking:right", "parking:lane:right");
    const bool side_street = profile.road_class == RoadClass::residential && !road.one_way;
    return std::min(allowed, side_street ? profile.parking_sides / 2 : profile.parking_sides);
}

void set_cross_section(city::Road& road, const ValueReader& values, const Profile& profile) {
    constexpr float kNarrowestLane = 2.4f;
    constexpr float kNarrowestRoad = 3.5f;
    const std::optional<float> width =
        values.length(values.tags.first_key({"width:carriageway", "width", "est_width"}), {0.2, 100});
    if (profile.lanes == 0) {
        road.width = width.value_or(profile.lane_width);
        return;
    }
    const std::optional<float> tagged_lanes = values.number("lanes", {1, 20});
    float lanes =
        std::ceil(tagged_lanes.value_or(static_cast<float>(road.one_way ? profile.one_way_lanes : profile.lanes)));
    if (width && !tagged_lanes) lanes = std::clamp(std::floor(*width / kNarrowestLane), 1.0f, lanes);
    road.lanes = static_cast<std::uint8_t>(lanes);
    const float parking = static_cast<float>(parking_sides(values.tags, profile, road)) * kParkingLane;
    road.width = width.value_or(std::max(kNarrowestRoad, lanes * profile.lane_width + parking));
}

void read_level(const Tags& tags, city::Road& road, RoadNotes& notes) {
    const bool is_bored = tags.has("tunnel") || is_one_of(tags["location"], {"underground", "underwater"});
    // A tunnel on an upper layer runs through a building.
    road.tunnel = is_hidden(tags) && (road.layer <= 0 || is_walked(road) || !is_bored);
    road.bridge = tags.has("bridge") && !road.tunnel;
    const bool is_underpass = tags["tunnel"] == "yes" && (road.layer == 0 || road.layer == -1);
    if (road.tunnel && ((is_walked(road) && !is_underpass) || !is_bored || tags.has("indoor")))
        notes.hidden.insert(road.source);
    if ((tags.has("tunnel") || tags.has("covered")) && !tags.has("indoor")) notes.passages.insert(road.source);
    if (tags["highway"] == "steps") notes.stairs.insert(road.source);
    // A layer below the ground often says only that a building or a bridge is overhead.
    if (!road.tunnel && road.layer < 0 && (is_walked(road) || notes.passages.contains(road.source))) road.layer = 0;
}

}  // namespace

bool is_hidden(const Tags& tags) {
    if (tags.has("tunnel") && !is_one_of(tags["tunnel"], {"building_passage", "covered"})) return true;
    return is_one_of(tags["location"], {"underground", "underwater", "indoor"}) || tags.has("indoor") ||
           (tags["level"].starts_with('-') && parse_number(tags["level"]) < 0);
}

RoadNotes add_roads(const Map& map, Names& names, city::Description& city, Warnings& warnings) {
    constexpr double kMostLayers = 10;
    RoadNotes notes;
    for (const Way& way : map.extract().ways) {
        const Tags& tags = way.tags;
        const std::optional<Profile> profile = profile_of(tags);
        if (!profile) continue;
        if (is_tangled(map.lines(way))) {
            city.facts.skipped.push_back({source_of(way), std::string{kTangled}});
            continue;
        }

        city::Road road{
            .source = source_of(way), .name = names.for_text(tags, source_of(way)), .road_class = profile->road_class};
        const ValueReader values{tags, road.source, warnings};
        road.one_way = is_one_way(tags);
        road.speed_limit = speed_limit(tags);
        road.layer = static_cast<std::int8_t>(values.number("layer", {-kMostLayers, kMostLayers}).value_or(0));
        read_level(tags, road, notes);
        set_cross_section(road, values, *profile);

        auto stretches = map.stretches(way);
        if (stretches.empty())
            city.facts.skipped.push_back({road.source, "the file holds no two neighbouring nodes of it"});
        for (auto& stretch : stretches) {
            if (is_one_of(tags["oneway"], {"-1", "reverse"})) std::ranges::reverse(stretch);
            city.roads.emplace_back(road).line = std::move(stretch);
        }
    }
    return notes;
}

}  // namespace sprawl::import::osm
