#include <sprawl/import/osm/building_heights.h>
#include <sprawl/import/osm/building_tags.h>
#include <sprawl/import/osm/grid.h>
#include <sprawl/import/osm/layers.h>
#include <sprawl/import/osm/names.h>
#include <sprawl/import/osm/polygons.h>

#include <unordered_map>

namespace sprawl::import::osm {
namespace {

using city::Building;
using city::BuildingPart;

// Wider than any building on Earth: one of its nodes has strayed.
constexpr double kWidestBuilding = 5000;

std::string member_source(const Member& member) {
    return (member.type == Member::Type::way ? "way/" : "relation/") + std::to_string(member.id);
}

// For each part that a `type=building` relation lists, its outline.
std::unordered_map<std::string, std::string> declared_outlines(const Extract& extract) {
    std::unordered_map<std::string, std::string> outlines;
    for (const Relation& relation : extract.relations) {
        if (relation.tags["type"] != "building") continue;
        const auto outline = std::ranges::find(relation.members, "outline", &Member::role);
        if (outline == relation.members.end()) continue;
        for (const Member& member : relation.members) {
            if (member.role == "part") outlines.emplace(member_source(member), member_source(*outline));
        }
    }
    return outlines;
}

std::vector<Polygon> plan_of(const Shape& shape, const Map& map, city::Description& city, Warnings& warnings) {
    const auto skip = [&](std::string_view reason) {
        city.facts.skipped.push_back({shape.source, std::string{reason}});
        return std::vector<Polygon>{};
    };
    Outline outline = map.outline(shape);
    if (outline.cut_off) return skip(fault_of(outline));
    if (is_tangled(outline.lines)) return skip(kTangled);
    std::vector<Polygon> plan = fill(std::move(outline), shape.source, warnings);
    if (plan.empty()) return skip(fault_of(map.outline(shape)));
    const Bounds bounds = bounds_of(plan);
    if (distance(bounds.min, bounds.max) > kWidestBuilding) return skip("its outline is more than 5 km across");
    return plan;
}

// A relation may list a part of some other building by mistake.
bool is_beside(const BuildingPart& part, const Building& building) {
    constexpr double kWidestGap = 100;
    return !is_empty(overlap(grown(bounds_of(part.polygon.outer), kWidestGap), bounds_of(building.outline)));
}

void group_parts(std::vector<BuildingPart> parts, const Extract& extract, std::vector<Building>& buildings) {
    Grid grid;
    std::unordered_map<std::string, std::size_t> by_source;
    for (std::size_t index = 0; index < buildings.size() && !parts.empty(); ++index) {
        grid.add(bounds_of(buildings[index].outline), index);
        by_source.emplace(buildings[index].source, index);
    }
    const auto declared = declared_outlines(extract);
    const auto owner_of = [&](const BuildingPart& part) -> std::optional<std::size_t> {
        if (const auto outline = declared.find(part.source); outline != declared.end()) {
            const auto found = by_source.find(outline->second);
            if (found != by_source.end() && is_beside(part, buildings[found->second])) return found->second;
        }
        // Where outlines overlap, the part goes to the one nearest to it in size.
        const Point inside = point_inside(part.polygon);
        const double area = area_of(part.polygon);
        const auto misfit = [&](std::size_t index) {
            return std::abs(std::log(area_of(buildings[index].outline) / area));
        };
        std::optional<std::size_t> best;
        for (const std::size_t index : grid.at(inside)) {
            if (contains(buildings[index].outline, inside) && (!best || misfit(index) < misfit(*best))) best = index;
        }
        return best;
    };

    for (BuildingPart& part : parts) {
        std::optional<std::size_t> owner = owner_of(part);
        if (!owner) {
            const auto [found, is_new] = by_source.emplace(part.source, buildings.size());
            if (is_new) buildings.push_back({.source = part.source});
            owner = found->second;
        }
        buildings[*owner].parts.push_back(std::move(part));
    }
}

/// For each part that is only a roof, whether its own tags give its height.
using RoofParts = std::unordered_map<std::string, bool>;

// Such a part has no walls. But one that only borrows the height of a tall building is a terrace on top of it.
void open_under(const RoofParts& roofs, std::span<Building> buildings) {
    constexpr float kSlab = 0.4f, kTallestCanopy = 12;
    for (BuildingPart& part : buildings | std::views::transform(&Building::parts) | std::views::join) {
        city::Massing& massing = part.massing;
        const auto roof = roofs.find(part.source);
        if (roof == roofs.end() || massing.min_height > 0) continue;
        if (const bool has_height = roof->second; !has_height && massing.height > kTallestCanopy) continue;
        massing.min_height = std::max(0.0f, massing.height - std::max(massing.roof.height, kSlab));
    }
}

}  // namespace

void add_buildings(const Map& map, Names& names, city::Description& city, Warnings& warnings) {
    std::vector<BuildingPart> parts;
    RoofParts roofs;
    for (const Shape& shape : map.shapes()) {
        const Tags& tags = *shape.tags;
        const bool is_outline = tags.has("building");
        if ((!is_outline && !tags.has("building:part")) || is_underground_structure(tags)) continue;
        std::vector<Polygon> plan = plan_of(shape, map, city, warnings);
        if (plan.empty()) continue;

        const ValueReader values{tags, shape.source, warnings};
        city::Massing massing = read_massing(values, plan.front());
        const city::Appearance appearance = read_appearance(values);
        if (is_outline) {
            const city::BuildingUse use = read_use(tags);
            std::string name =
                use == city::BuildingUse::hotel ? names.for_sign(tags, shape.source) : std::string{tags["name"]};
            city.buildings.push_back({shape.source, std::move(name), use, appearance, std::move(plan), massing, {}});
            continue;
        }
        if (tags["building:part"] == "roof") roofs.emplace(shape.source, massing.height > 0);
        for (Polygon& polygon : plan) parts.push_back({shape.source, std::move(polygon), massing, appearance});
    }
    group_parts(std::move(parts), map.extract(), city.buildings);
    settle_heights(city.buildings);
    open_under(roofs, city.buildings);
}

}  // namespace sprawl::import::osm
