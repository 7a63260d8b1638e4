#pragma once

#include <sprawl/effects/detail/recipes.h>
#include <sprawl/effects/emitter.h>
#include <sprawl/math/bounds.h>

#include <limits>
#include <span>

namespace sprawl::effects::detail {

constexpr double kNever = std::numeric_limits<double>::infinity();

enum class Timing : std::uint8_t {
    always,    ///< It has run for ever, and fades in when it arrives.
    from_now,  ///< It starts with the next step, and may be moved.
    once,      ///< One burst, in the next step.
};

/// A mesh particle in one step.
struct Pose {
    std::int64_t number = 0;  ///< Rises with each particle of its emitter.
    WorldPosition position;
    Quat rotation;
    float scale = 0;
    std::uint32_t tint = 0;
};

/// A running emitter. It stores no particles: each follows from its number, the seed and the time.
/// Threads: any jobs may call the const functions at once.
class Source {
public:
    Source(const Emitter& emitter, Timing timing);

    void move_to(WorldPosition position) { emitter_.position = position; }
    /// No more are born from the next step on.
    void stop() { is_stopping_ = true; }

    /// Once in each step, before the rest.
    void advance(const Moment& moment);
    [[nodiscard]] bool has_ended(const Moment& moment) const;
    /// Round every particle.
    [[nodiscard]] Sphere bounds(const Moment& moment) const;

    [[nodiscard]] const Recipe& recipe() const { return recipe_of(emitter_.effect); }
    [[nodiscard]] std::uint32_t most_alive() const { return most_alive_; }

    /// Each writes the living particles, oldest first, and gives their number.
    std::uint32_t write(const Moment& moment, std::span<scene::Sprite> sprites) const;
    std::uint32_t write(const Moment& moment, std::span<Pose> poses) const;

private:
    struct Particle;
    struct Waypoint {
        double seconds;
        WorldPosition position;
    };
    static constexpr std::size_t kWaypoints = 16;

    template <class Output, class Make>
    std::uint32_t write_each(const Moment& moment, std::span<Output> outputs, Make make) const;
    void extend_trail(double seconds);
    [[nodiscard]] float3 birthplace(double seconds) const;
    [[nodiscard]] Sphere find_reach() const;
    [[nodiscard]] scene::Sprite make_sprite(const Moment& moment, const Particle& particle) const;
    [[nodiscard]] Pose make_pose(const Particle& particle) const;

    Emitter emitter_;
    Timing timing_;
    bool is_stopping_ = false;
    float3 velocity_;
    float spread_;
    float fall_;
    std::uint32_t most_alive_ = 0;
    double period_ = kNever;  ///< Between bursts.
    double start_ = kNever;
    double end_ = kNever;
    Sphere reach_;  ///< From where a particle is born.
    /// Where it has been for one lifetime, so that particles stay behind when it moves.
    StaticVector<Waypoint, kWaypoints> trail_;
};

}  // namespace sprawl::effects::detail
