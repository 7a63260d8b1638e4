#include "entity/stage.h"
#include "world/walk.h"

#include <sprawl/city/builder.h>
#include <sprawl/collision/system.h>
#include <sprawl/game/quest.h>
#include <sprawl/game/quest_doors.h>
#include <sprawl/import/style_file.h>
#include <sprawl/physics/character.h>

namespace sprawl::game {
namespace {

using entity::entity_id;
using entity::test::run_frame;

/// Ten houses along a road.
std::string cook_village(const test::TemporaryFolder& folder, city::BuildingUse use) {
    city::Description village{.bounds = {{0, -40}, {250, 40}}};
    village.roads.push_back({.source = "way/1", .line = {{{5, 0}, 1}, {{60, 0}, 2}}, .width = 8});
    village.roads.push_back({.source = "way/2", .line = {{{60, 0}, 2}, {{245, 0}, 3}}, .width = 8});
    for (int house = 0; house < 10; ++house) {
        const double x = 10 + 23 * house;
        village.buildings.push_back({.source = "way/" + std::to_string(10 + house),
                                     .use = use,
                                     .outline = {{.outer = {{x, 10}, {x + 11, 10}, {x + 11, 19}, {x, 19}}}},
                                     .massing = {.height = 7}});
    }
    city::Style style = import::read_style().value();
    style.backdrop_km = 0;
    cook::cook(*city::build_city(village, style), folder / "village.world").value();
    return folder / "village.world";
}

/// Walks with a real body, and drives by jumping.
struct Courier final : entity::QuestHost {
    explicit Courier(const std::string& path) : walk{path} {
        systems.set_lock_step(true);
        walk.distance_scale = 0.25f;
        start_delivery(systems, walk.world, quests, entities, *this, nullptr);
    }

    entity::PlayerState player() const override { return {physics::pose_of(physics, body)->position, {}, is_driving}; }
    void set_crowd_density(float density) override { crowd = density; }
    void set_objective(const entity::Objective& given) override { objective = given; }

    void step(int count = 1) {
        while (count-- > 0) {
            const world::Observer observer{player().position};
            collision.set_observers({&observer, 1});
            entities.set_focus(observer.position);
            walk.settle(observer);
            run_frame(systems);
        }
    }
    void jump_to(WorldPosition position) {
        physics::set_position({physics}, body, translated(position, {0, 0.05f, 0}));
        step(8);
    }
    /// Gives the distance that is left.
    float walk_to(WorldPosition goal) {
        const auto way = [&] { return offset_between(player().position, goal); };
        for (int steps = 0; steps < 400 && length(way()) > 1; ++steps) {
            physics::set_walk({physics}, body, normalize(way()) * 3.0f);
            step();
        }
        physics::set_walk({physics}, body, {});
        step(2);
        return length(way());
    }
    WorldPosition place(std::string_view name) const {
        return entities.component<entity::Transform>(entity_id(name))->position;
    }
    std::string_view task() const { return objective.text; }

    bool is_driving = false;
    float crowd = 1;
    entity::Objective objective;
    world::Walk walk;
    frame::Systems systems;
    physics::Simulation& physics = systems.add<physics::Simulation>();
    collision::System& collision = systems.add<collision::System>(walk.world, walk.streamer, physics);
    entity::Entities& entities =
        systems.add<entity::Entities>(entity::Surroundings{&walk.world, &walk.streamer, &walk.scene, &physics});
    entity::Quests& quests = systems.add<entity::Quests>(walk.streamer, entities, *this);
    physics::ProxyId body = physics::create_character(physics, {.pose = {entity::test::at(2, 1, 30)}}).value();
};

void deliver_to_shop(const std::string& path) {
    entity::Save save;
    {
        Courier courier{path};
        courier.step(5);
        ASSERT_EQ(courier.task(), "Pick up the parcel");
        const WorldPosition kerb = courier.place("delivery.kerb"), drop = courier.place("delivery.drop");
        courier.jump_to(kerb);
        EXPECT_GT(courier.walk_to(drop), 2) << "the door is locked";

        courier.jump_to(translated(courier.objective.target.value(), {0.8f, 0, 0}));
        EXPECT_EQ(courier.task(), "Take the parcel to the marker");
        EXPECT_EQ(courier.objective.target, kerb);
        EXPECT_GT(courier.crowd, 1);
        courier.is_driving = true;
        courier.jump_to(kerb);
        EXPECT_EQ(courier.task(), "Park, and walk to the marker");
        courier.entities.save(save);
        courier.quests.save(save);
    }
    Courier courier{path};
    ASSERT_TRUE(courier.entities.load(save));
    courier.quests.load(save);
    courier.step(5);
    ASSERT_EQ(courier.task(), "Take the parcel to the marker");
    EXPECT_FALSE(courier.entities.is_attached(entity_id("delivery.parcel")));
    courier.jump_to(courier.objective.target.value());
    EXPECT_EQ(courier.task(), "Put the parcel down on the mark");

    const WorldPosition drop = courier.place("delivery.drop");
    EXPECT_LT(courier.walk_to(drop), 1.1f);
    EXPECT_EQ(courier.task(), "Delivered");
    courier.step(400);
    EXPECT_LT(length(offset_between(drop, courier.place("delivery.parcel"))), 0.1f) << "it lies on the floor";
    EXPECT_EQ(std::tuple(courier.task(), courier.crowd), std::tuple("", 1.0f));
    EXPECT_LT(courier.walk_to(courier.place("delivery.kerb")), 1.1f);

    courier.jump_to(translated(drop, {0, 1000, 0}));
    courier.step(70);
    EXPECT_EQ(courier.entities.counts().entities, 0u);
}

struct Delivery : testing::Test {
    jobs::Scheduler scheduler{2};
    test::TemporaryFolder folder;
};

TEST_F(Delivery, GoesThroughAShopsDoorAndOnFromASave) {
    deliver_to_shop(cook_village(folder, city::BuildingUse::house));
}

TEST_F(Delivery, EndsAtAKerbWhereNoBuildingCanHoldAShop) {
    Courier courier{cook_village(folder, city::BuildingUse::shed)};
    for (int leg = 0; leg < 2; ++leg) {
        courier.step(5);
        courier.jump_to(translated(courier.objective.target.value(), {0.8f, 0, 0}));
    }
    EXPECT_EQ(courier.task(), "Delivered");
}

TEST_F(Delivery, EndsWhenItsParcelIsDestroyedBeforeOrAfterItIsDelivered) {
    const std::string path = cook_village(folder, city::BuildingUse::shed);
    for (const int legs : {0, 2}) {
        Courier courier{path};
        courier.step(5);
        for (int leg = 0; leg < legs; ++leg) {
            courier.jump_to(translated(courier.objective.target.value(), {0.8f, 0, 0}));
            courier.step(5);
        }
        courier.entities.destroy(entity_id("delivery.parcel"));
        courier.step(400);
        entity::Save save;
        courier.quests.save(save);
        const reflection::Settings& progress = *save.find("quest/city.delivery");
        EXPECT_EQ((*progress.all().begin()).value,
                  reflection::Value{std::string_view{legs == 0 ? "failed" : "finished"}});
        EXPECT_EQ(courier.task(), "");
    }
}

}  // namespace
}  // namespace sprawl::game
