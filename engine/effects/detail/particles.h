#pragma once

#include <sprawl/effects/detail/pieces.h>
#include <sprawl/effects/detail/table.h>
#include <sprawl/jobs/builder.h>

namespace sprawl::effects::detail {

/// Every emitter. A step is plan(), then plan_sprites() for each eye, the jobs that these add, and publish().
class Particles {
    struct Row;
    /// One emitter's work in a step, and its part of the sprites or poses.
    struct Task {
        Row* row;
        float distance;
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

public:
    /// The emitters' sprites as one eye sees them.
    class Sprites {
    public:
        Sprites() { tasks_.reserve(kMaxEmitters); }

        /// Appends them from the farthest emitter to the nearest.
        void publish(Vector<scene::Sprite>& sprites) const;

    private:
        friend Particles;

        Vector<Task> tasks_{memory::pools::rendering};  ///< Nearest first.
        Vector<scene::Sprite> sprites_{kMaxEmittedSprites, memory::pools::rendering};
    };

    Particles(const format::Manifest& manifest, scene::Scene& scene);
    ~Particles() { clear(); }

    /// Nothing if there are kMaxEmitters.
    [[nodiscard]] std::optional<EmitterId> add(const Emitter& emitter, Timing timing);
    [[nodiscard]] Source* find(EmitterId id);
    void remove(EmitterId id);
    /// Takes the mesh particles out of the scene, until the next step.
    void clear();

    /// Both add parallel jobs, which `moment` outlives. The first is for the mesh particles, and has every view.
    void plan(const Moment& moment, jobs::Builder& chain);
    void plan_sprites(const Moment& moment, Sprites& sprites, jobs::Builder& chain);
    /// Changes the scene. `sprites` are those to count.
    void publish(const Moment& moment, const Sprites& sprites, Counts& counts);

private:
    struct Row {
        EmitterId id{};
        Source source;
        double posed_at = kNever;
        PlacedPieces placed{};
    };

    /// Lists the emitters of meshes or those of sprites, nearest first, and shares out the room for their particles.
    void sort_out(const Moment& moment, bool of_meshes, Vector<Task>& on_screen);

    Pieces pieces_;
    Table<Row> table_{kMaxEmitters};
    Vector<Task> on_screen_{memory::pools::rendering};  ///< Of meshes, as is the next.
    Vector<Task> off_screen_{memory::pools::rendering};
    Vector<Pose> poses_{kMaxPieces, memory::pools::rendering};
};

}  // namespace sprawl::effects::detail
