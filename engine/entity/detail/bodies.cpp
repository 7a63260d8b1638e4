#include <sprawl/core/hash.h>
#include <sprawl/entity/detail/bodies.h>
#include <sprawl/physics/bodies.h>
#include <sprawl/physics/simulation.h>
#include <sprawl/trace/log.h>

namespace sprawl::entity::detail {
namespace {

using physics::ProxyId;

static_assert(int(Motion::kinematic) == int(physics::Motion::kinematic) &&
              int(Motion::dynamic) == int(physics::Motion::dynamic));

physics::Shape shape_of(const Body& body) {
    const float radius = body.size.x / 2;
    switch (body.form) {
        case Form::box:
            return physics::Shape::box(body.size * 0.5f, body.centre);
        case Form::sphere:
            return physics::Shape::sphere(radius, body.centre);
        case Form::cylinder:
            return physics::Shape::cylinder(radius, body.size.y, body.centre);
        case Form::capsule:
            return physics::Shape::capsule(radius, body.size.y, body.centre);
    }
    return {};
}

std::uint32_t build_of(const Body& body) {
    std::uint64_t hash = hash_combine(std::to_underlying(body.form), std::to_underlying(body.motion));
    for (const float3 triple : {body.size, body.centre, float3{body.mass, body.friction, body.restitution}}) {
        for (const float value : triple.lanes) hash = hash_combine(hash, std::bit_cast<std::uint32_t>(value));
    }
    return std::uint32_t(hash);
}

}  // namespace

Bodies::~Bodies() {
    store_.for_each<Body>([this](EntityId, Body& body) { release(body); });
}

EntityId Bodies::owner_of(const physics::Touched& touched) const {
    const std::optional<Location> location = store_.find(EntityId{touched.tag});
    const Body* const body = location ? location->find<Body>() : nullptr;
    // Other systems' tags may be any number.
    return body && body->proxy == touched.part.proxy ? EntityId{touched.tag} : EntityId::none;
}

void Bodies::read_back(Outbox outbox) {
    if (!simulation_) return;
    store_.for_each<Transform, Body>([this](EntityId, Transform& place, Body& body) {
        if (body.motion != Motion::dynamic || place != body.known) return;
        const std::optional<physics::BodyState> state = physics::state_of(*simulation_, body.proxy);
        if (!state) return;
        body.known = place = {state->pose.position, state->pose.rotation};
        body.velocity = state->linear_velocity;
        body.spin = state->angular_velocity;
    });
    for (const physics::Contact& contact : simulation_->contacts()) {
        const EntityId first = owner_of(contact.first), second = owner_of(contact.second);
        const auto tell = [&](EntityId to, EntityId other, const physics::Touched& body, float3 normal) {
            if (to != EntityId::none)
                outbox.send(to, Touch{other, body, contact.position, normal, contact.speed, contact.impulse});
        };
        tell(first, second, contact.second, contact.normal);
        tell(second, first, contact.first, -contact.normal);
    }
}

void Bodies::write() {
    if (!simulation_) return;
    store_.for_each<const Transform, const Lod, Body>(
        [this](EntityId id, const Transform& place, const Lod& lod, Body& body) {
            const float3 impulse = std::exchange(body.impulse, {});
            if (!body.is_solid || lod.level != Detail::near) return release(body);
            if (const std::uint32_t build = build_of(body); std::exchange(body.build, build) != build) release(body);
            if (body.proxy == ProxyId::none) create(id, place, body);
            const physics::Writer writer{*simulation_, std::to_underlying(id)};
            if (std::exchange(body.known, place) != place) {
                const auto move = body.motion == Motion::kinematic ? physics::move_to : physics::set_pose;
                move(writer, body.proxy, {place.position, place.rotation});
            }
            if (impulse != float3{}) physics::add_impulse(writer, body.proxy, impulse);
        });
}

void Bodies::create(EntityId id, const Transform& place, Body& body) {
    const Result<ProxyId> proxy = physics::create(*simulation_, {.shape = shape_of(body),
                                                                 .pose = {place.position, place.rotation},
                                                                 .motion = physics::Motion(body.motion),
                                                                 .tag = std::to_underlying(id),
                                                                 .linear_velocity = body.velocity,
                                                                 .angular_velocity = body.spin,
                                                                 .mass = body.mass,
                                                                 .friction = body.friction,
                                                                 .restitution = body.restitution});
    if (!proxy && !std::exchange(body.was_refused, true))
        trace::warn("the entity ", std::to_underlying(id), " has no body: ", proxy.error().message);
    body.proxy = proxy.value_or(ProxyId::none);
    body.known = place;
}

void Bodies::release(const Location& location) {
    if (Body* const body = location.find<Body>()) release(*body);
}

void Bodies::release(Body& body) {
    if (body.proxy != ProxyId::none) physics::destroy(*simulation_, std::exchange(body.proxy, ProxyId::none));
}

}  // namespace sprawl::entity::detail
