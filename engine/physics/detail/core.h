#pragma once

#include <sprawl/physics/detail/contact_list.h>
#include <sprawl/physics/detail/job_bridge.h>
#include <sprawl/physics/detail/layers.h>

namespace sprawl::physics::detail {

/// Jolt, ready for use.
struct JoltWorld {
    explicit JoltWorld(const Limits& limits);

    LayerRules rules;
    JPH::PhysicsSystem system;
};

/// The inside of a simulation. Only a step or a flush changes it, but for `proxies` and `focus`.
struct Core {
    explicit Core(const Limits& limits);

    // In flush.cpp.
    void follow_focus();
    void flush();
    // In step.cpp, in this order.
    void prepare();
    void drive(Slot& vehicle) const;
    void update();

    [[nodiscard]] JPH::RVec3 local(WorldPosition position) const { return to_jolt(offset_between(origin, position)); }
    [[nodiscard]] std::span<const JPH::BodyID> awake() const {
        return {jolt.GetActiveBodiesUnsafe(JPH::EBodyType::RigidBody),
                jolt.GetNumActiveBodies(JPH::EBodyType::RigidBody)};
    }
    [[nodiscard]] Slot& slot(JPH::BodyID id) const {
        return slot_of(*jolt.GetBodyLockInterfaceNoLock().TryGetBody(id));
    }
    void watch(Slot& slot) {
        if (!std::exchange(slot.is_watched, true)) watched.push_back(&slot);
    }

    JoltWorld world;
    JPH::PhysicsSystem& jolt = world.system;
    JPH::BodyInterface& bodies = jolt.GetBodyInterfaceNoLock();
    JPH::TempAllocatorImplWithMallocFallback scratch;
    JobBridge jobs;
    /// Queries share it. It is closed within single jobs only, so whoever waits for it never waits for a free worker.
    mutable Gate bodies_gate;

    Proxies proxies;
    WorldPosition origin;
    ContactList contacts;
    Ground* ground = nullptr;
    std::atomic<std::uint64_t> focus_xz{0};
    std::atomic<int> focus_y{0};

    Vector<Slot*> all{memory::pools::physics};
    Vector<Slot*> cars{memory::pools::physics};
    Vector<Slot*> walkers{memory::pools::physics};  ///< In the order in which they came.
    Vector<Slot*> held{memory::pools::physics};
    Vector<Slot*> watched{memory::pools::physics};  ///< Those whose states the step may change.
    Counts counts;
    Counts shown_counts;  ///< Guarded by the proxies' gate.
    bool has_warned = false;
};

}  // namespace sprawl::physics::detail
