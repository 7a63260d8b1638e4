#pragma once

#include <sprawl/effects/detail/pieces.h>
#include <sprawl/effects/detail/table.h>
#include <sprawl/jobs/builder.h>

namespace sprawl::effects::detail {

/// Every emitter. A step is plan(), the jobs that it adds, and publish().
class Particles {
public:
    Particles(const format::Manifest& manifest, scene::Scene& scene);
    ~Particles() { clear(); }

    /// Nothing if there are kMaxEmitters.
    [[nodiscard]] std::optional<EmitterId> add(const Emitter& emitter, Timing timing);
    [[nodiscard]] Source* find(EmitterId id);
    void remove(EmitterId id);
    /// Takes the mesh particles out of the scene, until the next step.
    void clear();

    /// Adds parallel jobs. `moment` outlives them.
    void plan(const Moment& moment, jobs::Builder& chain);
    /// Appends the sprites from the farthest emitter to the nearest, and changes the scene.
    void publish(const Moment& moment, Vector<scene::Sprite>& sprites, Counts& counts);

private:
    struct Row {
        EmitterId id{};
        Source source;
        double posed_at = kNever;
        PlacedPieces placed{};
    };
    /// One emitter's work in a step, and its part of `sprites_` or `poses_`.
    struct Task {
        Row* row;
        float distance;
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    void sort_out(const Moment& moment);
    void share_room(const Moment& moment);
    void run(const Moment& moment, std::span<Task> tasks);

    Pieces pieces_;
    Table<Row> table_{kMaxEmitters};
    Vector<Task> on_screen_{memory::pools::rendering};  ///< Nearest first.
    Vector<Task> off_screen_{memory::pools::rendering};
    Vector<scene::Sprite> sprites_{kMaxEmittedSprites, memory::pools::rendering};
    Vector<Pose> poses_{kMaxPieces, memory::pools::rendering};
};

}  // namespace sprawl::effects::detail
