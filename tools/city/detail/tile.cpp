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

}  // namespace

void PropShelf::set(Prop prop, std::vector<Level> levels) {
    meshes.resize(std::max(meshes.size(), std::size_t(prop) + 1));
    prefab::Mesh& mesh = meshes[std::size_t(prop)];
    mesh.position_step = kPositionStep / 4;
    for (Level& level : levels) mesh.levels.push_back({level.shape.take(), level.error});
}

void Tile::add_mesh(Shape shape, prefab::MeshNode node) {
    if (shape.empty()) return;
    node.mesh = {prefab::MeshRef::Owner::prefab, std::uint32_t(prefab.meshes.size())};
    node.position.x = shape.origin().x;
    node.position.z = shape.origin().z;
    prefab::Mesh& mesh = prefab.meshes.emplace_back();
    mesh.position_step = kPositionStep;
    mesh.levels.push_back({shape.take()});
    prefab.nodes.push_back(std::move(node));
}

void Tile::place(Prop prop, const Placement& placement) {
    constexpr float kScaleSteps = 4096;
    const auto yaw = float(rounded(std::atan2(placement.facing.x, placement.facing.z), kTurn / 16384));
    prefab.nodes.push_back({.mesh = {prefab::MeshRef::Owner::library, std::uint32_t(prop)},
                            .position = metres(placement.position, placement.y),
                            .rotation = Quat::from_axis_angle({0, 1, 0}, yaw),
                            .scale = round(placement.scale * kScaleSteps) / kScaleSteps,
                            .kind = prop <= Prop::conifer ? format::SurfaceKind::foliage : format::SurfaceKind::prop,
                            .tint = packed(placement.tint),
                            .seed = placement.seed,
                            .streaming_distance = placement.streaming_distance});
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

void Tile::add_floodlight(Point position, double y, Rgb candela, double range) {
    format::Light light = night_light(candela, range, 1.25f);
    light.direction = float3(0, 1, 0);
    light.cos_inner = 0.97f;
    light.cos_outer = 0.25f;
    prefab.lights.push_back({metres(position, y), light, kLampLightDistance});
}

void Tile::add_downlight(Point position, double y, Rgb candela, double range) {
    format::Light light = night_light(candela, range, 0.2f);
    light.cos_inner = 0.45f;
    light.cos_outer = 0.02f;
    prefab.lights.push_back({metres(position, y), light, kLampLightDistance});
}

}  // namespace sprawl::city
