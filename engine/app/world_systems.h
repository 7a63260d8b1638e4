#pragma once

#include <sprawl/ai/life.h>
#include <sprawl/ai/signal_lamps.h>
#include <sprawl/cast/system.h>
#include <sprawl/collision/system.h>
#include <sprawl/entity/entities.h>
#include <sprawl/frame/systems.h>

namespace sprawl::app {

/// The engine's own systems for one world, wired together: physics and the scenery's collision, entities, traffic and
/// crowds, and the cast that shows them. Engine::start_systems() makes it.
/// Threads: follow() is safe from any job, and the rest is for the engine. Each system says how it may be used.
class WorldSystems {
public:
    /// Adds them to `systems`, whose world must be closed before this is destroyed.
    WorldSystems(frame::Systems& systems, world::World& world, world::Streamer& streamer, scene::Scene& scene,
                 cast::Models models, const ai::LifeSettings& population);

    /// Says where the player is: scenery is solid there, and the streets are busy. Call it in Stage::input.
    void follow(const ai::Focus& player);

    [[nodiscard]] const cast::Models& models() const { return models_; }
    [[nodiscard]] physics::Simulation& physics() const { return physics_; }
    [[nodiscard]] collision::System& collision() const { return collision_; }
    [[nodiscard]] entity::Entities& entities() const { return entities_; }
    [[nodiscard]] ai::Life& life() const { return life_; }
    [[nodiscard]] cast::System& cast() const { return cast_; }

    /// Of everything that they simulate. Between frames.
    [[nodiscard]] std::uint64_t hash() const;

private:
    friend class Engine;

    /// Places what the display's stages do not: loose props and the lamps of traffic lights.
    void show(effects::System& effects, std::span<const WorldPosition> eyes, float blend);
    /// Takes all that they have placed out of the scene.
    void clear();

    scene::Scene& scene_;
    cast::Models models_;
    physics::Simulation& physics_;
    collision::System& collision_;
    entity::Entities& entities_;
    cast::System& cast_;
    ai::Life& life_;
    ai::SignalLamps signal_lamps_;
};

}  // namespace sprawl::app
