#include <sprawl/city/detail/geometry/faces.h>
#include <sprawl/city/detail/geometry/random.h>
#include <sprawl/city/detail/ground/ground_plan.h>

#include <boost/unordered/unordered_flat_map.hpp>

namespace sprawl::city {
namespace {

Cover cover_of(AreaKind kind) {
    constexpr Cover kCovers[] = {Cover::garden, Cover::paved, Cover::yard,     Cover::sidings,
                                 Cover::park,   Cover::lawn,  Cover::wood,     Cover::sand,
                                 Cover::water,  Cover::plaza, Cover::car_park, Cover::pitch};
    static_assert(std::size(kCovers) == std::size_t(AreaKind::pitch) + 1);
    return kCovers[std::size_t(kind)];
}

/// Whether homes here are packed too tightly for gardens.
bool is_tenements(const Site& site, Point point) {
    constexpr double kNeighbourhood = 50;
    return site.density.is_urban(point) && !site.buildings.any(around(point, kNeighbourhood), [&](std::uint32_t index) {
        return site.description.buildings[index].use == BuildingUse::house;
    });
}

/// What lies to the left of each directed edge.
class EdgeUses {
public:
    void set(const Polygon& polygon, const Use& use) {
        for_each_edge(polygon, [&](Point from, Point to) { uses_[key(from, to)] = use; });
    }
    [[nodiscard]] const Use* find(Point from, Point to) const {
        const auto found = uses_.find(key(from, to));
        return found == uses_.end() ? nullptr : &found->second;
    }

private:
    using Key = std::array<std::int32_t, 4>;
    static Key key(Point from, Point to) {
        const auto steps = [](double value) { return std::int32_t(std::lround(value / kPlanStep)); };
        return {steps(from.x), steps(from.z), steps(to.x), steps(to.z)};
    }

    boost::unordered_flat_map<Key, Use> uses_;
};

}  // namespace

GroundPlan::GroundPlan(const Tile& tile) : tile_(tile), reach_(grown(tile.bounds, kReach)) {
    const Site& site = tile.site;
    for (Ring& ring : site.density.urban_land(tile.bounds)) add({std::move(ring)}, {Cover::paved});
    for (const std::uint32_t index : site.areas.find(reach_)) {
        const Area& area = site.description.areas[index];
        Use use{cover_of(area.kind), &area};
        if (use.cover == Cover::garden && is_tenements(site, centre(site.areas.bounds(index))))
            use.cover = Cover::paved;
        if (use.cover == Cover::paved) use.area = nullptr;
        add(area.polygon, use);
    }
    for (const Street* street : site.streets.near(reach_)) add_street(*street);
    std::ranges::stable_sort(patches_, {}, [](const Patch& patch) {
        return std::pair(-int(patch.use.cover), patch.use.street ? patch.use.street->road->road_class : RoadClass{});
    });
    std::vector<Bounds> boxes;
    for (const Patch& patch : patches_) boxes.push_back(patch.bounds);
    index_ = GridIndex(reach_, 16, std::move(boxes));
}

void GroundPlan::add(Polygon polygon, const Use& use) {
    if (!overlap(bounds_of(polygon.outer), reach_)) return;
    polygon.outer = clipped(std::move(polygon.outer), reach_);
    for (Ring& hole : polygon.holes) hole = clipped(std::move(hole), reach_);
    std::erase_if(polygon.holes, [](const Ring& hole) { return hole.empty(); });
    const Bounds bounds = bounds_of(polygon.outer);
    if (!polygon.outer.empty()) patches_.push_back({std::move(polygon), bounds, use});
}

void GroundPlan::add_street(const Street& street) {
    const Use carriageway{Cover::carriageway, nullptr, &street}, pavement{Cover::pavement, nullptr, &street};
    for (const Ring& corner : street.corners) add({corner}, carriageway);
    for (const Ring& elbow : street.pavement_elbows) add({elbow}, pavement);
    has_ramps_ = has_ramps_ || !street.lifts.empty();
    if (street.is_sunken() && !street.road->tunnel)
        add({street.path.ribbon(street.half_width + kVerge)}, {Cover::cutting, nullptr, &street});
    if (street.is_deck()) return;
    if (!street.has_cars()) {
        // Paths have no junctions to fill the wedge where two meet, so they run on a little.
        const Cover cover = street.road->road_class == RoadClass::railway ? Cover::track : Cover::path;
        return add({street.path.ribbon(street.half_width, street.half_width / 2)}, {cover, nullptr, &street});
    }
    add({street.path.ribbon(street.half_width)}, carriageway);
    if (street.pavement > 0) add({street.path.ribbon(street.half_width + street.pavement)}, pavement);
}

Use GroundPlan::use_at(Point point) const {
    Use use;
    index_.any(around(point, 0), [&](std::uint32_t index) {
        const bool covers = contains(patches_[index].polygon, point);
        if (covers) use = patches_[index].use;
        return covers;
    });
    return use;
}

bool GroundPlan::is_under_ramp(Point place, double clearance) const {
    constexpr double kWidestRim = 3;
    return has_ramps_ && tile_.site.streets.any_at(place, kWidestRim + clearance, [&](const StreetPoint& found) {
        const Street& street = *found.street;
        const double rim = (street.is_sunken() ? kVerge : street.pavement) + kBarrier;
        return !street.lifts.empty() && !street.road->tunnel && found.is_abreast() && found.gap < rim + clearance;
    });
}

std::optional<double> GroundPlan::footing(Point place, double clearance) const {
    constexpr double kFromKerb = 0.4;
    const Site& site = tile_.site;
    const Use use = use_at(place);
    if (use.cover == Cover::carriageway || use.cover == Cover::water || use.cover == Cover::track) return {};
    if (site.streets.nearest(place, std::min(clearance, kFromKerb)) || site.is_built_on(place, clearance)) return {};
    if (site.streets.is_under_walkway(place, clearance + kFromKerb) || is_under_ramp(place, clearance)) return {};
    return site.terrain.height(place) + use.level();
}

std::optional<double> GroundPlan::soil(Point place, double clearance) const {
    const Site& site = tile_.site;
    if (!contains(reach_, place) || !contains(site.description.bounds, place)) return {};
    if (!is_grass(use_at(place).cover) || site.is_built_on(place, clearance) || is_under_ramp(place, clearance))
        return {};
    return site.terrain.height(place);
}

std::vector<Line> GroundPlan::outlines() const {
    std::vector<Line> lines{corners(tile_.bounds)};
    lines[0].push_back(lines[0][0]);
    const Bounds border = grown(tile_.bounds, kPlanStep);
    for (const Patch& patch : patches_) {
        for_each_edge(patch.polygon, [&](Point from, Point to) {
            if (from == to || !overlap(joined({from, from}, {to, to}), border)) return;
            if (lines.back().back() != from) lines.push_back({from});
            lines.back().push_back(to);
        });
    }
    return lines;
}

std::vector<Face> GroundPlan::faces() const {
    // Cut along every outline, seen or hidden, then keep only the edges where the use changes.
    std::vector<Polygon> scraps = tile_.overlay.cut_into_faces(outlines(), kPlanStep);
    EdgeUses uses;
    std::erase_if(scraps, [&](const Polygon& scrap) {
        const Point inside = inner_point(scrap);
        if (!contains(tile_.bounds, inside)) return true;
        uses.set(scrap, use_at(inside));
        return false;
    });
    std::vector<Edge> borders;
    for (const Polygon& scrap : scraps) {
        for_each_edge(scrap, [&](Point from, Point to) {
            const Use* beyond = uses.find(to, from);
            const bool is_first_side = std::pair(from.x, from.z) < std::pair(to.x, to.z);
            if (!beyond || (is_first_side && *beyond != *uses.find(from, to))) borders.push_back({from, to});
        });
    }
    std::vector<Face> faces;
    for (Polygon& polygon : enclosed_faces(borders)) {
        const Use* use = uses.find(polygon.outer[0], polygon.outer[1]);
        Face& face = faces.emplace_back(std::move(polygon));
        face.use = use ? *use : use_at(inner_point(face.polygon));
        for_each_edge(face.polygon, [&](Point from, Point to) {
            const Use* beyond = uses.find(to, from);
            face.beyond.push_back(beyond ? *beyond
                                         : use_at(between(from, to) + right_of(direction(from, to)) * kPlanStep));
        });
    }
    return faces;
}

}  // namespace sprawl::city
