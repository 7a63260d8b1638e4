#include "yard.h"

namespace sprawl::physics {
namespace {

constexpr float3 kUp{0, 1, 0}, kForward{0, 0, 1};
constexpr VehicleModel kLorry{.size = {2.04f, 3.1f, 5.6f},
                              .front_axle = 1.92f,
                              .rear_axle = -1.5f,
                              .track = 1.8f,
                              .wheel_radius = 0.38f,
                              .mass = 4000};

struct Drive : Yard {
    explicit Drive(float speed = 0, const VehicleModel& model = {})
        : car{create_vehicle(simulation, {.model = model, .linear_velocity = kForward * speed}).value()} {}

    void hold(const Controls& controls, float seconds, const std::function<void()>& after_each = {}) {
        set_controls(me, car, controls);
        step(int(seconds * 60), [&] {
            least_upright = min(least_upright, axis(car, kUp).y);
            highest = max(highest, place(car).y);
            if (after_each) after_each();
        });
    }
    [[nodiscard]] float speed() const { return vehicle_state(simulation, car)->speed; }
    [[nodiscard]] float slide_angle() const {
        return std::acos(min(dot(normalize(state(car).linear_velocity), axis(car, kForward)), 1.0f));
    }

    ProxyId car;
    float least_upright = 1;
    float highest = 0;
};

TEST(Vehicle, AcceleratesBrakesReversesAndRestsAsItsModelSays) {
    Drive drive;
    const VehicleModel model;
    drive.hold({.throttle = 1}, 6);
    EXPECT_NEAR(drive.speed(), model.top_speed * std::tanh(model.acceleration * 6 / model.top_speed), 0.5f);
    EXPECT_NEAR(drive.place(drive.car).x, 0, 0.05f);

    const float from = drive.place(drive.car).z, speed = drive.speed();
    drive.hold({.brake = 1}, 5);
    const float shortest = speed * speed / (2 * model.grip * kGravity);
    EXPECT_NEAR(drive.place(drive.car).z - from, shortest * 1.1f, shortest * 0.1f);
    EXPECT_TRUE(drive.state(drive.car).is_asleep);
    for (const Wheel& wheel : vehicle_state(drive.simulation, drive.car)->wheels) {
        EXPECT_NEAR(drive.place(drive.car).y + wheel.centre.y, model.wheel_radius, 0.01f);
    }
    drive.hold({.throttle = -1}, 4);
    EXPECT_NEAR(drive.speed(), -12, 0.5f);
    EXPECT_GT(drive.least_upright, 0.995f);
}

TEST(Vehicle, FollowsTheBendThatItIsSteeredFor) {
    for (const auto& [speed, radius] : {std::pair{6.0f, 8.0f}, {15.0f, 30.0f}, {kFast, 150.0f}}) {
        Drive drive{speed};
        for (int step = 0; step < 180; ++step) {
            drive.hold({.throttle = speed - drive.speed() + 0.2f, .steer = steer_for({}, drive.speed(), 1 / radius)},
                       1.01f / 60);
        }
        EXPECT_NEAR(drive.speed() / -drive.state(drive.car).angular_velocity.y, radius, radius * 0.12f) << speed;
        EXPECT_LT(drive.place(drive.car).x, 0);
    }
}

TEST(Vehicle, NeitherSpinsNorRollsInASlalomOrOverKerbs) {
    for (const VehicleModel& model : {VehicleModel{}, kLorry}) {
        for (const float speed : {15.0f, kFast, 55.0f}) {
            SCOPED_TRACE(testing::Message{} << model.mass << " kg at " << speed);
            Drive drive{speed, model};
            for (float z = 20; z < 300; z += 35) {
                drive.add_scenery(Shape::box({300, 0.125f, 5}), {at(0, 0, z), Quat::from_axis_angle(kUp, 0.3f)});
            }
            float worst_slide = 0;
            const auto watch = [&] { worst_slide = max(worst_slide, drive.slide_angle()); };
            for (int turn = 0; turn < 6; ++turn)
                drive.hold({.throttle = 0.6f, .steer = turn % 2 == 0 ? 1.0f : -1.0f}, 0.9f, watch);
            drive.hold({.brake = 1, .steer = 1}, 0.7f, watch);
            EXPECT_GT(drive.least_upright, 0.98f);
            EXPECT_LT(drive.highest, 0.3f);
            EXPECT_LT(worst_slide, radians(20.0f));
            drive.hold({.throttle = 1}, 1.5f);
            EXPECT_LT(abs(drive.state(drive.car).angular_velocity.y), 0.05f);
        }
    }
}

TEST(Vehicle, SwingsRoundOnTheHandbrakeAndGetsOffItsRoof) {
    Drive drive{20};
    drive.hold({.steer = 1, .handbrake = true}, 0.8f);
    EXPECT_GT(drive.slide_angle(), radians(25.0f));
    EXPECT_GT(vehicle_state(drive.simulation, drive.car)->wheels[2].skid, 0.5f);
    drive.hold({.throttle = 1}, 2);
    EXPECT_LT(drive.slide_angle(), radians(3.0f));
    EXPECT_GT(drive.least_upright, 0.98f);

    set_pose(drive.me, drive.car, {at(0, 1.6f, 0), Quat::from_axis_angle(kForward, kPi)});
    set_linear_velocity(drive.me, drive.car, {});
    drive.hold({}, 2);
    drive.hold({.throttle = 1}, 4);
    EXPECT_GT(drive.axis(drive.car, kUp).y, 0.98f);
}

TEST(Vehicle, StaysParkedOnAHillAndStopsAtAThinWall) {
    Drive drive;
    const Quat slope = Quat::from_axis_angle(normalize(float3{1, 0, 1}), 0.25f);
    drive.add_scenery(Shape::box({9, 0.1f, 9}, {0, -0.1f, 0}), {at(0, 10, 0), slope});
    set_pose(drive.me, drive.car, {at(0, 10, 0), slope});
    drive.hold({}, 5);
    EXPECT_LT(distance(drive.place(drive.car), float3(0, 10, 0)), 0.1f);

    const std::array<float3, 3> wall{{{-50, -1, 0}, {0, 50, 0}, {50, -1, 0}}};
    drive.add_scenery(Shape::mesh(wall, std::array{uint3{0, 1, 2}}).value(), {at(100, 0, 30)});
    set_pose(drive.me, drive.car, {at(100, 0, 0)});
    set_linear_velocity(drive.me, drive.car, kForward * 58.0f);
    drive.highest = 0;
    drive.hold({.throttle = 1}, 3);
    EXPECT_NEAR(drive.place(drive.car).z, 30 - 2.25f, 0.2f);
    EXPECT_LT(drive.highest, 1);
}

TEST(Origin, MovesEveryKilometreWithNoJump) {
    Drive drive{kFast};
    float3 last_step = kForward * (kFast / 60);
    float worst = 0;
    for (int step = 0; step < 60 * 50; ++step) {
        drive.simulation.set_focus(drive.state(drive.car).pose.position);
        drive.hold({.throttle = (kFast - drive.speed()) * 0.2f + 0.01f}, 1.01f / 60);
        const float3 moved = drive.state(drive.car).displacement;
        worst = max(worst, distance(std::exchange(last_step, moved), moved));
    }
    EXPECT_NEAR(drive.place(drive.car).z, kFast * 50, 10);
    EXPECT_EQ(drive.simulation.counts().origin_moves, 2u);
    EXPECT_LT(worst, 1e-3f);
}

TEST(Character, ClimbsStepsAndGentleSlopesButNotWallsOrSteepOnes) {
    const auto height_reached = [](const Shape& obstacle, Quat tilt = {}) {
        Yard yard;
        yard.add_scenery(obstacle, {at(0, 0, 2), tilt});
        const ProxyId walker = create_character(yard.simulation, {}).value();
        set_walk(yard.me, walker, kForward * 3.0f);
        yard.step(120);
        EXPECT_TRUE(is_on_ground(yard.simulation, walker));
        return yard.place(walker).y;
    };
    const auto step = [](float height) { return Shape::box({5, height, 10}, {0, 0, 10}); };
    EXPECT_NEAR(height_reached(step(0.125f)), 0.125f, 0.03f);
    EXPECT_NEAR(height_reached(step(0.35f)), 0.35f, 0.03f);
    EXPECT_NEAR(height_reached(step(0.7f)), 0, 0.03f);
    EXPECT_GT(height_reached(step(0.01f), Quat::from_axis_angle({-1, 0, 0}, radians(30.0f))), 1.5f);
    EXPECT_LT(height_reached(step(0.01f), Quat::from_axis_angle({-1, 0, 0}, radians(65.0f))), 0.3f);
}

TEST(Character, WalksAtItsSpeedJumpsAsHighAsItShouldAndDoesNotStopACar) {
    Drive drive;
    const CharacterDesc desc{.pose = {at(-10, 0, 40)}, .tag = 9};
    const ProxyId walker = create_character(drive.simulation, desc).value();
    set_walk(drive.me, walker, {5, 0, 0});
    drive.step(120);
    set_walk(drive.me, walker, {});
    jump(drive.me, walker);
    float highest = 0;
    drive.step(90, [&] { highest = max(highest, drive.place(walker).y); });
    EXPECT_NEAR(highest, desc.jump_speed * desc.jump_speed / (2 * kGravity), 0.06f);
    EXPECT_NEAR(drive.place(walker).x, 0.8f, 0.9f);

    set_position(drive.me, walker, at(0, 0, 40));
    bool was_hit = false;
    drive.hold({.throttle = 1}, 4, [&] {
        for (const Contact& contact : drive.simulation.contacts())
            was_hit |= contact.first.tag + contact.second.tag == 9;
    });
    EXPECT_GT(drive.speed(), 30);
    EXPECT_TRUE(was_hit || drive.place(walker).z > 45);
}

}  // namespace
}  // namespace sprawl::physics
