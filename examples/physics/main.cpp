// A crate is dropped and kicked, a lift rises, and a car drives through a gate that has been opened.

#include <sprawl/frame/systems.h>
#include <sprawl/jobs/scheduler.h>
#include <sprawl/physics/bodies.h>
#include <sprawl/physics/queries.h>
#include <sprawl/physics/simulation.h>
#include <sprawl/physics/vehicle.h>

#include <print>

using namespace sprawl;
using namespace sprawl::physics;

WorldPosition at(float x, float y, float z) { return translated({}, {x, y, z}); }

int main() {
    jobs::Scheduler scheduler;
    frame::Systems systems;
    auto& simulation = systems.add<Simulation>();
    const Writer writer{simulation};  // Any job may write. It takes effect at the next step.
    const auto run_steps = [&](std::uint32_t steps) {
        jobs::Builder chain;
        systems.add_frame(chain, {.steps = steps});
        scheduler.run_until(chain.finish());
    };
    const auto add_box = [&](float3 half_size, WorldPosition centre, Motion motion, Layer layer = Layer::other) {
        return create(simulation, {Shape::box(half_size), {centre}, motion, layer}).value();
    };
    const auto place_of = [&](ProxyId body) { return offset_between({}, pose_of(simulation, body)->position); };

    add_box({200, 1, 200}, at(0, -1, 0), Motion::fixed, Layer::scenery);
    const ProxyId crate = add_box(float3(0.5f), at(10, 3, 0), Motion::dynamic);
    run_steps(120);
    std::println("the crate lands with its middle {:.1f} m up", place_of(crate).y);

    // It weighs 10 kg, and its inertia is 10 / 6 kg m².
    set_position(writer, crate, at(10, 50, 0));
    set_rotation(writer, crate, Quat::from_axis_angle({0, 1, 0}, radians(45.0f)));
    set_damping(writer, crate, {.linear = 0, .angular = 0});
    add_impulse_at(writer, crate, {50, 0, 0}, at(10, 50, 0.1f));
    add_angular_impulse(writer, crate, {0, 5, 0});
    run_steps(60);
    const BodyState kicked = state_of(simulation, crate).value();
    std::println("kicked, it flies at {:.1f} m/s and spins at {:.1f} rad/s", kicked.linear_velocity.x,
                 kicked.angular_velocity.y);

    const ProxyId lift = add_box({1, 0.1f, 1}, at(-10, 1, 0), Motion::kinematic);
    set_displacement(writer, lift, {0, 0.5f, 0});
    run_steps(60);
    std::println("the lift stops {:.1f} m up", place_of(lift).y);

    const ProxyId gate = add_box({3, 2, 0.5f}, at(0, 2, 20), Motion::fixed);
    const ProxyId car = create_vehicle(simulation, {}).value();
    simulation.flush();
    const std::optional<Hit> ahead = cast_ray(simulation, at(0, 1, 0), {0, 0, 100}, {.except = car});
    std::println("the gate is {:.1f} m ahead", 100 * ahead.value().fraction);

    std::array<Touched, 4> room;
    const std::span<Touched> near = overlap(simulation, Shape::sphere(1), {at(0, 2, 19)}, room);
    std::println("bodies within a metre of its front: {}", near.size());

    set_collides(writer, gate, false);
    set_queryable(writer, gate, false);
    set_controls(writer, car, {.throttle = 1});
    run_steps(240);
    std::println("the car is {} the gate", place_of(car).z > 25 ? "past" : "stuck at");
}
