#pragma once

#include <sprawl/physics/detail/car.h>
#include <sprawl/physics/detail/gate.h>
#include <sprawl/physics/detail/state_blocks.h>
#include <sprawl/physics/detail/walker.h>

#include <shared_mutex>

namespace sprawl::physics::detail {

/// One body. A proxy is named after the slot of its first.
struct Slot {
    // Any job may use these while it shares the gate, once `id` has matched. Only a step or a flush changes the last
    // two.
    std::atomic<ProxyId> id{ProxyId::none};  ///< In the first slot of a proxy that has not been destroyed.
    StateChain pending{nullptr};
    BodyState state;
    Pose pose_before;

    // Fixed while it lives.
    Touched name;
    Slot* next_part = nullptr;
    JPH::Body* body = nullptr;
    Motion motion = Motion::fixed;
    float mass = 0;
    float yields_above = 0;
    float3 centre_of_mass{};
    Unique<Car> car;
    Unique<Walker> walker;

    // The step's own.
    bool is_watched = false;  ///< It is in Core::watched.
    bool stops = false;       ///< After this step.
    std::uint32_t generation = 0;
};

[[nodiscard]] inline Slot& slot_of(const JPH::Body& body) { return *reinterpret_cast<Slot*>(body.GetUserData()); }

/// For display.
[[nodiscard]] Pose shown_pose(const Slot& slot, const StateBlock* pending, float share);

/// A body that is not yet in the simulation.
struct NewBody {
    const BodyDesc& desc;
    Unique<Car> car{};
    Unique<Walker> walker{};
};

struct SlotChanges {
    Slot* slot;
    Changes changes;
};

/// All that was asked since the flush before.
struct Requests {
    explicit Requests(memory::Source& source) : created{source}, destroyed{source}, changed{source} {}

    Vector<Slot*> created;  ///< Each part, as are the next.
    Vector<Slot*> destroyed;
    Vector<SlotChanges> changed;
};

/// The side of a simulation that any job may use: ids, the states that readers see, and pending writes.
class Proxies {
public:
    Proxies(const Limits& limits, JPH::BodyInterface& bodies);
    Proxies(const Proxies&) = delete;
    ~Proxies();

    [[nodiscard]] Result<ProxyId> create(std::span<NewBody> parts);
    void destroy(ProxyId proxy);
    void write(const Writer& writer, Part part, std::initializer_list<NewState> states);

    /// Gives `read(slot, pending states)`, or nothing if there is no such part.
    template <class Read>
    [[nodiscard]] auto read(Part part, Read read) const -> decltype(read(std::declval<const Slot&>(), nullptr)) {
        const std::shared_lock shared{gate};
        const Slot* const first = find(part.proxy);
        const Slot* const slot = part_of(first, part.index);
        if (slot == nullptr) return {};
        return read(*slot, first->pending.load(std::memory_order_acquire));
    }
    [[nodiscard]] std::uint64_t hash() const;

    /// Makes the pending writes part of what readers see, and clears the state blocks.
    void take(Requests& requests);
    /// Of destroyed bodies, once Jolt has forgotten them.
    void release(std::span<Slot* const> slots);

    /// Closed only for as long as it takes to copy states.
    mutable Gate gate;

private:
    [[nodiscard]] Slot* find(ProxyId proxy) const;
    [[nodiscard]] static const Slot* part_of(const Slot* first, std::uint32_t index);
    [[nodiscard]] Result<> check_room(std::span<const NewBody> parts) const;

    Limits limits_;
    JPH::BodyInterface& bodies_;
    std::span<Slot> slots_;
    StateBlocks blocks_;
    Vector<Slot*> written_;  ///< Those whose chains are not empty, up to the count.
    std::atomic<std::uint32_t> written_count_{0};

    std::mutex mutex_;  ///< Guards what follows.
    Vector<Slot*> free_;
    Vector<Slot*> created_;
    Vector<Slot*> destroyed_;
    std::uint32_t cars_ = 0;
    std::uint32_t walkers_ = 0;
};

}  // namespace sprawl::physics::detail
