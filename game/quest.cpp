#include <sprawl/game/quest.h>
#include <sprawl/game/quest_doors.h>

namespace sprawl::game {
namespace {

using namespace std::chrono_literals;
using entity::entity_id;
using entity::EntityId;
using entity::Quest;
using entity::Transform;

// The city builder places these four.
constexpr EntityId kPickup = entity_id("delivery.pickup"), kKerb = entity_id("delivery.kerb");
constexpr EntityId kDrop = entity_id("delivery.drop"), kDoor = entity_id("delivery.door");
constexpr EntityId kParcel = entity_id("delivery.parcel"), kMarker = entity_id("delivery.marker");

constexpr float kArmsReach = 1.5f;
constexpr float kReachFromCar = 9;  ///< Over a row of parked cars, from one that has all but stopped.
constexpr float kStoppedSpeed = 3;
constexpr float kArrived = 25;
constexpr float kOutOfSight = 200;  ///< The door goes with the quest's sector.
constexpr float kRushHour = 1.25f;
constexpr float kIndoors = 0.5f;

class Delivery {
public:
    explicit Delivery(Quest& quest) : quest_{quest}, entities_{quest.entities()} {}

    [[nodiscard]] Leg leg() const { return Leg{quest_.progress().checkpoint}; }
    void reach(Leg leg) { quest_.reach(std::to_underlying(leg)); }

    [[nodiscard]] bool knows_places() const { return has(kPickup) && has(kKerb) && has(kDrop); }
    /// A remote client can destroy it at any time.
    [[nodiscard]] bool has_parcel() const { return has(kParcel); }
    [[nodiscard]] WorldPosition place_of(EntityId id) const {
        SPRAWL_CHECK(has(id), "the delivery has asked for an entity that is not there");
        return entities_.component<Transform>(id)->position;
    }
    [[nodiscard]] float distance_to(EntityId id) const {
        return length(offset_between(quest_.player().position, place_of(id)));
    }

    /// A parcel that is being carried exists, but is not in the world.
    entity::SpawnToken spawn_parcel() {
        return quest_.spawn({.template_name = "city.parcel",
                             .place = {place_of(kPickup)},
                             .id = kParcel,
                             .priority = resource::Priority::high,
                             .attaches = leg() == Leg::fetch || leg() == Leg::leave,
                             .keeps_changes = true});
    }

    void mark(EntityId place, std::string_view appearance) {
        entities_.despawn(kMarker);
        const entity::Detail detail = distance_to(place) < kOutOfSight ? entity::Detail::near : entity::Detail::far;
        quest_.spawn({"city.marker", {place_of(place)}, kMarker, appearance, {}, detail});
    }

    // Each of these is one step of a leg, and returns whether that is over.

    /// The marker follows the parcel, which may be knocked about.
    bool fetch() {
        quest_.set_objective("Pick up the parcel", place_of(kParcel));
        entities_.send("delivery", kMarker, entity::MoveTo{place_of(kParcel)});
        const entity::PlayerState player = quest_.player();
        if (!player.is_driving) return distance_to(kParcel) < kArmsReach;
        return distance_to(kParcel) < kReachFromCar && length(player.velocity) < kStoppedSpeed;
    }

    bool carry() {
        const bool has_arrived = distance_to(kKerb) < kArrived;
        quest_.set_objective(has_arrived ? "Park, and walk to the marker" : "Take the parcel to the marker",
                             place_of(kKerb));
        return !quest_.player().is_driving && distance_to(kKerb) < 2 * kArmsReach;
    }

    bool enter() {
        // Again and again, since the door may have been out of range.
        if (const Door* door = entities_.component<Door>(kDoor); door && door->is_locked)
            entities_.send("delivery", kDoor, Unlock{});
        quest_.set_objective("Put the parcel down on the mark", place_of(kDrop));
        return !quest_.player().is_driving && distance_to(kDrop) < kArmsReach;
    }

    void put_down() {
        entities_.send("delivery", kParcel, entity::MoveTo{translated(place_of(kDrop), {0, 0.3f, 0})});
        entities_.set_attached(kParcel, true);
        entities_.despawn(kMarker);
    }

    /// Little of the street can be seen from inside, so less of it is kept.
    void set_indoors(bool is_indoors) {
        quest_.set_crowd_density(is_indoors ? kIndoors : 1);
        std::ignore = quest_.scale_distances("foliage", is_indoors ? kIndoors : 1);
    }

private:
    [[nodiscard]] bool has(EntityId id) const { return entities_.component<Transform>(id) != nullptr; }

    Quest& quest_;
    entity::Entities& entities_;
};

// One coroutine, since the frame of a child that was started in play would be a large allocation.
jobs::Script<> deliver_parcel(Quest& quest) {
    Delivery delivery{quest};
    // A cut takes the places away until they have streamed in again.
    const auto is_over = [&](bool (Delivery::*step)()) { return delivery.knows_places() && (delivery.*step)(); };

    SPRAWL_CO_TRY(quest.load_sector());
    while (!delivery.knows_places()) co_await jobs::next_frame();
    SPRAWL_CO_TRY(co_await delivery.spawn_parcel());
    while (!delivery.knows_places()) co_await jobs::next_frame();

    if (delivery.leg() == Leg::fetch) {
        if (delivery.has_parcel()) delivery.mark(kParcel, "beacon");
        while (delivery.has_parcel() && !is_over(&Delivery::fetch)) co_await jobs::next_frame();
        if (!delivery.has_parcel()) co_return fail(ErrorCode::not_found, "the parcel has been destroyed");
        quest.entities().set_attached(kParcel, false);
        delivery.reach(Leg::carry);
    }
    if (delivery.leg() == Leg::carry) {
        quest.set_crowd_density(kRushHour);
        delivery.mark(kKerb, "beacon");
        while (!is_over(&Delivery::carry)) co_await jobs::next_frame();
        delivery.reach(Leg::enter);
    }
    if (delivery.leg() == Leg::enter) {
        delivery.set_indoors(true);
        delivery.mark(kDrop, "spot");
        while (!is_over(&Delivery::enter)) co_await jobs::next_frame();
        delivery.put_down();
        delivery.reach(Leg::leave);
        quest.set_objective("Delivered");
        co_await jobs::delay(6s);
        quest.set_objective({});
        delivery.set_indoors(false);
    }
    while (delivery.has_parcel() && delivery.distance_to(kParcel) < kOutOfSight) co_await jobs::delay(1s);
    co_return {};
}

}  // namespace

void start_delivery(frame::Systems& systems, const world::World& world, entity::Quests& quests,
                    entity::Entities& entities, entity::QuestHost& host, cast::System* cast) {
    systems.add<Doors>(entities, host, cast);
    if (std::ranges::contains(world.manifest().quests, kDeliveryQuest)) quests.start(kDeliveryQuest, deliver_parcel);
}

}  // namespace sprawl::game
