// The demo's quest: fetch a parcel, take it across the city, and carry it into a shop.
#pragma once

#include <sprawl/cast/system.h>
#include <sprawl/entity/quest.h>
#include <sprawl/frame/systems.h>

namespace sprawl::game {

inline constexpr std::string_view kDeliveryQuest = "city.delivery";

/// Its checkpoints. The numbers are saved: never reorder.
enum class Leg : std::uint32_t { fetch, carry, enter, leave };

/// Adds the system that runs doors, and starts the delivery if the world has one. With no `cast`, the door is not
/// drawn. Call it between frames. The rest outlive the world's systems, or were added to them before.
void start_delivery(frame::Systems& systems, const world::World& world, entity::Quests& quests,
                    entity::Entities& entities, entity::QuestHost& host, cast::System* cast);

}  // namespace sprawl::game
