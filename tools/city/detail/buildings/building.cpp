#include <sprawl/city/detail/buildings/sign_fitter.h>
#include <sprawl/city/detail/effects.h>
#include <sprawl/city/detail/geometry/random.h>

#include <map>

namespace sprawl::city {
namespace {

constexpr double kStraightness = 0.02;

void add_solids(Model& model, std::vector<Polygon> plans, const Massing& massing, Appearance appearance) {
    const Appearance& shared = model.building.appearance;
    if (appearance.material == WallMaterial::unknown) appearance.material = shared.material;
    if (!appearance.colour) appearance.colour = shared.colour;
    if (!appearance.roof_colour) appearance.roof_colour = shared.roof_colour;
    for (Polygon& plan : plans) {
        Solid solid{.plan = std::move(plan),
                    .bottom = std::max(massing.min_height, 0.0f),
                    .top = massing.height,
                    .roof = massing.roof};
        constexpr double kCanopyDepth = 0.4;
        if (solid.top <= solid.bottom) continue;
        solid.bounds = bounds_of(solid.plan.outer);
        solid.look = choose_look(model.tile.site.style, model.setting, appearance);
        settle_roof(solid);
        if (model.building.use == BuildingUse::canopy && solid.bottom == 0)
            solid.bottom = std::max(solid.eaves - kCanopyDepth, 0.0);
        const double given = massing.levels > 0 ? solid.eaves / massing.levels : 0;
        constexpr double kLowestFloor = 2.4, kHighestFloor = 6;
        solid.floor_height = given >= kLowestFloor && given <= kHighestFloor ? given : solid.look.facade->floor_height;
        model.solids.push_back(std::move(solid));
    }
}

/// Valid polygons without needless corners.
std::vector<Polygon> tidied(const Overlay& overlay, const Polygon& polygon) {
    const Bounds bounds = bounds_of(polygon.outer);
    const double tolerance = std::min(kStraightness, distance(bounds.min, bounds.max) / 1000);
    Polygon simpler{without_straight_points(polygon.outer, tolerance)};
    for (const Ring& hole : polygon.holes) simpler.holes.push_back(without_straight_points(hole, tolerance));
    orient(simpler);
    if (simpler.holes.empty() && simpler.outer.size() == 4 && is_convex(simpler.outer)) return {simpler};
    return overlay.repaired(simpler);
}

void gather_solids(Model& model) {
    const Overlay& overlay = model.tile.overlay;
    std::vector<Polygon> covered;
    // One source may have many parts, and among them crumbs that a passage has left.
    std::map<std::string_view, bool> is_built;
    for (const BuildingPart& part : model.building.parts) {
        const std::size_t first = model.solids.size();
        add_solids(model, tidied(overlay, part.polygon), part.massing, part.appearance);
        for (std::size_t index = first; index < model.solids.size(); ++index)
            covered.push_back(model.solids[index].plan);
        if (!part.source.empty()) is_built[part.source] |= first < model.solids.size();
    }
    for (const auto& [source, built] : is_built) {
        if (!built) model.tile.skip(std::string{source}, "a part has no area or no height");
    }
    for (const Polygon& outline : model.building.outline) {
        for (const Polygon& plan : tidied(overlay, outline)) {
            if (covered.empty()) {
                add_solids(model, {plan}, model.building.massing, {});
                continue;
            }
            // Parts are seldom traced exactly on the outline, and the slivers between would be full-height blades.
            constexpr double kSliver = 0.3;
            for (const Polygon& rest : overlay.difference(plan, covered)) {
                for (const Polygon& core : overlay.offset(rest, -kSliver)) {
                    for (const Polygon& solid : overlay.offset(core, kSliver)) {
                        add_solids(model, tidied(overlay, solid), model.building.massing, {});
                    }
                }
            }
        }
    }
    std::ranges::stable_sort(model.solids, std::greater{}, &Solid::eaves);
}

Setting setting_of(const Site& site, const Building& building, const Bounds& bounds) {
    Setting setting{.seed = mix(seed_of(building.source), seed_of(centre(bounds))),
                    .use = building.use,
                    .position = centre(bounds),
                    .height = building.massing.height,
                    .urban = site.density.is_urban(centre(bounds))};
    if (building.use == BuildingUse::house && building.massing.roof.shape != RoofShape::flat) setting.urban = false;
    for (const Polygon& plan : building.outline) setting.footprint += area(plan);
    for (const BuildingPart& part : building.parts)
        setting.height = std::max<double>(setting.height, part.massing.height);
    return setting;
}

bool has_shops(const Model& model, const Bounds& bounds) {
    const Site& site = model.tile.site;
    switch (model.building.use) {
        case BuildingUse::retail:
        case BuildingUse::office:
        case BuildingUse::hotel:
            return true;
        case BuildingUse::unknown:
        case BuildingUse::apartments:
            break;
        default:
            return false;
    }
    const bool is_mapped = site.features.any(
        bounds, [&](std::uint32_t index) { return site.description.features[index].kind == FeatureKind::shop; });
    return is_mapped || (model.setting.urban &&
                         Random(model.setting.seed).chance(0.3 + site.density.bustle(model.setting.position)));
}

void stand_on_ground(Model& model) {
    double lowest = kInfinity, highest = -kInfinity;
    for (const Solid& solid : model.solids) {
        for (const Point corner : solid.plan.outer) {
            const double height = model.tile.site.terrain.height(corner);
            lowest = std::min(lowest, height);
            highest = std::max(highest, height);
        }
    }
    constexpr double kSpareDepth = 0.5;
    model.floor_y = highest;
    model.foundation = highest > lowest ? highest - lowest + kSpareDepth : 0;
}

/// Plain walls and roofs, unless there is a doorway to leave open.
prefab::Collider collider_of(Model& model) {
    if (model.room) return {};
    prefab::Collider plain{.use = prefab::Collider::Use::stand_in};
    const prefab::Surface roofs = model.roofs.take();
    for (const std::uint32_t index : roofs.indices) plain.corners.push_back(roofs.vertices[index].position);
    for (const Solid& solid : model.solids) {
        const double bottom = solid.bottom == 0 ? -model.foundation : solid.bottom;
        const auto at = [&](Point point, double y) {
            return round(model.roofs.local(point, y) / kPositionStep) * kPositionStep;
        };
        for_each_edge(solid.plan, [&](Point from, Point to) {
            plain.corners.insert(plain.corners.end(), {at(from, bottom), at(to, bottom), at(to, solid.eaves),
                                                       at(from, bottom), at(to, solid.eaves), at(from, solid.eaves)});
        });
    }
    return plain;
}

}  // namespace

float Model::skyline_distance() const {
    constexpr double kLowRise = 18, kHighRise = 60, kStep = 1000;
    return float(
        rounded(std::lerp(kLowRiseDistance, kSkylineDistance, ramp(kLowRise, kHighRise, setting.height)), kStep));
}

std::optional<Entrance> build_building(Tile& tile, const GroundPlan& ground, const Building& building,
                                       bool needs_room) {
    const Bounds& bounds =
        tile.site.buildings.bounds(std::uint32_t(&building - tile.site.description.buildings.data()));
    const Point origin{std::round(centre(bounds).x), std::round(centre(bounds).z)};
    Model model{.tile = tile,
                .ground = ground,
                .building = building,
                .setting = setting_of(tile.site, building, bounds),
                .needs_room = needs_room,
                .dressing = tile.site.dressing(centre(bounds)),
                .body = Shape(origin),
                .shell = Shape(origin),
                .block = Shape(origin),
                .roofs = Shape(origin)};
    gather_solids(model);
    if (model.solids.empty()) {
        const bool is_flat = model.setting.height <= building.massing.min_height;
        tile.skip(building.source, is_flat ? "its top is not above its underside" : "its outline encloses nothing");
        return {};
    }
    stand_on_ground(model);
    if (needs_room || has_shops(model, bounds))
        model.shop_height = rounded(std::clamp(1.3 * model.solids[0].floor_height, 3.75, 5.0), 0.25);
    for (const Solid& solid : model.solids) {
        build_walls(model, solid);
        build_roof(model, solid);
    }
    add_relief(model);
    add_fittings(model);
    add_tower_signs(model);
    add_street_signs(model);
    add_shop_signs(model);
    if (model.dressing > 0) {
        dress_frontage(model);
        dress_facades(model);
    }
    add_wall_effects(model);
    if (model.room) build_room(model, *model.room);

    std::vector<PropShelf::Level> levels;
    std::size_t triangles = model.body.triangles();
    for (auto [shape, error] : {std::pair(&model.shell, kFineProxyError), std::pair(&model.block, kCoarseProxyError)}) {
        if (shape->empty() || shape->triangles() >= triangles) continue;
        triangles = shape->triangles();
        levels.push_back({std::move(*shape), error});
    }
    tile.add_mesh(std::move(model.body),
                  {.position = {.y = model.floor_y},
                   .kind = format::SurfaceKind::building,
                   .seed = std::uint8_t(model.setting.seed >> 40),
                   .streaming_distance = model.skyline_distance(),
                   .source = building.source,
                   .is_skyline = true},
                  std::move(levels), collider_of(model));
    ++tile.prefab.buildings;
    return model.room.transform([&](const Room& room) { return entrance_of(model, room); });
}

}  // namespace sprawl::city
