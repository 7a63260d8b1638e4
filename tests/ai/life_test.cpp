#include "town.h"

#include <sprawl/ai/autopilot.h>
#include <sprawl/city/detail/network/network.h>
#include <sprawl/city/detail/network/stretches.h>
#include <sprawl/city/generator.h>
#include <sprawl/import/osm.h>
#include <sprawl/memory/report.h>

#include <gtest/gtest.h>

#include <set>

namespace sprawl::ai {
namespace {

constexpr float kFast = 140 / 3.6f;
constexpr float3 kNorth{0, 0, -1};

const TownPlan& generated() {
    static const TownPlan kPlan{city::generate_city({1.6, 3})};
    return kPlan;
}

/// With no hills or bridges, so that one floor serves.
const TownPlan& levelled() {
    static const TownPlan kPlan{[] {
        city::Description description = city::generate_city({1.2, 3});
        description.ground = {};
        std::erase_if(description.roads, [](const city::Road& road) { return road.bridge; });
        return description;
    }()};
    return kPlan;
}

Unique<Route> route_of(const Town& town) { return Route::create({}, town.plan.roads, float2{}); }

void follow(Town& town, Route& route) {
    route.advance(kFast / 60);
    town.focus_on(route.position(), normalize(offset_between(route.position(-1), route.position(1))), kFast, kHalfCar);
    town.life.clear_way(&route, kFast);
}

void watch_for(Town& town, Watch& watch, int seconds, const std::function<void()>& before_step = [] {}) {
    constexpr int kStepsBetweenLooks = 20;
    for (int step = 0; step < 60 * seconds; ++step) {
        before_step();
        town.step();
        if (step % kStepsBetweenLooks == 0) watch.look(kStepsBetweenLooks / 60.0f);
    }
}

/// People brush past each other, and nothing else may happen.
void expect_order(Watch& watch) {
    EXPECT_LT(watch.faults["people overlap"], 5 + watch.seen["people close up"] / 50) << watch.report();
    watch.faults.erase("people overlap");
    EXPECT_TRUE(watch.faults.empty()) << watch.report();
}

TEST(Life, KeepsTheRulesOfTheRoadAndKeepsMoving) {
    Town town{generated(), {1200, 400}};
    town.focus_on(at(0, 0), kNorth);
    Watch watch{town};
    watch_for(town, watch, 120);
    expect_order(watch);
    EXPECT_GT(watch.seen["cars moving"], watch.seen["cars standing"]) << watch.report();
    EXPECT_LT(watch.longest_standstill, 100);
    EXPECT_GT(watch.seen["signals passed"], 500);
    EXPECT_GT(watch.seen["cars changing lanes"], 30);
    EXPECT_GT(watch.seen["indicated"], 3 * watch.seen["not indicated"]);
    EXPECT_GT(watch.seen["people crossing"], watch.seen["people walking"] / 50);
    EXPECT_GT(watch.seen["people standing"], watch.seen["people walking"] / 20);
    EXPECT_NEAR(town.life.counts().pedestrians, 1200, 60);
    EXPECT_NEAR(town.life.counts().vehicles, 400, 20);
}

TEST(Life, MovesWithAFastFocusAndClearsItsWay) {
    Town town{generated(), {1200, 400}};
    const Unique<Route> route = route_of(town);
    Watch watch{town};
    watch_for(town, watch, 60, [&] { follow(town, *route); });
    expect_order(watch);
    EXPECT_GT(town.life.counts().pedestrians, 1000u);
    EXPECT_GT(town.life.counts().vehicles, 350u);
    EXPECT_GT(watch.seen["people close up"], 60 * 3 * 15);
    EXPECT_GT(min(watch.seen["car fades"], watch.seen["person fades"]), 100);
}

TEST(Life, FlowsThroughARealCity) {
    const char* samples = std::getenv("SPRAWL_SAMPLE_DATA");
    if (!samples) GTEST_SKIP() << "SPRAWL_SAMPLE_DATA is not set";
    const TownPlan plan{import::read_osm(std::filesystem::path{samples} / "osm/helsinki-centre.osm.pbf").value()};
    ASSERT_TRUE(format::validate(plan.roads));
    for (const format::Walk& walk : plan.roads.walks) {
        const float2 from = flat(plan.roads.walk_points[walk.from]), to = flat(plan.roads.walk_points[walk.to]);
        const float2 way = normalize(to - from), edge = float2{-way.y, way.x} * (walk.half_width_dm / 10.0f);
        for (float along = 1; along < distance(from, to) - 1 && walk.crossing == format::kNoRoadIndex; along += 0.25f) {
            for (const float2 point : {from + way * along - edge, from + way * along + edge})
                ASSERT_FALSE(city::is_walled(plan.site, {point.x, point.y})) << point.x << ", " << point.y;
        }
    }
    Town town{plan, {1000, 300}};
    town.focus_on(at(0, 0), kNorth);
    Watch watch{town};
    watch_for(town, watch, 90);
    EXPECT_GT(watch.seen["cars moving"], watch.seen["cars standing"]) << watch.report();
    // A map's streets overlap here and there, which the watch takes for faults.
    for (const auto& [kind, count] : watch.faults) {
        EXPECT_LT(count, watch.seen[kind.starts_with("car") ? "cars moving" : "people walking"] / 200) << kind;
    }
    for (const char* kind : {"car the wrong way", "car hits person", "cars overlap", "person in a wall"})
        EXPECT_EQ(watch.faults[kind], 0) << watch.report();
}

TEST(Life, IsTheSameAtAnyWorkerCountAndAfterAnyPast) {
    const auto run = [](unsigned workers, int steps_elsewhere, std::uint64_t seed = 0) {
        Town town{levelled(), {3000, 600, 0, seed}, false, workers};
        town.focus_on(at(200, 100), kNorth);
        town.step(steps_elsewhere);
        const Unique<Route> route = route_of(town);
        follow(town, *route);
        town.step();
        EXPECT_GT(town.life.counts().pedestrians, 2900u);
        const std::size_t allocations = memory::large_allocations();
        for (int step = 0; step < 400; ++step) follow(town, *route), town.step();
        EXPECT_EQ(memory::large_allocations(), allocations);
        return town.life.hash();
    };
    const std::uint64_t alone = run(1, 0);
    EXPECT_EQ(run(2, 0), alone);
    EXPECT_EQ(run(8, 700), alone);
    EXPECT_NE(run(1, 0, 1), alone);
}

TEST(Life, ADisplayedStepEndsWhereTheNextBegins) {
    Town town{levelled(), {300, 100}};
    town.focus_on(at(0, 0), kNorth);
    town.step(2);
    for (int step = 0; step < 100; ++step) {
        std::map<std::uint32_t, WorldPosition> ends;
        const auto each = [&](float blend, auto visit) {
            for (const cast::Person& person : town.people(blend)) visit(person.id, person.position);
            for (const cast::Car& car : town.cars(blend)) visit(car.id, car.position);
        };
        each(1, [&](std::uint32_t id, WorldPosition position) { ends[id] = position; });
        town.step();
        each(0, [&](std::uint32_t id, WorldPosition position) {
            EXPECT_LT(ends.contains(id) ? length(offset_between(ends[id], position)) : 0, 0.02f);
        });
    }
}

TEST(Life, TheSharesTogetherListEveryoneOnce) {
    Town town{levelled(), {700, 150}};
    town.focus_on(at(0, 0), kNorth);
    town.step(100);
    const auto listed = [&](std::optional<std::uint32_t> share, std::multiset<std::uint32_t>& ids) {
        cast::Request request = town.request(1);
        request.share = share;
        for (const cast::Person& person : town.life.people(request))
            ids.insert(request.wants(person.id) ? person.id : 0);
        for (const cast::Car& car : town.life.cars(request)) ids.insert(request.wants(car.id) ? car.id : 0);
    };
    std::multiset<std::uint32_t> whole, shared;
    listed({}, whole);
    for (std::uint32_t share = 0; share < cast::kShares; ++share) listed(share, shared);
    EXPECT_GT(whole.size(), 800u);
    EXPECT_EQ(shared, whole);
}

TEST(Life, DensityChangesOnlyOutOfSight) {
    Town town{levelled(), {600, 100}};
    town.focus_on(at(0, 0), kNorth);
    Watch watch{town};
    watch_for(town, watch, 1);
    town.life.set_density(2, 0);
    watch_for(town, watch, 15);
    expect_order(watch);
    EXPECT_NEAR(town.life.counts().pedestrians, 1200, 100);
    EXPECT_LT(town.life.counts().vehicles, 30u);
}

TEST(Life, AWorldWithNoRoadsHasNone) {
    const TownPlan plan{{}};
    Town town{plan, {}};
    town.focus_on(at(0, 0), kNorth);
    town.step(20);
    EXPECT_TRUE(town.people().empty() && town.cars().empty());
    EXPECT_FALSE(town.life.nearest_lane({}) || town.life.nearest_pavement({}) || town.life.take_car({}, 1000));
}

TEST(Life, ANetworkOverItsLimitLosesItsLeastStreets) {
    const prefab::RoadNetwork &whole = generated().network, cut = city::build_network(generated().site, 200'000);
    EXPECT_EQ(cut.links.size(), whole.links.size());
    EXPECT_TRUE(!cut.lanes.empty() && cut.lanes.size() < whole.lanes.size());
}

TEST(Life, AStreetKeepsItsNameAcrossJunctions) {
    Town town{levelled(), {0, 0}};
    const auto name_of_road_through = [](float2 point) {
        for (const city::Road& road : levelled().site.description.roads) {
            const city::Point here{point.x, point.y};
            if (distance(closest_on_segment(road.line.front().position, road.line.back().position, here), here) < 1)
                return road.name;
        }
        return std::string{};
    };
    const std::string avenue = name_of_road_through({0, -55}), across = name_of_road_through({55, 0});
    EXPECT_TRUE(avenue.ends_with(" Boulevard") && across.ends_with(" Boulevard") && avenue != across);
    for (int z = -200; z < 200; ++z) ASSERT_EQ(town.life.street_name_at(at(2, float(z)), kNorth), avenue) << z;
    EXPECT_EQ(town.life.street_name_at(at(0, 0), {1, 0, 0}), across);
    EXPECT_EQ(town.life.street_name_at(at(55, 12)), across);
    EXPECT_EQ(town.life.street_name_at(at(2000, 0)), "");
}

/// Half way along a long lane near the middle: the only one that goes its way, or one with another on its right.
Place in_a_long_lane(const Town& town, bool has_one_beside) {
    const format::Roads& roads = town.plan.roads;
    float2 middle{1e9f};
    for (std::size_t index = 1; index < roads.lane_names.size(); ++index) {
        const format::Lane& lane = roads.lanes[index];
        const float2 start = flat(roads.knots[lane.first_knot].position),
                     end = flat(roads.knots[lane.first_knot + lane.knot_count - 1].position);
        if (((lane.flags & format::kLaneHasOneBeside) != 0) == has_one_beside &&
            (roads.lanes[index - 1].flags & format::kLaneHasOneBeside) == 0 && distance(start, end) > 50 &&
            length(start + end) / 2 < length(middle)) {
            middle = (start + end) / 2;
        }
    }
    return town.life.nearest_lane(at(middle.x, middle.y)).value();
}

TEST(Life, CarsQueueBehindSomeoneInASingleLane) {
    Town town{levelled(), {0, 400}};
    const Place lane = in_a_long_lane(town, false);
    town.focus_on(lane.position, lane.forward, 0, float2(0.3f));
    Watch watch{town};
    watch_for(town, watch, 90);
    expect_order(watch);
    float gap = 100;
    for (const cast::Car& car : town.cars()) {
        const float3 offset = offset_between(car.position, lane.position);
        const float ahead = dot(offset, lane.forward);
        if (ahead > 0 && length(offset - lane.forward * ahead) < 1) gap = min(gap, ahead - kHalfCar.y);
    }
    EXPECT_NEAR(gap, 2.5f, 1);
}

TEST(Life, CarsGoRoundOneThatStandsInAWideStreet) {
    for (const bool has_physics : {false, true}) {
        Town town{levelled(), {0, 400}, has_physics};
        const Place lane = in_a_long_lane(town, true);
        town.focus_on(lane.position, lane.forward, 0, kHalfCar);
        Watch watch{town};
        std::set<std::uint32_t> behind, past;
        watch_for(town, watch, 90, [&] {
            for (const cast::Car& car : town.life.cars({lane.position, 0, 40})) {
                const float3 offset = offset_between(lane.position, car.position);
                const float ahead = dot(offset, lane.forward);
                if (ahead < 0 && length(offset - lane.forward * ahead) < 0.5f) behind.insert(car.id);
                if (ahead > 5 && behind.contains(car.id)) past.insert(car.id);
            }
        });
        expect_order(watch);
        EXPECT_GE(past.size(), 3u) << "of " << behind.size();
    }
}

TEST(Life, PeopleDodgeACarOnThePavementOrFallAndGetUp) {
    Town town{levelled(), {2000, 0}};
    const Place start = town.life.nearest_pavement(at(12, -30)).value();
    std::map<std::uint32_t, std::set<cast::Activity>> done;
    for (int step = 0; step < 15 * 60; ++step) {
        const float metres = 15 * min(step / 60.0f, 7.0f);
        town.focus_on(translated(start.position, kNorth * metres), kNorth, step < 7 * 60 ? 15 : 0, kHalfCar);
        town.step();
        for (const cast::Person& person : town.people()) {
            if (person.activity != cast::Activity::upright) done[person.id].insert(person.activity);
        }
    }
    const auto count = [&](cast::Activity activity) {
        return std::ranges::count_if(done, [&](const auto& entry) { return entry.second.contains(activity); });
    };
    using enum cast::Activity;
    EXPECT_GT(count(dodge_left) + count(dodge_right), 2 * count(fall));
    EXPECT_GT(count(fall), 0);
    EXPECT_EQ(count(get_up), count(fall));
    EXPECT_TRUE(std::ranges::all_of(town.people(), [](const cast::Person& one) { return one.activity == upright; }));
}

struct PhysicalTraffic : testing::Test {
    physics::ProxyId add_car(WorldPosition position, float3 velocity = {}) {
        const Quat rotation = Quat::from_axis_angle({0, 1, 0}, std::atan2(velocity.x, velocity.z));
        return physics::create_vehicle(*town.simulation, {model, {position, rotation}, velocity, 1}).value();
    }
    void focus_on(physics::ProxyId car) {
        const physics::BodyState body = physics::state_of(*town.simulation, car).value();
        town.focus_on(body.pose.position, forward_of(body.pose.rotation), length(body.linear_velocity), kHalfCar);
    }
    cast::Car nearest_car() {
        return std::ranges::min(town.cars(), {}, [&](const cast::Car& car) {
            return length(offset_between(town.focus.position, car.position));
        });
    }

    Town town{levelled(), {300, 300, 30}, true};
    physics::VehicleModel model;
};

TEST_F(PhysicalTraffic, TheAutopilotReachesItsSpeedAndTouchesNothing) {
    const Unique<Route> route = route_of(town);
    const physics::ProxyId car = add_car(route->position());
    Autopilot autopilot{*route, kFast};
    autopilot.place({*town.simulation}, car);
    town.life.clear_way(route.get(), kFast);
    Watch watch{town};
    float fastest = 0, widest = 0;
    std::size_t contacts = 0;
    watch_for(town, watch, 60, [&] {
        autopilot.drive({*town.simulation}, car, model);
        focus_on(car);
        fastest = max(fastest, length(town.focus.velocity));
        widest = max(widest, length(offset_between(town.focus.position, route->position())));
        contacts += town.simulation->contacts().size();
    });
    expect_order(watch);
    EXPECT_NEAR(fastest, kFast, 1);
    EXPECT_GT(route->metres(), 1300u);
    EXPECT_LT(widest, 2);
    EXPECT_EQ(contacts + autopilot.rescues(), 0u);
    EXPECT_NEAR(town.life.counts().physical_vehicles, 30, 2);
}

TEST_F(PhysicalTraffic, TheAutopilotGetsPastAWall) {
    const Unique<Route> route = route_of(town);
    physics::create(*town.simulation, {.shape = physics::Shape::box({3, 2, 3}),
                                       .pose = {route->position(30)},
                                       .motion = physics::Motion::fixed,
                                       .layer = physics::Layer::scenery})
        .value();
    const physics::ProxyId car = add_car(route->position());
    Autopilot autopilot{*route, 10};
    autopilot.place({*town.simulation}, car);
    bool has_reversed = false;
    for (int step = 0; step < 30 * 60; ++step, town.step()) {
        has_reversed |= autopilot.drive({*town.simulation}, car, model).throttle < 0;
    }
    EXPECT_TRUE(has_reversed);
    EXPECT_GT(route->metres(), 100u);
}

TEST_F(PhysicalTraffic, ACarThatIsRammedIsKnockedAsideAndStays) {
    town.focus_on(at(0, -40), kNorth);
    town.step(10);
    const cast::Car victim = nearest_car();
    const float3 side = rotate(victim.rotation, {1, 0, 0});
    const physics::ProxyId car = add_car(translated(victim.position, side * 3.6f), side * -25.0f);
    for (int step = 0; step < 8 * 60; ++step) focus_on(car), town.step();
    const cast::Car after = *std::ranges::find(town.cars(), victim.id, &cast::Car::id);
    EXPECT_GT(dot(offset_between(after.position, victim.position), side), 2);
    EXPECT_TRUE((after.lamps & cast::kLeftIndicator) != 0 && (after.lamps & cast::kRightIndicator) != 0);
}

TEST_F(PhysicalTraffic, ACarCanBeTakenAndLeftAndTakenAgain) {
    town.focus_on(at(0, -40), kNorth);
    town.step(10);
    const cast::Car wanted = nearest_car();
    EXPECT_FALSE(town.life.has_car_near(translated(wanted.position, {0, 10, 0}), 1));
    const TakenCar taken = town.life.take_car(wanted.position, 1).value();
    EXPECT_EQ(taken.look.paint, wanted.paint);
    EXPECT_FALSE(std::ranges::contains(town.cars(), wanted.id, &cast::Car::id));
    EXPECT_TRUE(std::ranges::contains(town.people(), wanted.driver, &cast::Person::look));
    town.life.leave_car(taken);
    town.step(300);
    const WorldPosition parked = physics::pose_of(*town.simulation, taken.body).value().position;
    EXPECT_EQ(town.life.take_car(parked, 0.1f).value().body, taken.body);
}

}  // namespace
}  // namespace sprawl::ai
