#pragma once

#include <sprawl/entity/detail/store.h>
#include <sprawl/entity/outbox.h>

namespace sprawl::entity::detail {

/// Keeps Body components and a simulation in step. With no simulation it does nothing. Threads: one job at a time.
class Bodies {
public:
    Bodies(const Store& store, physics::Simulation* simulation) : store_{store}, simulation_{simulation} {}
    Bodies(const Bodies&) = delete;
    ~Bodies();

    /// After a step: moves the entities that physics has moved, and sends them their contacts.
    void read_back(Outbox outbox);
    /// Before the next: makes and drops bodies, and passes on what logic has done to them.
    void write();
    void release(const Location& location);

private:
    [[nodiscard]] EntityId owner_of(const physics::Touched& touched) const;
    void create(EntityId id, const Transform& place, Body& body);
    void release(Body& body);

    const Store& store_;
    physics::Simulation* simulation_;
};

}  // namespace sprawl::entity::detail
