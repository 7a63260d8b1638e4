// bench_physics
// Our step is the whole physics stage: the flush, the list of contacts and the states for readers too. The peer's is
// Jolt's update alone. Jolt has one allocator for a process, so both use ours.

#include "scene.h"
#include "support/comparison.h"

#include <sprawl/frame/systems.h>
#include <sprawl/jobs/scheduler.h>
#include <sprawl/physics/bodies.h>
#include <sprawl/physics/simulation.h>

int main() {
    using namespace sprawl;
    using namespace bench;
    jobs::Scheduler scheduler;
    frame::Systems systems;
    auto& simulation = systems.add<physics::Simulation>();
    const auto add = [&](const physics::BodyDesc& body) { return physics::create(simulation, body).value(); };
    add({.shape = physics::Shape::box(kFloorHalfSize), .motion = physics::Motion::fixed, .friction = kFriction});
    const physics::Shape shape = physics::Shape::box(float3(kCrateHalfSize));
    std::vector<physics::ProxyId> crates;
    for (std::size_t index = 0; index < kCrates; ++index) {
        crates.push_back(add({.shape = shape,
                              .pose = {translated({}, place_of(index))},
                              .tag = index + 1,
                              .mass = kCrateMass,
                              .friction = kFriction}));
    }
    simulation.flush();

    const auto ours = [&, step = std::size_t{0}] mutable {
        for (const std::size_t end = step + kStepsInARun; step < end; ++step) {
            for (std::size_t index = 0; index < kCrates; ++index) {
                if (is_tossed(index, step)) physics::add_impulse({simulation}, crates[index], kToss);
            }
            jobs::Builder chain{jobs::Priority::critical};
            systems.add_step(chain);
            scheduler.run_until(chain.finish());
        }
        std::uint64_t sum = 0;
        for (const physics::ProxyId crate : crates) sum = checksum(sum, state_of(simulation, crate)->linear_velocity);
        return sum;
    };
    Comparisons comparisons{""};
    comparisons.compare("physics_step", kStepsInARun, ours, {{"jolt", make_plain_jolt(scheduler.worker_count())}});
    comparisons.print_json();
}
