#include <sprawl/city/detail/geometry/random.h>
#include <sprawl/city/detail/site/site.h>

namespace sprawl::city {
namespace {

constexpr double kLimit = kWorldLimitMetres - 1;
constexpr const char* kOutsideWorld = "it does not lie inside the world";

bool is_in_world(Point point) { return std::abs(point.x) <= kLimit && std::abs(point.z) <= kLimit; }

bool is_in_world(const Polygon& polygon) {
    bool inside = true;
    for_each_edge(polygon, [&](Point from, Point) { inside = inside && is_in_world(from); });
    return inside;
}

bool is_measured(const Massing& massing) {
    constexpr float kTallest = 2000;
    return std::ranges::all_of(std::array{massing.height, massing.min_height, massing.levels, massing.roof.height,
                                          massing.roof.direction.value_or(0)},
                               [](float value) { return std::abs(value) <= kTallest; });
}

Bounds extent(const Area& area) { return bounds_of(area.polygon.outer); }
Bounds extent(const Feature& feature) { return around(feature.position, 0); }
Bounds extent(const Road& road) {
    Bounds all = kNoBounds;
    for (const RoadVertex& vertex : road.line) all = joined(all, around(vertex.position, road.width));
    return all;
}
Bounds extent(const Building& building) {
    Bounds all = kNoBounds;
    for (const Polygon& polygon : building.outline) all = joined(all, bounds_of(polygon.outer));
    for (const BuildingPart& part : building.parts) all = joined(all, bounds_of(part.polygon.outer));
    return all;
}

// Each gives the reason why an object cannot be built, or null.
const char* fault(const Area& area) { return is_in_world(area.polygon) ? nullptr : kOutsideWorld; }
const char* fault(const Feature& feature) { return is_in_world(feature.position) ? nullptr : kOutsideWorld; }
const char* fault(const Road& road) {
    constexpr float kWidest = 200;
    if (road.line.size() < 2) return "it has fewer than two points";
    if (!road.lifts.empty() && road.lifts.size() != road.line.size()) return "it has not one lift for each point";
    if (!(road.width > 0 && road.width <= kWidest)) return "its width is not from 0 to 200 m";
    return std::ranges::all_of(road.line, [](const RoadVertex& vertex) { return is_in_world(vertex.position); })
               ? nullptr
               : kOutsideWorld;
}
const char* fault(const Building& building) {
    bool inside = std::ranges::all_of(building.outline, [](const Polygon& plan) { return is_in_world(plan); });
    bool measured = is_measured(building.massing);
    for (const BuildingPart& part : building.parts) {
        inside = inside && is_in_world(part.polygon);
        measured = measured && is_measured(part.massing);
    }
    if (!inside) return kOutsideWorld;
    if (!measured) return "its height is not a number up to 2,000 m";
    return extent(building).min.x == kInfinity ? "it has no outline" : nullptr;
}

Description checked(Description description) {
    Bounds content = kNoBounds;
    const auto sift = [&](auto& objects) {
        std::erase_if(objects, [&](const auto& object) {
            const char* reason = fault(object);
            if (reason) {
                description.facts.skipped.push_back({object.source, reason});
            } else {
                content = joined(content, extent(object));
            }
            return reason != nullptr;
        });
    };
    sift(description.buildings);
    sift(description.roads);
    sift(description.areas);
    sift(description.features);
    for (float& height : description.ground.heights) height = std::isfinite(height) ? height : 0;

    Bounds& bounds = description.bounds;
    constexpr double kMargin = 32;
    if (!(bounds.min.x < bounds.max.x && bounds.min.z < bounds.max.z)) {
        bounds = grown(content.min.x == kInfinity ? Bounds{} : content, kMargin);
    }
    const auto low = [](double value) { return std::floor(std::clamp(value, -kLimit, kLimit - 1)); };
    bounds = {{low(bounds.min.x), low(bounds.min.z)}, {-low(-bounds.max.x), -low(-bounds.max.z)}};
    return description;
}

GridIndex index_of(const auto& objects, const Bounds& bounds, double cell_size) {
    std::vector<Bounds> boxes;
    boxes.reserve(objects.size());
    for (const auto& object : objects) boxes.push_back(extent(object));
    return {bounds, cell_size, std::move(boxes)};
}

}  // namespace

Site::Site(Description source, Style chosen)
    : description(checked(std::move(source))),
      style(std::move(chosen)),
      terrain(description.ground),
      density(description.bounds, description.buildings),
      streets(description, density),
      buildings(index_of(description.buildings, description.bounds, 32)),
      areas(index_of(description.areas, description.bounds, 256)),
      features(index_of(description.features, description.bounds, 32)) {}

bool Site::is_built_on(Point point, double margin, const Building* ignored) const {
    const auto covers = [&](const Polygon& plan) {
        return contains(plan, point) || (margin > 0 && distance_to_edge(plan, point) < margin);
    };
    return buildings.any(around(point, margin), [&](std::uint32_t index) {
        const Building& building = description.buildings[index];
        return &building != ignored && (std::ranges::any_of(building.outline, covers) ||
                                        std::ranges::any_of(building.parts, covers, &BuildingPart::polygon));
    });
}

double Site::built_height(Point point, const Building* ignored) const {
    float height = 0;
    buildings.any(around(point, 0), [&](std::uint32_t index) {
        const Building& building = description.buildings[index];
        if (&building == ignored) return false;
        float over = 0;
        for (const BuildingPart& part : building.parts) {
            if (contains(part.polygon, point)) over = std::max(over, part.massing.height);
        }
        for (const Polygon& plan : building.outline) {
            if (over == 0 && contains(plan, point)) over = building.massing.height;
        }
        height = std::max(height, over);
        return false;
    });
    return height;
}

double Site::dressing(Point point) const {
    return greenery() * std::lerp(0.3, 1.0, ramp(0.2, 0.55, density.bustle(point)));
}

bool Site::has_feature(FeatureKind kind, Point point, double reach) const {
    return features.any(around(point, reach),
                        [&](std::uint32_t index) { return description.features[index].kind == kind; });
}

double Site::neon(Point point) const {
    constexpr double kQuarterSize = 220;
    const double nightlife = 0.55 + 0.9 * noise(point, kQuarterSize, seed_of("nightlife"));
    return std::clamp(style.signs.density * (0.2 + density.bustle(point)) * nightlife, 0.0, 1.0);
}

}  // namespace sprawl::city
