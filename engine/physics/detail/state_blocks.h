// Writes wait here, in blocks that never change once they are published, until the next flush.
#pragma once

#include <sprawl/memory/frame_allocator.h>
#include <sprawl/physics/simulation.h>
#include <sprawl/physics/vehicle.h>

namespace sprawl::physics::detail {

/// All that may be written to one part, as the writers' rivalry leaves it.
struct Changes {
    std::optional<WorldPosition> position;
    std::optional<Quat> rotation;
    std::optional<float3> linear_velocity;
    std::optional<float3> angular_velocity;
    std::optional<float3> displacement;
    std::optional<Pose> target;  ///< It overrules a displacement.
    std::optional<Damping> damping;
    std::optional<float3> impulse;
    std::optional<float3> angular_impulse;
    std::optional<bool> collides;
    std::optional<bool> is_queryable;
    std::optional<Controls> controls;
    std::optional<float3> walk;
    std::optional<bool> jumps;
};

/// Names a member of Changes.
enum class StateKind : std::uint8_t {
    position,
    rotation,
    linear_velocity,
    angular_velocity,
    displacement,
    target,
    damping,
    impulse,
    angular_impulse,
    collides,
    is_queryable,
    controls,
    walk,
    jumps,
};

struct State {
    std::uint64_t writer = 0;
    const void* value = nullptr;
    std::uint8_t part = 0;
    StateKind kind{};
};

/// A chain is in order of writer, part and kind, and holds each of those once.
struct StateBlock {
    std::array<State, 4> states;
    std::uint32_t count = 0;
    const StateBlock* next = nullptr;
};

using StateChain = std::atomic<const StateBlock*>;

/// One value that is about to be written.
struct NewState {
    template <class Value>
    NewState(StateKind of, const Value& value) : kind{of}, bytes{std::as_bytes(std::span{&value, 1})} {}

    StateKind kind;
    std::span<const std::byte> bytes;
};

/// Threads: any may write at once; clear() runs alone.
class StateBlocks {
public:
    explicit StateBlocks(const Limits& limits);

    /// Publishes all of `added`, which are in order of kind, at once. Returns whether the chain was empty.
    bool write(StateChain& chain, std::uint64_t writer, std::uint8_t part, std::initializer_list<NewState> added);
    /// Every chain must have been emptied.
    void clear();

private:
    [[nodiscard]] const StateBlock* merged(const StateBlock* pending, std::span<const State> added);
    [[nodiscard]] const void* store(std::span<const std::byte> bytes);

    Limits limits_;
    memory::FrameAllocator blocks_;
    memory::FrameAllocator values_;
    bool has_warned_ = false;
};

/// With `only`, of that writer alone.
[[nodiscard]] Changes resolve(const StateBlock* chain, std::uint8_t part, std::optional<std::uint64_t> only = {});
/// What a reader is to see.
void overlay(const Changes& changes, BodyState& state);

}  // namespace sprawl::physics::detail
