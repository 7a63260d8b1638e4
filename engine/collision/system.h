#pragma once

#include <sprawl/collision/prop_change.h>
#include <sprawl/effects/system.h>
#include <sprawl/physics/simulation.h>

namespace sprawl::collision {

/// Scenery has the tag 0, and props have tags from this one up. Games keep theirs below it.
constexpr std::uint64_t kFirstPropTag = 0xffffffff00000000;
/// What the `instance` layer shows for a prop that has come loose.
constexpr std::uint32_t kLoosePropStableId = 0xfffffd;
/// Scenery is solid this far round each observer, and round its next seconds of travel.
constexpr float kSolidMetres = 256;

struct Counts {
    std::uint32_t tiles = 0;
    std::uint32_t standing_props = 0;  ///< That have bodies, as the next have.
    std::uint32_t loose_props = 0;
    std::uint32_t props_knocked = 0;  ///< So far, as is the next.
    std::uint32_t props_broken = 0;
    /// So far: steps in which the first observer's ground was missing, apart from those straight after a teleport.
    std::uint32_t held_frames = 0;
};

/// Keeps a world's scenery solid round some observers, and lets its props be knocked over and broken.
///
///     auto& physics = systems.add<physics::Simulation>();
///     auto& collision = systems.add<collision::System>(world, streamer, physics);
///     collision.set_observers(std::array{world::Observer{player, velocity}});  // Before each step.
///     collision.show(scene, effects, pace.blend);                              // Before the effects' update.
///
/// In real time nothing waits: a body is held until its ground is there. In lock-step the step waits for it.
/// Threads: set_observers() and has_ground() are safe from any job. The rest run one at a time, and not while this
/// system's stages do: `physics` and `after_physics`. Ownership: what it is made from, and the scene, outlive it.
class System final : public frame::WorldSystem, public frame::ThreadSafe {
public:
    System(world::World& world, world::Streamer& streamer, physics::Simulation& simulation);
    ~System() override;

    /// The first is the player, whom the origin follows. They stay as they are set. A jump is taken for a teleport.
    void set_observers(std::span<const world::Observer> observers);
    /// Whether a body here would be simulated, and not held.
    [[nodiscard]] bool has_ground(WorldPosition position) const;

    void run(frame::Stage stage, const frame::Time& time, jobs::Builder& chain) override;
    /// Hides changed props in the streamer, places the loose ones, and starts the effects of hits. Once in each
    /// displayed frame, while nothing else uses the streamer, the scene or the effects.
    void show(scene::Scene& scene, effects::System& effects, float blend);
    /// Takes what it has placed out of the scene, until the next show(): call it before Streamer::clear().
    void clear();

    /// In a fixed order.
    [[nodiscard]] Vector<PropChange> changes(memory::Source& source) const;
    /// Replaces all changes. Fails with `bad_input` if one is impossible, and then changes nothing.
    [[nodiscard]] Result<> restore(std::span<const PropChange> changes);

    [[nodiscard]] Counts counts() const;
    [[nodiscard]] std::uint64_t hash() const;

private:
    struct State;
    Unique<State> state_;
};

}  // namespace sprawl::collision
