// Roads that lead through buildings.
#include <sprawl/import/osm/building_tags.h>
#include <sprawl/import/osm/grid.h>
#include <sprawl/import/osm/layers.h>
#include <sprawl/import/osm/polygons.h>

#include <map>

namespace sprawl::import::osm {
namespace {

using city::Building;
using city::BuildingPart;
using city::Road;

constexpr float kWalkwayHeight = 3.5f;

/// The lowest and the highest lift of a road inside each building that it enters.
using Entries = std::map<std::size_t, std::pair<float, float>>;

Grid index_buildings(std::span<const Building> buildings) {
    Grid grid;
    for (std::size_t index = 0; index < buildings.size(); ++index) grid.add(extent_of(buildings[index]), index);
    return grid;
}

bool covers(const Building& building, Point point) {
    return contains(building.outline, point) ||
           std::ranges::any_of(building.parts, [&](const BuildingPart& part) { return contains(part.polygon, point); });
}

/// Calls `visit` with a place and its lift for about each metre.
void walk_along(const Road& road, const std::function<void(Point, float)>& visit) {
    for (std::size_t end = 1; end < road.line.size(); ++end) {
        const Point from = road.line[end - 1].position, to = road.line[end].position;
        const int steps = static_cast<int>(std::ceil(distance(from, to)));
        for (int step = 0; step < steps; ++step) {
            const float share = (static_cast<float>(step) + 0.5f) / static_cast<float>(steps);
            visit(between(from, to, share),
                  road.lifts.empty() ? 0 : std::lerp(road.lifts[end - 1], road.lifts[end], share));
        }
    }
}

/// It runs on past each end, where it would else leave a wedge of a slanting wall.
std::vector<Polygon> swept_by(const Road& road) {
    const double width = road.width + (road.lifts.empty() ? 0.5 : is_walked(road) ? 1 : 3);
    Line line{std::from_range, road.line | std::views::transform(&city::RoadVertex::position)};
    for (const auto [end, inner] : {std::pair{0uz, 1uz}, std::pair{line.size() - 1, line.size() - 2}}) {
        const double metres = distance(line[inner], line[end]);
        if (metres > 0) line[end] = between(line[inner], line[end], 1 + width / 2 / metres);
    }
    return widened(line, width);
}

struct Opening {
    std::span<const Polygon> plan;
    float bottom = 0;
    float top = 0;

    [[nodiscard]] bool meets(const city::Massing& massing) const {
        return massing.min_height < top && massing.height > bottom;
    }
};

/// Adds what an opening leaves of a part: its pitched roof whole, and the rest beside, over and under the opening.
void add_remains(BuildingPart part, const Opening& opening, std::vector<BuildingPart>& parts) {
    constexpr float kSlab = 0.3f, kLowestArch = 2.5f, kCrumb = 0.1f;
    const std::vector<Polygon> inside =
        opening.meets(part.massing) ? shared_by(part.polygon, opening.plan) : std::vector<Polygon>{};
    if (inside.empty()) return parts.push_back(std::move(part));

    city::Massing& body = part.massing;
    if (body.roof.shape != city::RoofShape::flat && opening.bottom == 0) {
        if (body.roof.height == 0) body.roof.height = std::min(kLevelHeight, (body.height - body.min_height) / 3);
        parts.emplace_back(part).massing.min_height = body.height - body.roof.height;
        body.height -= body.roof.height;
        if (body.height <= body.min_height) return;
    }
    body.roof = {};
    const auto add = [&](std::span<const Polygon> plan, float bottom, float top) {
        if (top <= bottom) return;
        for (const Polygon& polygon : plan) {
            if (area_of(polygon) < kCrumb) continue;
            parts.push_back(
                {part.source, polygon, {top, bottom, body.levels * top / body.height, {}}, part.appearance});
        }
    };
    add(without(part.polygon, opening.plan), body.min_height, body.height);
    add(inside, body.min_height, opening.bottom);
    const bool keeps_lid = opening.bottom == 0 && body.height >= kLowestArch + kSlab;
    add(inside, std::max(body.min_height, keeps_lid ? std::min(opening.top, body.height - kSlab) : opening.top),
        body.height);
}

void cut_through(Building& building, const Opening& opening) {
    constexpr double kSliver = 3;
    std::vector<BuildingPart> parts = std::exchange(building.parts, {});
    if (opening.meets(building.massing)) {
        const std::vector<Polygon> modelled{std::from_range, parts | std::views::transform(&BuildingPart::polygon)};
        for (const Polygon& outline : std::exchange(building.outline, {})) {
            building.outline.append_range(without(outline, opening.plan));
            for (const Polygon& cut : modelled.empty() ? std::vector{outline} : shared_by(outline, opening.plan)) {
                for (Polygon& rest : without(cut, modelled)) {
                    if (area_of(rest) > kSliver)
                        parts.push_back({.polygon = std::move(rest), .massing = building.massing});
                }
            }
        }
    }
    for (BuildingPart& part : parts) add_remains(std::move(part), opening, building.parts);
}

}  // namespace

void find_passages(city::Description& city, RoadNotes& notes) {
    constexpr int kLongest = 100;
    const auto is_in_doubt = [](const Road& road) { return road.tunnel && road.layer >= 0; };
    if (std::ranges::none_of(city.roads, is_in_doubt)) return;
    const Grid grid = index_buildings(city.buildings);
    for (Road& road : city.roads | std::views::filter(is_in_doubt)) {
        int metres = 0, indoors = 0;
        walk_along(road, [&](Point place, float) {
            if (++metres <= kLongest)
                indoors += std::ranges::any_of(grid.at(place),
                                               [&](std::size_t index) { return covers(city.buildings[index], place); });
        });
        if (!notes.passages.contains(road.source) || metres > kLongest || 2 * indoors <= metres) continue;
        road.tunnel = false;
        notes.hidden.erase(road.source);
    }
}

void cut_passages(city::Description& city, const RoadNotes& notes) {
    const Grid grid = index_buildings(city.buildings);
    for (const Road& road : city.roads) {
        const bool is_drawn_through = notes.passages.contains(road.source) || (!road.lifts.empty() && !is_walked(road));
        if (road.tunnel || !is_drawn_through) continue;
        Entries entries;
        walk_along(road, [&](Point place, float lift) {
            for (const std::size_t index : grid.at(place)) {
                if (!covers(city.buildings[index], place)) continue;
                auto& [low, high] = entries.try_emplace(index, lift, lift).first->second;
                std::tie(low, high) = std::pair{std::min(low, lift), std::max(high, lift)};
            }
        });
        const std::vector<Polygon> plan = entries.empty() ? std::vector<Polygon>{} : swept_by(road);
        for (const auto& [index, lifts] : entries) {
            const float underside = lifts.first - city::kDeckDepth;
            Building& building = city.buildings[index];
            const Opening opening{plan, underside >= kLevelHeight ? underside : 0,
                                  lifts.second + (is_walked(road) ? kWalkwayHeight : city::kTunnelHeight)};
            if (building.use == city::BuildingUse::canopy) continue;
            Building cut = building;
            cut_through(cut, opening);
            if (!cut.parts.empty() || !cut.outline.empty()) building = std::move(cut);
        }
    }
}

}  // namespace sprawl::import::osm
