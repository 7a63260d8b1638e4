#pragma once

#include <sprawl/effects/debug_draw.h>
#include <sprawl/effects/decal.h>
#include <sprawl/effects/emitter.h>
#include <sprawl/effects/step.h>
#include <sprawl/jobs/builder.h>
#include <sprawl/scene/scene.h>
#include <sprawl/world/streamer.h>

namespace sprawl::effects {

/// Particles, decals and debug drawing: those of the world's nodes, of the weather and of a game's calls.
///
///     const EmitterId exhaust = SPRAWL_TRY(effects.add_emitter({.effect = format::Effect::smoke, .position = pipe}));
///     effects.move_emitter(exhaust, pipe);  // In each frame.
///
/// Threads: one job at a time, and not while an update, the streamer or another user of the scene runs; but any job
/// may use debug() at any time. Ownership: the manifest, the streamer and the scene outlive it.
/// Failure: `bad_input` for what is not is_valid(), and `full` when a table is full.
class System {
public:
    System(const format::Manifest& manifest, world::Streamer& streamer, scene::Scene& scene);
    ~System();

    /// It starts with the next step.
    [[nodiscard]] Result<EmitterId> add_emitter(const Emitter& emitter);
    /// Particles that have been born stay behind.
    void move_emitter(EmitterId id, WorldPosition position);
    /// It is removed once its last particle has died.
    void stop_emitter(EmitterId id);
    /// Lets out `emitter.burst` particles, once.
    [[nodiscard]] Result<> add_burst(const Emitter& emitter);

    /// It lies over all earlier ones. If the table is full, the oldest decal with a lifetime makes room.
    [[nodiscard]] Result<DecalId> add_decal(const Decal& decal);
    void move_decal(DecalId id, WorldPosition position, Quat rotation);
    void remove_decal(DecalId id);

    [[nodiscard]] DebugDraw& debug();

    /// After the streamer's update, and before the scene is captured. It copies the step, and the last update
    /// must be done.
    void update(jobs::Builder& chain, const Step& step);
    /// Once after each update. The renderer reads `effects` while the next update runs.
    void capture(scene::Effects& effects);
    /// Takes all that it has placed out of the scene.
    void clear();

    [[nodiscard]] Counts counts() const;

private:
    struct State;
    Unique<State> state_;
};

}  // namespace sprawl::effects
