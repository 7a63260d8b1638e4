#include <sprawl/city/detail/tile.h>

namespace sprawl::city {
namespace {

/// Rounded, since round numbers compress.
Metres3 metres(Point position, double y) {
    constexpr double kStep = 1.0 / 128;
    return {rounded(position.x, kStep), rounded(y, kStep), rounded(position.z, kStep)};
}

format::Light night_light(Rgb candela, double range, float radius) {
    return {.intensity = round(float3(candela.red, candela.green, candela.blue)),
            .range = float(std::round(range)),
            .radius = radius,
            .flags = format::kLightOnlyAtNight};
}

/// How far off a thing is 12 pixels across at 1080p and 60°, which leaves it time to arrive before it is 16.
float distance_for(float across) {
    constexpr float kMetresPerMetre = 78, kStep = 16, kLeast = 64;
    return std::max(std::ceil(across * kMetresPerMetre / kStep) * kStep, kLeast);
}

constexpr Rgb kPaints[] = {{0.42f, 0.05f, 0.035f}, {0.04f, 0.12f, 0.3f}, {0.04f, 0.17f, 0.09f}, {0.55f, 0.36f, 0.05f},
                           {0.55f, 0.53f, 0.48f},  {0.1f, 0.11f, 0.12f}, {0.07f, 0.24f, 0.26f}, {0.3f, 0.31f, 0.33f}};

}  // namespace

void Tile::add_mesh(Shape shape, prefab::MeshNode node, std::vector<PropShelf::Level> coarser,
                    prefab::Collider collider) {
    if (shape.empty()) return;
    node.mesh = {prefab::MeshRef::Owner::prefab, std::uint32_t(prefab.meshes.size())};
    node.position.x = shape.origin().x;
    node.position.z = shape.origin().z;
    prefab::Mesh& mesh = prefab.meshes.emplace_back();
    mesh.position_step = kPositionStep;
    mesh.collider = std::move(collider);
    mesh.levels.push_back({shape.take()});
    for (PropShelf::Level& level : coarser) mesh.levels.push_back({level.shape.take(), level.error});
    prefab.nodes.push_back(std::move(node));
}

void Tile::place(Prop prop, const Placement& placement) {
    constexpr float kScaleSteps = 4096;
    if (placement.facing != last_turn_.first) {
        const auto yaw = float(rounded(std::atan2(placement.facing.x, placement.facing.z), kTurn / 16384));
        last_turn_ = {placement.facing, Quat::from_axis_angle({0, 1, 0}, yaw)};
    }
    if (placement.tint != last_tint_.first) last_tint_ = {placement.tint, packed(placement.tint)};
    const Quat turn = placement.climb == 0
                          ? last_turn_.second
                          : last_turn_.second * Quat::from_axis_angle({-1, 0, 0}, float(std::atan(placement.climb)));
    const PropFacts& facts = props.facts(prop);
    const float needed = placement.is_skyline ? 0 : distance_for(length(facts.size * placement.scale));
    prefab.nodes.push_back({.mesh = {prefab::MeshRef::Owner::library, std::uint32_t(prop)},
                            .position = metres(placement.position, placement.y),
                            .rotation = turn,
                            .scale = round(placement.scale * kScaleSteps) / kScaleSteps,
                            .kind = facts.is_foliage ? format::SurfaceKind::foliage : format::SurfaceKind::prop,
                            .tint = last_tint_.second,
                            .seed = placement.seed,
                            .streaming_distance = std::max(placement.streaming_distance, needed),
                            .membership = {placement.realm},
                            .is_skyline = placement.is_skyline});
}

Pick Tile::pick(Family family, Random& random) const {
    const Prop prop = random.pick(props[family]);
    return {prop, props.facts(prop).takes_paint ? random.pick(kPaints) : Rgb{}};
}

void Tile::place(const Pick& pick, Placement placement) {
    placement.tint = pick.tint;
    place(pick.prop, placement);
}

void Tile::plant(Prop prop, Point position, double y, Random& random) {
    // There are millions, so each takes few bits: one roll sets both its turn and its size.
    constexpr std::pair<Point, float> kPoses[] = {
        {{0, 1}, 1}, {{0.96, 0.28}, 1.25f}, {{-0.8, 0.6}, 0.75f}, {{0.6, 0.8}, 1}};
    const auto& [facing, size] = random.pick(kPoses);
    place(prop, {position, rounded(y, 1.0 / 32), facing, float3(size)});
}

void Tile::add_ceiling_light(Point position, double y, Rgb candela, const CeilingLight& kind) {
    format::Light light = night_light(candela, kind.range, 0.3f);
    light.flags = 0;
    light.cos_inner = kind.cos_inner;
    light.cos_outer = kind.cos_outer;
    prefab.lights.push_back({metres(position, y), light, kind.streaming_distance, {kind.realm}});
}

void Tile::add_glow(Point position, double y, Rgb candela, double range, std::optional<Point> facing) {
    format::Light light = night_light(candela, range, 1.25f);
    if (facing) {
        const Point out = heading(rounded(angle_between({1, 0}, *facing), kTurn / 32));
        light.direction = normalize(stretch(out.x, -0.5, out.z));
        light.cos_inner = 0.6f;
        light.cos_outer = 0.05f;
    }
    prefab.lights.push_back({metres(position, y), light, kSignDistance});
}

void Tile::add_screen_light(Point position, double y, Point facing, Rgb candela, double size) {
    format::Light light = night_light(candela, 8 + 2.2 * size, float(std::ceil(size / 3)));
    light.direction = stretch(facing.x, 0, facing.z);
    light.cos_inner = 0.7f;
    light.cos_outer = 0;
    prefab.lights.push_back({metres(position, y), light, size > 15 ? kLampLightDistance : kSignDistance});
}

void Tile::add_floodlight(Point position, double y, Rgb candela, double range, float streaming_distance) {
    format::Light light = night_light(candela, range, 1.25f);
    light.direction = float3(0, 1, 0);
    light.cos_inner = 0.97f;
    light.cos_outer = 0.25f;
    prefab.lights.push_back({metres(position, y), light, streaming_distance});
}

void Tile::add_downlight(Point position, double y, Rgb candela, double range) {
    format::Light light = night_light(candela, range, 0.2f);
    light.cos_inner = 0.45f;
    light.cos_outer = 0.02f;
    prefab.lights.push_back({metres(position, y), light, kLampLightDistance});
}

void Tile::add_head_light(Point position, double y, Point facing) {
    constexpr float kHeadLightDistance = 256;
    format::Light light = night_light(Rgb{0.9f, 0.93f, 1} * 55, 12, 0.15f);
    light.direction = normalize(stretch(facing.x, -0.3, facing.z));
    light.cos_inner = 0.9f;
    light.cos_outer = 0.55f;
    prefab.lights.push_back({metres(position, y), light, kHeadLightDistance});
}

}  // namespace sprawl::city
