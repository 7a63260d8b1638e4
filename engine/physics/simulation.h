#pragma once

#include <sprawl/frame/system.h>
#include <sprawl/physics/proxy.h>

#include <span>

namespace sprawl::physics {

namespace detail {
struct Core;
}

struct Limits {
    std::uint32_t bodies = 8192;
    std::uint32_t vehicles = 512;
    std::uint32_t characters = 64;
    std::uint32_t contacts = 8192;  ///< At once. Bodies sink into each other past this, with a warning.
    /// For the writes between two flushes. More than that come from the general heap, with a warning.
    std::uint32_t state_blocks = 65536;
    std::size_t value_bytes = 1_MB;
};

/// Two bodies that began to touch, or struck each other anew. Wheels make none.
struct Contact {
    Touched first;
    Touched second;
    WorldPosition position{};
    float3 normal{};           ///< From the first to the second.
    float speed = 0;           ///< At which they closed, along the normal.
    float impulse = 0;         ///< That stops them closing, in N·s, if neither turns.
    bool has_yielded = false;  ///< See BodyDesc::yields_above.
};

struct Counts {
    std::uint32_t bodies = 0;
    std::uint32_t awake_bodies = 0;
    std::uint32_t vehicles = 0;
    std::uint32_t held_bodies = 0;
    std::uint32_t origin_moves = 0;  ///< So far.
    std::uint32_t fell_through =
        0;  ///< So far: bodies that were found falling beneath all scenery, and put back on it.
};

/// What a streamed world gives a simulation. It is called in the physics stage.
class Ground {
public:
    /// Before the flush. What it creates takes part in this step.
    virtual void add_update(jobs::Builder& chain, const frame::Time& time) = 0;
    /// Whether all scenery within `radius` is there. A body is held still wherever it is not.
    [[nodiscard]] virtual bool is_loaded(WorldPosition position, float radius) const = 0;

protected:
    ~Ground() = default;
};

/// A world of rigid bodies, vehicles and characters, which takes a step in each physics stage. The functions in
/// bodies.h, vehicle.h, character.h and queries.h work on it. Other systems find it with `find<physics::Simulation>()`.
/// Threads: any job at any time, but for what says otherwise.
class Simulation final : public frame::WorldSystem, public frame::ThreadSafe {
public:
    explicit Simulation(const Limits& limits = {});
    ~Simulation() override;

    void run(frame::Stage stage, const frame::Time& time, jobs::Builder& chain) override;
    /// Applies all writes now, so that queries see them. Not while a step or another flush runs.
    void flush();

    /// Null for a world that is all there. Not while a step runs.
    void set_ground(Ground* ground);
    /// Where precision matters most. The origin follows it in jumps of 1,024 m, which nothing outside can see.
    void set_focus(WorldPosition position);

    /// Of the last step, one for each pair, in an order that does not depend on timing. Not while a step runs.
    [[nodiscard]] std::span<const Contact> contacts() const;
    [[nodiscard]] Counts counts() const;
    /// Of every body's tag, pose and velocities.
    [[nodiscard]] std::uint64_t hash() const;

    [[nodiscard]] detail::Core& core() const { return *core_; }

private:
    Unique<detail::Core> core_;
};

}  // namespace sprawl::physics
