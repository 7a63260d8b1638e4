#pragma once

#include <sprawl/entity/detail/table.h>
#include <sprawl/entity/outbox.h>

namespace sprawl::entity {

/// What an event handler or an update may take as its first parameter. It reaches this entity's own components, and
/// others only by events. Threads: it belongs to that call.
class Self {
public:
    Self(const detail::Table& table, std::uint32_t row, Outbox& outbox) : table_{&table}, outbox_{&outbox}, row_{row} {}

    [[nodiscard]] EntityId id() const { return table_->id_at(row_); }
    /// Null if it has none.
    template <class Component>
    [[nodiscard]] Component* find() const {
        return table_->find<Component>(row_);
    }
    template <class Event>
    void send(EntityId to, const Event& event) const {
        outbox_->send(to, event);
    }

private:
    const detail::Table* table_;
    Outbox* outbox_;
    std::uint32_t row_;
};

}  // namespace sprawl::entity
