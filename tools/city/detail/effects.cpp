#include <sprawl/city/detail/effects.h>
#include <sprawl/format/effect_names.h>

#include <utility>

namespace sprawl::city {
namespace {

using format::DecalMaterial;
using format::Effect;
using Numbers = std::vector<double>;

constexpr std::uint32_t kParticlesType = 0, kDecalType = 1;
constexpr float kDecalDistance = 96;
constexpr float kPieceDistance = 48;
constexpr float kStreetEmitterDistance = 192;
constexpr float kRoofEmitterDistance = 384;

/// Multiplies every chance: 1 among towers, less in quieter streets and 0 outside the town.
double busyness(const Site& site, Point place) {
    if (site.greenery() == 0 || !site.density.is_urban(place)) return 0;
    return std::lerp(0.25, 1.0, ramp(0.1, 0.5, site.density.bustle(place)));
}

/// A place and a turn about Y, rounded so that they compress.
struct Spot {
    Point position;
    double y = 0;
    Point facing{0, 1};

    [[nodiscard]] Metres3 metres() const {
        return {rounded(position.x, 1.0 / 32), rounded(y, 1.0 / 32), rounded(position.z, 1.0 / 32)};
    }
    [[nodiscard]] Quat turn() const {
        return Quat::from_axis_angle({0, 1, 0}, float(rounded(std::atan2(facing.x, facing.z), kTurn / 1024)));
    }
};

void add_decal(Tile& tile, DecalMaterial material, const Spot& spot, float3 half_size, Quat tilt = {}) {
    tile.prefab.data_nodes.push_back(
        {.type = kDecalType,
         .position = spot.metres(),
         .rotation = spot.turn() * tilt,
         .half_size = ceil(half_size * 16.0f) / 16.0f,
         .properties = {{"material", std::string{format::kDecalMaterialNames[std::to_underlying(material)]}}},
         .streaming_distance = kDecalDistance});
}

void add_to_ground(Tile& tile, DecalMaterial material, const Spot& spot, double width, double length) {
    const bool is_level = tile.site.terrain.is_level(around(spot.position, length / 2));
    add_decal(tile, material, spot, stretch(width / 2, is_level ? 0.0625 : 0.125 * length, length / 2));
}

void add_to_wall(const Model& model, DecalMaterial material, const Wall& wall, double share, double y, double width,
                 double height) {
    add_decal(model.tile, material, {wall.at(share), model.floor_y + y, wall.facing()},
              stretch(width / 2, 0.125, height / 2), Quat::from_axis_angle({1, 0, 0}, radians(90.0f)));
}

void add_emitter(Tile& tile, Effect effect, const Spot& spot, float3 half_size, float distance,
                 prefab::Properties properties) {
    properties["effect"] = std::string{format::kEffectNames[std::to_underlying(effect)]};
    tile.prefab.data_nodes.push_back({.type = kParticlesType,
                                      .position = spot.metres(),
                                      .rotation = spot.turn(),
                                      .half_size = half_size,
                                      .properties = std::move(properties),
                                      .streaming_distance = distance});
}

/// Showers that fall to the ground, and scorch it.
void add_sparks(Tile& tile, const GroundPlan& plan, Spot spot) {
    const double ground = tile.site.terrain.height(spot.position) + plan.use_at(spot.position).level();
    const double fall = std::floor((spot.y - ground) * 2) / 2;
    if (fall < 2) return;
    spot.y = ground + fall;
    add_emitter(tile, Effect::sparks, spot, float3(0.0625f), kStreetEmitterDistance,
                {{"rate", Numbers{36}},
                 {"burst", Numbers{28}},
                 {"lifetime", Numbers{2.2}},
                 {"velocity", Numbers{0, 0.5, 0}},
                 {"fall", Numbers{fall}}});
    add_to_ground(tile, DecalMaterial::scorch, {spot.position, ground}, 1.5, 1.5);
}

void follow_props(Tile& tile, const GroundPlan& plan) {
    for (const prefab::MeshNode& node : tile.prefab.nodes) {
        const auto prop = Prop(node.mesh.index);
        const bool is_tree = prop < Prop::poplar;
        if (node.mesh.owner != prefab::MeshRef::Owner::library ||
            !(is_tree || prop == Prop::manhole || prop == Prop::vent || prop == Prop::neon_frame)) {
            continue;
        }
        const Point place{node.position.x, node.position.z};
        const double y = node.position.y, roll = Random(mix(seed_of(place), seed_of("effects"))).unit();
        const double busy = busyness(tile.site, place);
        if (prop == Prop::manhole && roll < 0.3 * busy) {
            add_emitter(tile, Effect::steam, {place, y + 0.125}, {0.25f, 0.0625f, 0.25f}, kStreetEmitterDistance,
                        {{"rate", Numbers{8}}, {"lifetime", Numbers{4}}, {"velocity", Numbers{0, 0.8, 0}}});
        } else if (prop == Prop::vent && roll < 0.2 * busy) {
            add_emitter(tile, Effect::steam, {place, y + node.scale.y}, float3(0.125f), kRoofEmitterDistance,
                        {{"rate", Numbers{3}},
                         {"lifetime", Numbers{6}},
                         {"velocity", Numbers{0, 2, 0}},
                         {"particle_scale", Numbers{2}}});
        } else if (prop == Prop::neon_frame && roll < 0.025 * busy) {
            add_sparks(tile, plan, {place, y});
        } else if (is_tree && roll < 0.12 * busy) {
            add_emitter(tile, Effect::leaves, {place, y + 4}, {1.5f, 0.25f, 1.5f}, kPieceDistance,
                        {{"rate", Numbers{1}},
                         {"lifetime", Numbers{9}},
                         {"velocity", Numbers{0.5, 0, 0.25}},
                         {"fall", Numbers{4}}});
        }
    }
}

void mark_road(Tile& tile, const Street& street, const Section& cut, Random& random) {
    const LaneLayout& lanes = street.lanes;
    const double lane = lanes.edge(random.whole(0, lanes.lanes - 1)) + lanes.lane_width / 2;
    const auto spot = [&](double offset) {
        return Spot{cut.at(lane + offset), tile.site.terrain.height(cut.at(lane + offset)), cut.forward()};
    };
    const double roll = random.unit(), size = random.whole(2, 4) / 4.0;
    if (roll < 0.34) return add_to_ground(tile, DecalMaterial::cracks, spot(0), 4 * size, 7 * size);
    if (roll < 0.62) return add_to_ground(tile, DecalMaterial::oil, spot(0), 2 * size, 3 * size);
    if (roll < 0.84) return add_to_ground(tile, DecalMaterial::patch, spot(0), 2 * size, 4 * size);
    if (roll < 0.92) return add_to_ground(tile, DecalMaterial::puddle, spot(0), 3 * size, 4 * size);
    for (const double side : {-0.75, 0.75}) add_to_ground(tile, DecalMaterial::skid, spot(side), 0.25, 10 * size);
}

/// Along a pavement, so that it is blown into no wall.
void add_litter(Tile& tile, const GroundPlan& plan, const Street& street, const Section& cut, double side) {
    const Point place = cut.at(side * (street.half_width + street.pavement / 3));
    const std::optional<double> y = plan.footing(place, 1);
    if (!y || !tile.site.terrain.is_level(around(place, 8))) return;
    add_emitter(tile, Effect::litter, {place, *y + 0.0625, cut.forward()}, {0.5f, 0.0625f, 3}, kPieceDistance,
                {{"rate", Numbers{0.5}}, {"lifetime", Numbers{9}}, {"velocity", Numbers{0, 0, 1}}});
}

void follow_street(Tile& tile, const GroundPlan& plan, const Street& street) {
    constexpr double kSpacing = 12, kUnderDeck = 1.25;
    const bool is_railway = street.road->road_class == RoadClass::railway;
    if (street.is_deck() ? !is_railway || street.is_sunken() : !street.has_cars()) return;
    for (double station = kSpacing / 2; station < street.path.length(); station += kSpacing) {
        const Section cut = street.path.at(station);
        if (!contains(tile.bounds, cut.position)) continue;
        const double busy = busyness(tile.site, cut.position);
        Random random(mix(seed_of(cut.position), seed_of("effects")));
        const double side = random.chance(0.5) ? 1 : -1;
        if (is_railway) {
            if (!random.chance(0.12 * busy)) continue;
            add_sparks(tile, plan,
                       {cut.at(side * street.half_width / 2), deck_y(tile.site.terrain, street, station) - kUnderDeck});
            continue;
        }
        for (int lane = 0; lane < street.lanes.lanes; lane += 2) {
            if (random.chance(0.8 * busy)) mark_road(tile, street, cut, random);
        }
        if (street.pavement > 0 && random.chance(0.15 * busy)) add_litter(tile, plan, street, cut, side);
    }
}

}  // namespace

std::vector<std::string> effect_node_types() { return {"particles", "decal"}; }

void add_wall_effects(const Model& model) {
    constexpr double kLeastWidth = 6;
    const double busy = busyness(model.tile.site, model.setting.position);
    if (busy == 0) return;
    Random random(mix(model.setting.seed, seed_of("effects")));
    for (const Wall& wall : model.walls) {
        const bool is_on_ground = !wall.blank && wall.solid->bottom == 0 && wall.bottom <= model.shop_height;
        if (!is_on_ground || wall.width() < kLeastWidth || !random.chance(0.6 * busy)) continue;
        const double share = random.range(2.5, wall.width() - 2.5) / wall.width();
        if (wall.shop_bays > 1) {
            const double pier = double(random.whole(1, wall.shop_bays - 1)) / wall.shop_bays;
            add_to_wall(model, DecalMaterial::poster, wall, pier, 1.5, 0.5, 0.75);
        }
        // A plain ground floor has room for more than the strip under the windows.
        const bool is_plain = wall.shop_bays == 0 && (wall.bottom > 0 || wall.bays == 0);
        if (is_plain && random.chance(0.5)) {
            add_to_wall(model, DecalMaterial::poster, wall, share, 1.6, 0.875 * random.whole(1, 4), 1.25);
        } else if (is_plain || wall.faces_street) {
            add_to_wall(model, DecalMaterial::graffiti, wall, share, is_plain ? 1.25 : 0.5, is_plain ? 4.5 : 2.5,
                        is_plain ? 1.75 : 0.875);
        }
    }
}

void add_street_effects(Tile& tile, const GroundPlan& plan) {
    follow_props(tile, plan);
    for (const Street* street : tile.site.streets.near(tile.bounds)) follow_street(tile, plan, *street);
}

}  // namespace sprawl::city
