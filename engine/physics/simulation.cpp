#include <sprawl/physics/detail/core.h>
#include <sprawl/physics/detail/step.h>

namespace sprawl::physics {
namespace {

constexpr std::size_t kCarsPerJob = 6;

Unique<detail::Core> make_core(const Limits& limits) {
    detail::start_jolt();
    return make_unique_in<detail::Core>(memory::pools::physics, limits);
}

/// Jolt's constraints take most of it.
JPH::uint scratch_bytes(const Limits& limits) {
    return JPH::uint(1_MiB + limits.contacts * 1_KiB + limits.bodies * 128);
}

}  // namespace

detail::JoltWorld::JoltWorld(const Limits& limits) {
    system.Init(limits.bodies, 0, limits.contacts * 2, limits.contacts, rules, rules, rules);
    system.SetGravity({0, -kGravity, 0});
}

detail::Core::Core(const Limits& limits)
    : world{limits}, scratch{scratch_bytes(limits)}, proxies{limits, bodies}, contacts{limits, jolt, origin} {
    jolt.SetContactListener(&contacts);
    for (Vector<Slot*>* list : {&all, &held, &watched}) list->reserve(limits.bodies);
    cars.reserve(limits.vehicles);
    walkers.reserve(limits.characters);
}

Simulation::Simulation(const Limits& limits)
    : WorldSystem{"physics", {frame::Stage::physics}}, core_{make_core(limits)} {
    provide<Simulation>(*this);
}

Simulation::~Simulation() = default;

void Simulation::run(frame::Stage, const frame::Time& time, jobs::Builder& chain) {
    detail::Core& core = *core_;
    if (core.ground != nullptr) core.ground->add_update(chain, time);
    chain.add("physics.flush", [&core] {
        core.prepare();
        jobs::Builder::children().parallel_for_batches("physics.vehicles", core.cars.size(), kCarsPerJob,
                                                       [&core](std::size_t begin, std::size_t end) {
                                                           for (; begin < end; ++begin) core.drive(*core.cars[begin]);
                                                       });
    });
    chain.add("physics.step", [&core] { core.update(); });
}

void Simulation::flush() {
    const detail::StepMemory memory;
    const std::scoped_lock closed{core_->bodies_gate};
    core_->flush();
    // Otherwise only a step takes back the room that added bodies use in Jolt's trees.
    core_->jolt.OptimizeBroadPhase();
}

void Simulation::set_ground(Ground* ground) { core_->ground = ground; }

void Simulation::set_focus(WorldPosition position) {
    core_->focus_xz = std::bit_cast<std::uint64_t>(int2{position.fixed.x, position.fixed.z});
    core_->focus_y = position.fixed.y;
}

std::span<const Contact> Simulation::contacts() const { return core_->contacts.listed(); }

Counts Simulation::counts() const {
    const std::shared_lock shared{core_->proxies.gate};
    return core_->shown_counts;
}

std::uint64_t Simulation::hash() const { return core_->proxies.hash(); }

}  // namespace sprawl::physics
