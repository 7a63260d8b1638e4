// How creations, destructions and writes reach Jolt. It repeats only if bodies get the same ids, so they come and go in
// an order that does not depend on which job asked first.
#include <sprawl/memory/scratch.h>
#include <sprawl/physics/detail/core.h>
#include <sprawl/physics/detail/step.h>

namespace sprawl::physics::detail {
namespace {

constexpr std::int64_t kOriginStep = std::int64_t(1024 * kFixedStepsPerMetre);
/// More than half a step, so that driving to and fro over a border moves nothing.
constexpr std::int64_t kFarthestFocus = kOriginStep * 5 / 8;

auto order_of_arrival(const Slot* slot) {
    const int3 place = slot->state.pose.position.fixed;
    return std::tuple{slot->name.tag, place.x, place.y, place.z, slot->name.part.index, slot->name.layer};
}

void place(Core& core, const Slot& slot) {
    core.bodies.SetPositionAndRotation(slot.body->GetID(), core.local(slot.state.pose.position),
                                       to_jolt(slot.state.pose.rotation), JPH::EActivation::DontActivate);
}

void add(Core& core, std::span<Slot*> slots, memory::Source& scratch) {
    if (slots.empty()) return;
    std::ranges::sort(slots, {}, order_of_arrival);
    Vector<JPH::BodyID> ids{scratch};
    ids.reserve(slots.size());
    for (Slot* const slot : slots) {
        JPH::Body& body = *slot->body;
        core.bodies.AssignBodyID(&body);
        place(core, *slot);
        ids.push_back(body.GetID());
        core.all.push_back(slot);
        if (slot->car) core.cars.push_back(slot);
        if (slot->walker) core.walkers.push_back(slot);
        if (slot->motion == Motion::fixed) continue;
        body.SetLinearVelocityClamped(to_jolt(slot->state.linear_velocity));
        body.SetAngularVelocityClamped(to_jolt(slot->state.angular_velocity));
    }
    const int count = int(ids.size());
    core.bodies.AddBodiesFinalize(ids.data(), count, core.bodies.AddBodiesPrepare(ids.data(), count),
                                  JPH::EActivation::Activate);
}

void wake_neighbours(Core& core, const JPH::Body& body) {
    // The boxes in Jolt's trees are loose, by how much depends on timing. The bodies' own are exact.
    struct Waker final : JPH::CollideShapeBodyCollector {
        Waker(Core& in, const JPH::AABox& box) : core{in}, around{box} { around.ExpandBy(JPH::Vec3::sReplicate(0.1f)); }
        void AddHit(const JPH::BodyID& id) override {
            const JPH::Body& found = *core.slot(id).body;
            if (found.IsDynamic() && around.Overlaps(found.GetWorldSpaceBounds())) core.bodies.ActivateBody(id);
        }
        Core& core;
        JPH::AABox around;
    } waker{core, body.GetWorldSpaceBounds()};
    core.jolt.GetBroadPhaseQuery().CollideAABox(waker.around, waker, JPH::SpecifiedBroadPhaseLayerFilter{kMovingTree});
}

void remove(Core& core, std::span<Slot*> slots, memory::Source& scratch) {
    if (slots.empty()) return;
    std::ranges::sort(slots, {}, [](const Slot* slot) { return slot->body->GetID().GetIndex(); });
    Vector<JPH::BodyID> ids{scratch};
    ids.reserve(slots.size());
    for (const Slot* slot : slots) wake_neighbours(core, *slot->body);
    for (Slot* const slot : slots) ids.push_back(std::exchange(slot->body, nullptr)->GetID());
    Vector<JPH::BodyID> shuffled = ids;
    core.bodies.RemoveBodies(shuffled.data(), int(shuffled.size()));
    core.bodies.DestroyBodies(ids.data(), int(ids.size()));
    for (Vector<Slot*>* list : {&core.all, &core.cars, &core.walkers, &core.held, &core.watched}) {
        erase_if(*list, [](const Slot* slot) { return slot->body == nullptr; });
    }
    core.proxies.release(slots);
}

void apply_to_walker(const Slot& slot, const Changes& changes) {
    Walker& walker = *slot.walker;
    if (changes.position) walker.lose_footing();
    if (changes.linear_velocity) walker.velocity = *changes.linear_velocity;
    if (changes.impulse) walker.velocity += *changes.impulse / slot.mass;
    if (changes.displacement || changes.target) walker.displacement = slot.state.displacement;
    walker.wish = changes.walk.value_or(walker.wish);
    walker.jumps |= changes.jumps.has_value();
}

/// Returns whether it should wake.
bool apply_motion(Slot& slot, const Changes& changes) {
    JPH::Body& body = *slot.body;
    const BodyState& state = slot.state;
    if (changes.linear_velocity || changes.impulse) body.SetLinearVelocityClamped(to_jolt(state.linear_velocity));
    if (changes.linear_velocity) slot.stops = false;
    if (changes.angular_velocity) body.SetAngularVelocityClamped(to_jolt(state.angular_velocity));
    if (changes.angular_impulse && body.IsDynamic()) body.AddAngularImpulse(to_jolt(*changes.angular_impulse));
    if (changes.displacement || changes.target) {
        body.MoveKinematic(body.GetPosition() + to_jolt(state.displacement),
                           changes.target ? to_jolt(changes.target->rotation) : body.GetRotation(), kStepSeconds);
        body.SetLinearVelocityClamped(body.GetLinearVelocity());
        slot.stops = slot.motion == Motion::kinematic;
    }
    return changes.position || changes.rotation || changes.linear_velocity || changes.angular_velocity ||
           changes.impulse || changes.angular_impulse || changes.displacement || changes.target || changes.collides;
}

void apply(Core& core, Slot& slot, const Changes& changes) {
    JPH::Body& body = *slot.body;
    const BodyState& state = slot.state;
    const bool is_moved = changes.position || changes.rotation;
    if (changes.collides || (is_moved && slot.motion == Motion::fixed)) wake_neighbours(core, body);
    if (is_moved) place(core, slot);
    if (changes.collides || changes.is_queryable) {
        core.bodies.SetObjectLayer(body.GetID(), object_layer(slot.name.layer, slot.motion != Motion::fixed,
                                                              state.collides, state.is_queryable));
    }
    if (slot.motion == Motion::fixed) return;

    if (changes.damping) {
        body.GetMotionProperties()->SetLinearDamping(state.damping.linear);
        body.GetMotionProperties()->SetAngularDamping(state.damping.angular);
    }
    if (slot.car && changes.controls) slot.car->controls = *changes.controls;
    if (slot.walker) {
        apply_to_walker(slot, changes);
    } else if (!state.is_held && apply_motion(slot, changes)) {
        core.bodies.ActivateBody(body.GetID());
    }
    core.watch(slot);
}

}  // namespace

void Core::follow_focus() {
    const auto level = std::bit_cast<int2>(focus_xz.load());
    const int3 focus{level.x, focus_y.load(), level.y};
    const WorldPosition before = origin;
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(std::int64_t{focus[axis]} - origin.fixed[axis]) <= kFarthestFocus) continue;
        const double steps = clamp(round(focus[axis] / double(kOriginStep)), -15.0, 15.0);
        origin.fixed[axis] = int(std::int64_t(steps) * kOriginStep);
    }
    if (origin == before) return;
    // Jolt keeps contacts relative to their bodies, so they last through this.
    for (const Slot* moved : all) place(*this, *moved);
    jolt.OptimizeBroadPhase();
    ++counts.origin_moves;
}

void Core::flush() {
    follow_focus();
    memory::Scratch room;
    Requests requests{room};
    proxies.take(requests);
    add(*this, requests.created, room);
    for (const auto& [written, changes] : requests.changed) apply(*this, *written, changes);
    remove(*this, requests.destroyed, room);
}

}  // namespace sprawl::physics::detail
