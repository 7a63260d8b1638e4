// KHR_lights_punctual.
#pragma once

#include <sprawl/import/gltf/document.h>
#include <sprawl/import/gltf/scene.h>
#include <sprawl/import/gltf/vectors.h>

namespace sprawl::import::gltf {

void add_light(const Json& source, const Transform& to_world, Scene& scene, Warnings& warnings);

/// For a scene that is a world by itself. A `world.toml` may yet scale or move such lights into range.
void drop_far_lights(Scene& scene, Warnings& warnings);

/// A world has one sun, so each of the scene's directional lights becomes a lamp that is far from all of it.
[[nodiscard]] std::vector<prefab::LightNode> distant_lamps(const Scene& scene);

}  // namespace sprawl::import::gltf
