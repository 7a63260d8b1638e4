#include <sprawl/jobs/scheduler.h>
#include <sprawl/memory/scratch.h>
#include <sprawl/physics/detail/casts.h>
#include <sprawl/physics/detail/core.h>
#include <sprawl/physics/detail/step.h>
#include <sprawl/trace/log.h>

namespace sprawl::physics::detail {
namespace {

/// With fewer awake bodies each, workers cost more to wake than they save.
constexpr std::size_t kBodiesPerWorker = 24;
/// A body that falls faster than this is checked for having any scenery beneath it.
constexpr float kLongFallSpeed = 8;
constexpr float kDeepestFall = 2000;

bool has_ground(const Core& core, const Slot& slot) {
    const float size = slot.body->GetShape()->GetLocalBounds().GetExtent().Length() + length(slot.centre_of_mass);
    return core.ground == nullptr ||
           core.ground->is_loaded(slot.state.pose.position, size + length(slot.state.linear_velocity) * kStepSeconds);
}

/// While it is held it is kinematic, so that nothing wakes or moves it. Its state keeps its velocities.
void set_held(Core& core, Slot& slot, bool is_held) {
    slot.state.is_held = is_held;
    if (slot.walker) return slot.walker->lose_footing();
    const JPH::BodyID id = slot.body->GetID();
    if (is_held) {
        core.bodies.DeactivateBody(id);
        core.bodies.SetMotionType(id, JPH::EMotionType::Kinematic, JPH::EActivation::DontActivate);
    } else {
        core.bodies.SetMotionType(id, JPH::EMotionType::Dynamic, JPH::EActivation::Activate);
        core.bodies.SetLinearAndAngularVelocity(id, to_jolt(slot.state.linear_velocity),
                                                to_jolt(slot.state.angular_velocity));
    }
}

void hold_and_release(Core& core) {
    memory::Scratch scratch;
    Vector<Slot*> changing{scratch};
    for (Slot* const slot : core.held) {
        if (has_ground(core, *slot)) changing.push_back(slot);
    }
    if (core.ground != nullptr) {
        for (const JPH::BodyID id : core.awake()) {
            Slot& slot = core.slot(id);
            if (slot.body->IsDynamic() && !has_ground(core, slot)) changing.push_back(&slot);
        }
        for (Slot* const slot : core.walkers) {
            if (!slot->state.is_held && !has_ground(core, *slot)) changing.push_back(slot);
        }
    }
    if (changing.empty()) return;
    const std::scoped_lock closed{core.proxies.gate};
    for (Slot* const slot : changing) {
        set_held(core, *slot, !slot->state.is_held);
        if (slot->state.is_held) core.held.push_back(slot);
        core.watch(*slot);
    }
    erase_if(core.held, [](const Slot* slot) { return !slot->state.is_held; });
}

void walk(Core& core, const Slot& slot) {
    if (slot.state.is_held || !slot.state.collides) {
        slot.walker->lose_footing();
        if (!slot.state.collides) slot.walker->velocity = {};
        slot.body->SetLinearVelocity(JPH::Vec3::sZero());
        return;
    }
    core.bodies.ActivateBody(slot.body->GetID());
    slot.walker->walk(*slot.body, core.scratch);
}

void catch_if_fallen_through(Core& core, const Slot& slot) {
    JPH::Body& body = *slot.body;
    if (body.GetLinearVelocity().GetY() > -kLongFallSpeed || !slot.state.collides) return;
    if (slot.motion != Motion::dynamic && !slot.walker) return;
    const float3 centre = from_jolt(body.GetCenterOfMassPosition()), down{0, -kDeepestFall, 0};
    constexpr auto kBothSides = JPH::EBackFaceMode::CollideWithBackFaces;
    if (first_scenery(core.jolt, centre, down, kBothSides)) return;
    const std::optional<RayHit> above = first_scenery(core.jolt, centre, -down, kBothSides);
    if (!above || above->normal.y <= 0) return;

    ++core.counts.fell_through;
    const float rise = above->fraction * kDeepestFall + centre.y - body.GetWorldSpaceBounds().mMin.GetY() + 0.5f;
    core.bodies.SetPosition(body.GetID(), body.GetPosition() + JPH::Vec3{0, rise, 0}, JPH::EActivation::Activate);
    body.SetLinearVelocity(JPH::Vec3::sZero());
    if (slot.walker) slot.walker->velocity = {};
}

/// Returns whether it may change in the next step without a write.
bool publish(const Core& core, Slot& slot) {
    JPH::Body& body = *slot.body;
    BodyState& state = slot.state;
    slot.pose_before = state.pose;
    state.is_asleep = !body.IsActive() && !state.is_held;
    if (!state.is_held) {
        state.pose = {translated(core.origin, from_jolt(body.GetPosition())), from_jolt(body.GetRotation())};
        state.linear_velocity = from_jolt(body.GetLinearVelocity());
        state.angular_velocity = from_jolt(body.GetAngularVelocity());
    }
    state.displacement = offset_between(slot.pose_before.position, state.pose.position);
    if (std::exchange(slot.stops, false)) body.ResetMotion();
    return body.IsActive() || state.pose.position != slot.pose_before.position;
}

void publish(Core& core) {
    const std::scoped_lock closed{core.proxies.gate};
    erase_if(core.watched, [&](Slot* slot) { return !(slot->is_watched = publish(core, *slot)); });
    for (const Slot* slot : core.cars) slot->car->shown_before = std::exchange(slot->car->shown, slot->car->look());
    for (const Slot* slot : core.walkers) slot->walker->shown_on_ground = slot->walker->is_on_ground();
    core.counts.bodies = std::uint32_t(core.all.size());
    core.counts.awake_bodies = std::uint32_t(core.awake().size());
    core.counts.vehicles = std::uint32_t(core.cars.size());
    core.counts.held_bodies = std::uint32_t(core.held.size());
    core.shown_counts = core.counts;
}

}  // namespace

void Core::prepare() {
    const StepMemory memory;
    const std::scoped_lock closed{bodies_gate};
    flush();
    for (const Slot* car : cars) {
        const Controls& controls = car->car->controls;
        const bool is_driven = controls.throttle != 0 && !car->state.is_held;
        if (is_driven) bodies.ActivateBody(car->body->GetID());
    }
    hold_and_release(*this);
    for (const Slot* walker : walkers) walk(*this, *walker);
}

void Core::drive(Slot& vehicle) const {
    const bool rolls = vehicle.body->IsActive() && vehicle.body->IsDynamic() && vehicle.state.collides;
    rolls ? vehicle.car->drive(jolt, *vehicle.body) : vehicle.car->rest();
}

void Core::update() {
    const StepMemory memory;
    const std::scoped_lock closed{bodies_gate};
    const std::size_t most =
        std::min<std::size_t>(jobs::Scheduler::current().worker_count(), JPH::PhysicsUpdateContext::cMaxConcurrency);
    jobs.begin(unsigned(std::clamp<std::size_t>(awake().size() / kBodiesPerWorker, 1, most)));
    const JPH::EPhysicsUpdateError error = jolt.Update(kStepSeconds, 1, &scratch, &jobs);
    if (error != JPH::EPhysicsUpdateError::None && !std::exchange(has_warned, true)) {
        trace::warn("Too many bodies touch, so some sink into each other: raise physics::Limits::contacts");
    }
    contacts.put_in_order();
    for (const JPH::BodyID id : awake()) {
        Slot& moving = slot(id);
        watch(moving);
        catch_if_fallen_through(*this, moving);
    }
    publish(*this);
}

}  // namespace sprawl::physics::detail
