#include <sprawl/game/quest_doors.h>
#include <sprawl/trace/log.h>

namespace sprawl::game {
namespace {

using entity::Body;
using entity::Transform;

// From the middle of the leaf. It shuts only once the player is clear of its swing.
constexpr float kOpensWithin = 3;
constexpr float kShutsBeyond = 4;

}  // namespace

Doors::Doors(entity::Entities& entities, const entity::QuestHost& host, cast::System* cast)
    : WorldSystem{"doors", {frame::Stage::entities}}, entities_{entities}, host_{host}, cast_{cast} {
    entities.add_component<Door>();
    const Result<> defined = entities.define({"city.door", {"Door", "Body"}, {{"Body.motion", "fixed"}}});
    if (!defined) trace::warn(defined.error().message);
    if (cast_) cast_->add_source(*this);
}

Doors::~Doors() {
    if (cast_) cast_->remove_source(*this);
}

void Doors::run(frame::Stage, const frame::Time&, jobs::Builder& chain) {
    entities_.update<const Transform, Door, Body>(
        chain, "doors.open", [player = host_.player()](const Transform& place, Door& door, Body& body) {
            const float distance = length(offset_between(player.position, place.position));
            door.is_open =
                !door.is_locked && !player.is_driving && distance < (door.is_open ? kShutsBeyond : kOpensWithin);
            body.is_solid = !door.is_open;
        });
}

std::span<const cast::Door> Doors::doors(const cast::Request&) {
    leaves_.clear();
    entities_.for_each<const Transform, const Door, const Body>(
        [this](entity::EntityId id, const Transform& place, const Door& door, const Body& body) {
            if (leaves_.size() == leaves_.capacity()) return;
            const float3 to_hinge = rotate(place.rotation, {-body.size.x / 2, -body.size.y / 2, 0});
            leaves_.push_back({.id = std::uint32_t(std::to_underlying(id)),
                               .hinge = translated(place.position, to_hinge),
                               .heading = cast::heading_of(rotate(place.rotation, {0, 0, 1})),
                               .size = {body.size.x, body.size.y},
                               .is_open = door.is_open});
        });
    return {leaves_.data(), leaves_.size()};
}

}  // namespace sprawl::game
