#pragma once

#include <sprawl/entity/detail/store.h>
#include <sprawl/entity/save.h>

namespace sprawl::entity::detail {

/// How entities that keep their changes differ from what they were spawned as. Only the differences are kept, so a
/// later edit of a template or a node reaches all that a player has left alone. Threads: one job at a time.
class Changes {
public:
    /// Gives a new entity its kept changes. `image` is what it was spawned as.
    void enter(EntityId id, const Location& location, memory::SharedBytes image);
    /// Returns false for an entity that keeps none.
    bool leave(EntityId id, const Location& location);

    void note_destroyed(EntityId id);
    [[nodiscard]] bool is_destroyed(EntityId id) const;
    /// The ids of those that have entered and not left.
    [[nodiscard]] auto present() const { return std::views::keys(images_); }

    void save(Save& save, const Store& store) const;
    /// Forgets those that are present.
    void load(const Save& save);

private:
    OrderedMap<EntityId, memory::SharedBytes> images_{memory::pools::gameplay};
    Save absent_;
};

}  // namespace sprawl::entity::detail
