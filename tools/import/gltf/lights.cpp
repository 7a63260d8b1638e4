#include <sprawl/import/gltf/lights.h>

namespace sprawl::import::gltf {

void add_light(const Json& source, const Transform& to_world, Scene& scene, Warnings& warnings) {
    format::Light light;
    light.intensity = saturate(read_vector<3>(source["color"], 1)) * std::max(0.0f, read_float(source["intensity"], 1));
    if (max_lane(light.intensity) == 0) return;

    const std::string_view type = source["type"].text();
    const float3 forward = normalize(-float3(to_world.axes[2]));
    if (type == "directional") {
        warnings.add("directional lights shine beside the world's sun, and not inside a world.toml", source.path());
        if (is_finite(forward)) scene.directional_lights.push_back({light.intensity, forward});
        return;
    }
    if (type != "point" && type != "spot") source["type"].refuse("must be point, spot or directional");

    // Without a range it would light the whole world. End it where it is no brighter than moonlight.
    constexpr float kFaintestLux = 0.1f;
    constexpr float kLongestGuess = 500;
    light.range = read_float(source["range"], 0);
    if (light.range <= 0) light.range = std::min(std::sqrt(max_lane(light.intensity) / kFaintestLux), kLongestGuess);

    if (type == "spot" && is_finite(forward)) {
        constexpr float kSharpestEdge = 1e-3f;
        light.direction = forward;
        light.cos_outer = std::cos(read_float(source["spot"]["outerConeAngle"], kPi / 4));
        light.cos_inner =
            std::max(std::cos(read_float(source["spot"]["innerConeAngle"], 0)), light.cos_outer + kSharpestEdge);
    }
    scene.lights.push_back({.position = metres_of(to_world.origin), .light = light});
}

void drop_far_lights(Scene& scene, Warnings& warnings) {
    const std::vector<prefab::LightNode> lights = std::exchange(scene.lights, {});
    const std::vector<std::size_t> nodes = std::exchange(scene.light_nodes, {});
    for (const auto& [light, node] : std::views::zip(lights, nodes)) {
        if (to_world_position(light.position)) {
            scene.lights.push_back(light);
            scene.light_nodes.push_back(node);
        } else {
            warnings.add("lights beyond the world's limit of ±16,384 m are left out",
                         "nodes[" + std::to_string(node) + "]");
        }
    }
}

std::vector<prefab::LightNode> distant_lamps(const Scene& scene) {
    constexpr float kRadiiAway = 10, kNearest = 10, kReachInDistances = 4, kInsideTheWorld = 16'000;
    if (scene.directional_lights.empty() || scene.nodes.empty()) return {};
    Aabb bounds;
    for (const Aabb& box : node_boxes(scene)) bounds.grow(box);
    const float radius = length(bounds.size()) / 2;
    const float distance =
        std::max(kNearest, std::min(kRadiiAway * radius, kInsideTheWorld - max_lane(abs(bounds.centre()))));
    const float half_angle = std::atan(2 * radius / distance);

    std::vector<prefab::LightNode> lamps;
    for (const auto& [lux, direction] : scene.directional_lights) {
        lamps.push_back({.position = metres_of(double3(bounds.centre() - direction * distance)),
                         .light = {.intensity = lux * distance * distance,
                                   .range = kReachInDistances * distance,
                                   .direction = direction,
                                   .cos_inner = std::min(std::cos(half_angle), 0.98f),
                                   .cos_outer = std::min(std::cos(half_angle), 0.98f) - 0.01f}});
    }
    return lamps;
}

}  // namespace sprawl::import::gltf
