#include <sprawl/import/gltf/car.h>
#include <sprawl/import/gltf/hierarchy.h>
#include <sprawl/import/gltf/surface.h>

namespace sprawl::import::gltf {
namespace {

using format::Lamp;
using prefab::Surface;

// A model of any other length is taken not to be in metres.
constexpr float kShortestCar = 3;
constexpr float kLongestCar = 20;
constexpr float kUsualLength = 4.3f;
constexpr float kKilogramsInACubicMetre = 135;
constexpr float kLampLift = 0.004f;

struct Parts {
    Surface body;
    Surface wheels;
    Surface head_lamps;
    Surface tail_lamps;
    Surface indicators;
};

Aabb box_of(const Surface& surface) {
    Aabb box;
    for (const std::uint32_t index : surface.indices) box.grow(surface.vertices[index].position);
    return box;
}

/// The triangles whose middles pass.
Surface part_of(const Surface& surface, const std::function<bool(float3)>& passes) {
    Surface part{.vertices = surface.vertices};
    for (std::size_t triangle = 0; const auto corners : surface.indices | std::views::chunk(3)) {
        const auto place = [&](int corner) { return surface.vertices[corners[corner]].position; };
        const std::uint32_t material = surface.materials[triangle++];
        if (!passes((place(0) + place(1) + place(2)) / 3.0f)) continue;
        part.indices.append_range(corners);
        part.materials.push_back(material);
    }
    return part;
}

void move(Surface& surface, float3 offset, float scale = 1) {
    for (prefab::Vertex& vertex : surface.vertices) vertex.position = (vertex.position + offset) * scale;
}

Parts read_parts(Document& document, prefab::Library& library) {
    const Hierarchy hierarchy = read_hierarchy(document);
    Materials materials{document, library};
    Parts parts;
    for (const std::size_t index : hierarchy.shown) {
        const Json node = document.root()["nodes"].at(index);
        if (!node["mesh"]) continue;
        const Json mesh = document.element("meshes", node["mesh"]);
        reserve_surface(document, mesh);
        Surface surface = read_surface(document, materials, mesh, {.shear = hierarchy.to_world[index].linear()});
        move(surface, float3(hierarchy.to_world[index].origin));

        const std::string name = letters_of(node["name"].text());
        const auto has = [&](auto... words) { return (name.contains(words) || ...); };
        (has("wheel", "tyre", "tire") && !has("steer", "spare") ? parts.wheels : parts.body).append(surface);
        if (has("headl")) parts.head_lamps.append(surface);
        if (has("taill", "brakel")) parts.tail_lamps.append(surface);
        if (has("indicator", "turnsignal")) parts.indicators.append(surface);
    }
    return parts;
}

/// Gives each quarter of the wheels to its own hub.
void fit_wheels(const Surface& wheels, prefab::Car& car) {
    const float3 middle = box_of(wheels).centre();
    for (std::size_t index = 0; index < 4; ++index) {
        Surface wheel = part_of(wheels, [&](float3 point) {
            return (point.x >= middle.x) == (index % 2 == 0) && (point.z >= middle.z) == (index < 2);
        });
        const Aabb box = box_of(wheel);
        car.shape.hubs[index] = box.centre();
        car.shape.wheel_radius = max(car.shape.wheel_radius, box.size().y / 2);
        car.shape.wheel_width = max(car.shape.wheel_width, box.size().x);
        move(wheel, -box.centre());
        if (!box.is_empty()) car.wheels[index].levels.push_back({std::move(wheel)});
    }
}

/// For a car whose wheels do not turn. Physics still needs some.
void guess_wheels(const Aabb& box, prefab::Car& car) {
    const float3 size = box.size();
    car.wheels = {};
    car.shape.wheel_radius = 0.075f * size.z;
    car.shape.wheel_width = 0.12f * size.x;
    for (std::size_t index = 0; index < 4; ++index)
        car.shape.hubs[index] = {(index % 2 == 0 ? 0.42f : -0.42f) * size.x, car.shape.wheel_radius,
                                 (index < 2 ? 0.3f : -0.3f) * size.z};
    car.shape.body.low.y = min(0.6f * car.shape.wheel_radius, 0.5f * box.high.y);
}

/// A glowing copy, just outside the lamp itself.
void add_glow(Surface lamp, float3 light, float lift, bool is_always_on, prefab::Mesh& mesh, prefab::Library& library) {
    if (lamp.indices.empty()) return;
    for (prefab::Vertex& vertex : lamp.vertices) vertex = {vertex.position + vertex.normal * lift, vertex.normal};
    std::ranges::fill(lamp.materials, std::uint32_t(library.materials.size()));
    library.materials.push_back({.base_colour = float4(0.7f * light / max_lane(light), 1.0f),
                                 .emissive = light,
                                 .roughness = 0.4f,
                                 .flags = is_always_on ? 0 : format::kMaterialGlowsAtNight});
    if (mesh.levels.empty()) mesh.levels.emplace_back();
    mesh.levels[0].surface.append(lamp);
}

}  // namespace

prefab::Car read_car(Document& document, prefab::Library& library) {
    Parts parts = read_parts(document, library);
    Aabb box = box_of(parts.body);
    if (!(min_lane(box.size()) > 1e-3f * max_lane(box.size()) && max_lane(box.size()) < 1e6f))
        document.root().refuse("its scene has no solid body to make a car of");
    box.grow(box_of(parts.wheels));
    if (box.size().z < 0.8f * max(box.size().x, 0.5f * box.size().y))
        document.root().refuse("a car must face along +Z, but it is not long that way");
    const float length = box.size().z,
                scale = length >= kShortestCar && length <= kLongestCar ? 1 : kUsualLength / length;
    if (scale != 1) document.warnings().add("it is not a car's size, and is scaled to a length of 4.3 m");
    const float3 offset = -float3(box.centre().x, box.low.y, box.centre().z);
    for (Surface* surface : {&parts.body, &parts.wheels, &parts.head_lamps, &parts.tail_lamps, &parts.indicators})
        move(*surface, offset, scale);

    Surface whole = parts.body;
    whole.append(parts.wheels);
    prefab::Car car{.shape = {.body = box_of(parts.body)}};
    fit_wheels(parts.wheels, car);
    if (car.shape.wheel_width < 0.01f ||
        std::ranges::any_of(car.wheels, [](const prefab::Mesh& wheel) { return wheel.levels.empty(); })) {
        document.warnings().add("it has no four wheels in nodes named so, and none will turn");
        guess_wheels(box_of(whole), car);
        parts.body = whole;
    }
    const float3 size = car.shape.body.size();
    car.shape.kilograms = clamp(kKilogramsInACubicMetre * size.x * size.y * size.z, 500.0f, 20000.0f);
    const Aabb head_lamp = box_of(part_of(parts.head_lamps, [](float3 point) { return point.x >= 0; }));
    car.head_lamp = head_lamp.is_empty() ? float3(0.33f * size.x, 2 * car.shape.wheel_radius, car.shape.body.high.z)
                                         : head_lamp.centre();
    car.body.levels.push_back({std::move(parts.body)});
    car.whole.levels.push_back({std::move(whole)});

    const auto mesh_of = [&](Lamp lamp) -> prefab::Mesh& { return car.lamps[std::to_underlying(lamp)]; };
    add_glow(parts.head_lamps, {8, 8.4f, 9}, kLampLift, false, mesh_of(Lamp::driving), library);
    add_glow(parts.tail_lamps, {4, 0.04f, 0.04f}, kLampLift, false, mesh_of(Lamp::driving), library);
    add_glow(parts.tail_lamps, {12, 0.1f, 0.07f}, 2 * kLampLift, true, mesh_of(Lamp::brake), library);
    for (const Lamp side : {Lamp::left_indicator, Lamp::right_indicator}) {
        add_glow(part_of(parts.indicators,
                         [side](float3 point) { return (point.x >= 0) == (side == Lamp::left_indicator); }),
                 {11, 3, 0.07f}, kLampLift, true, mesh_of(side), library);
    }
    return car;
}

}  // namespace sprawl::import::gltf
