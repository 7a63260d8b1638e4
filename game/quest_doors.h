#pragma once

#include <sprawl/cast/system.h>
#include <sprawl/entity/quest.h>

namespace sprawl::game {

struct Unlock {};

/// It fills the box of its entity's Body, which is solid while it is shut.
struct Door {
    void unlock(const Unlock&) { is_locked = false; }

    bool is_locked = true;
    bool is_open = false;
};

inline void describe(reflection::Description<Door>& type) {
    type.name("Door").category("State").property("is_locked", &Door::is_locked).handler<&Door::unlock>();
    type.property("is_open", &Door::is_open, reflection::Editable::no);
}

/// Defines the template "city.door", opens unlocked doors for a player on foot, and has the cast swing them.
/// Threads: the frame calls it. Ownership: what it is made from outlives it.
class Doors final : public frame::WorldSystem, cast::Source {
public:
    Doors(entity::Entities& entities, const entity::QuestHost& host, cast::System* cast);
    ~Doors() override;

    void run(frame::Stage stage, const frame::Time& time, jobs::Builder& chain) override;

private:
    std::span<const cast::Door> doors(const cast::Request& request) override;

    entity::Entities& entities_;
    const entity::QuestHost& host_;
    cast::System* cast_;
    StaticVector<cast::Door, 64> leaves_;
};

}  // namespace sprawl::game
