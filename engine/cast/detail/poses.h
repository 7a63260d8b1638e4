#pragma once

#include <sprawl/cast/detail/figures.h>
#include <sprawl/cast/detail/repertoire.h>

namespace sprawl::cast::detail {

/// What follows from Person::look.
struct Look {
    std::uint32_t body = 0;
    std::uint32_t idle = 0;  ///< Which of its rig's ways of standing.
    std::uint32_t tint = 0;
    float scale = 1;
};

/// One pose in the scene, and how it goes on.
struct Performer {
    std::optional<scene::GeometryId> pose;
    std::uint32_t body = 0;
    std::uint8_t level = 0;
    float umbrella = 0;  ///< How far it is open.
    animation::Inputs inputs;
    animation::Playback playback;
};

/// What those who share a pose are doing.
enum class Routine : std::uint8_t { standing, walking, running, driving };

/// Computes the poses of a frame: those of single people, and those that many share.
///
/// In each frame: begin(), want() clips, load_clips(), collect_clips(), perform() and share(), drop_unused(), and
/// then add_jobs(). Threads: one job at a time, apart from the jobs that it adds.
class Poses {
public:
    Poses(const Models& models, const Figures& figures, scene::Scene& scene);
    Poses(const Poses&) = delete;
    ~Poses() { clear(); }

    [[nodiscard]] bool has_bodies() const { return !cast_.bodies.empty(); }
    [[nodiscard]] Look look_of(std::uint32_t seed) const;
    [[nodiscard]] bool can_drive(const Look& look) const {
        return repertoire_of(look.body).clips_for(format::Role::drive).count > 0;
    }
    /// How many may be given to perform() in a frame.
    [[nodiscard]] std::size_t most_performers() const { return most_performers_; }

    void begin(float seconds, bool is_raining);
    /// Of the clips that it needs, the one that is not always loaded. Any jobs may ask at once.
    [[nodiscard]] std::uint32_t idle_clip_of(const Look& look) const {
        return repertoire_of(look.body).clips_for(format::Role::idle).first + look.idle;
    }
    void want(std::uint32_t clip) { clips_.want(clip); }
    /// Done once what is wanted has loaded.
    [[nodiscard]] jobs::Counter load_clips();
    void collect_clips() { clips_.collect(); }

    [[nodiscard]] animation::Inputs inputs_for(const Look& look, std::uint8_t signal, float signal_seconds,
                                               float speed) const;
    /// As if it had always had these inputs. It keeps its pose in the scene.
    void restart(Performer& performer, const animation::Inputs& inputs, float phase) const;
    /// Queues it to go on by this frame's time. It must stay where it is until the jobs are done. False if the scene is
    /// full.
    [[nodiscard]] bool perform(Performer& performer, std::uint8_t level);
    void release(Performer& performer);
    /// Null if there is no room. The pose moves only in frames in which someone visible shares it.
    [[nodiscard]] const Performer* share(const Look& look, std::uint8_t level, Routine routine, bool is_visible);
    void drop_unused();

    /// They write straight into the scene's queue, so a character is ready for skinning when its own job ends.
    void add_jobs(jobs::Builder& chain);

    /// Instances that show a shared pose must be removed too.
    void clear();
    [[nodiscard]] std::uint32_t shared_count() const { return shared_count_; }

private:
    struct SharedPose : Performer {
        std::uint64_t key = 0;
        std::uint64_t used_in = 0;
        std::uint64_t moved_in = 0;
    };
    struct Task {
        Performer* performer;
        std::uint32_t first_matrix;
    };

    [[nodiscard]] const Repertoire& repertoire_of(std::uint32_t body) const {
        return repertoires_[cast_.bodies[body].rig];
    }
    [[nodiscard]] bool holds_umbrella(const Performer& performer) const;
    void compute(Performer& performer, std::span<float4x4> matrices) const;

    const format::Cast& cast_;
    const Figures& figures_;
    scene::Scene& scene_;
    animation::ClipCache clips_;
    Vector<Repertoire> repertoires_{memory::pools::animation};
    std::size_t most_performers_ = 0;

    Vector<SharedPose> shared_{memory::pools::animation};
    Vector<SharedPose*> free_shared_{memory::pools::animation};
    HashMap<std::uint64_t, SharedPose*> shared_by_key_{memory::pools::animation};
    Vector<Task> tasks_{memory::pools::animation};

    std::uint64_t frame_ = 0;
    double clock_ = 0;
    float seconds_ = 0;
    bool is_raining_ = false;
    std::uint32_t shared_count_ = 0;
};

}  // namespace sprawl::cast::detail
