#pragma once

#include <sprawl/jobs/builder.h>
#include <sprawl/scene/scene.h>
#include <sprawl/world/streamer.h>

namespace sprawl::effects {

struct View {
    scene::Camera camera;
    float aspect_ratio = 1;
};

struct Step {
    StaticVector<View, 4> views;  ///< The main one first.
    scene::Environment environment;
    float3 velocity{};    ///< Of the main camera.
    bool is_cut = false;  ///< Nothing of earlier steps may show.
    float density = 1;    ///< The share of particles that the quality asks for.
    bool wants_sectors = false;  ///< For the debug view.
};

/// Particles, decals and debug drawing.
class System {
public:
    System(const format::Manifest&, world::Streamer&, scene::Scene&) {}

    /// After the streamer's update, and before the scene is captured. It copies the step.
    void update(jobs::Builder&, const Step&) {}
    /// The renderer reads `effects` while the next update runs.
    void capture(scene::Effects&) {}
    /// Takes all that it has placed out of the scene.
    void clear() {}
};

}  // namespace sprawl::effects
