#pragma once

#include <sprawl/memory/containers.h>
#include <sprawl/scene/camera.h>
#include <sprawl/scene/environment.h>

namespace sprawl::effects {

constexpr std::size_t kMaxViews = 4;

struct View {
    scene::Camera camera;
    float aspect_ratio = 1;
};

/// A view that has rain, sprites and decals of its own, wherever it is.
struct Sensor {
    View view;
    float3 velocity{};
};

struct Step {
    StaticVector<View, kMaxViews> views;  ///< At least one, and the main one first.
    StaticVector<Sensor, scene::kMaxSensors> sensors{};
    scene::Environment environment;
    float3 velocity{};           ///< Of the main camera.
    bool is_cut = false;         ///< Nothing of earlier steps may show.
    float density = 1;           ///< The share of particles that the quality asks for.
    bool wants_sectors = false;  ///< For the debug view.
};

/// Of the last step. Sprites and decals are those of its `views`.
struct Counts {
    std::uint32_t emitters_on_screen = 0;
    std::uint32_t emitters_off_screen = 0;
    std::uint32_t sprites = 0;       ///< With the rain.
    std::uint32_t moved_pieces = 0;  ///< Mesh particles.
    std::uint32_t decals = 0;        ///< On screen.
};

}  // namespace sprawl::effects
