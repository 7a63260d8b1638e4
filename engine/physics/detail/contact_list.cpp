#include <sprawl/memory/pools.h>
#include <sprawl/memory/scratch.h>
#include <sprawl/physics/detail/contact_list.h>

namespace sprawl::physics::detail {
namespace {

/// Bodies that were touching already strike each other anew above this speed.
constexpr float kBlowSpeed = 1;
/// Past this depth, the normal says little of how one body came into the other.
constexpr float kDeep = 0.1f;

float inverse_mass(const JPH::Body& body) {
    return body.IsDynamic() ? body.GetMotionProperties()->GetInverseMass() : 0;
}

}  // namespace

ContactList::ContactList(const Limits& limits, const JPH::PhysicsSystem& jolt, const WorldPosition& origin)
    : jolt_{jolt},
      origin_{origin},
      heard_(limits.contacts, Heard{}, memory::pools::physics),
      listed_{memory::pools::physics} {
    listed_.reserve(limits.contacts);
}

void ContactList::OnContactAdded(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                                 JPH::ContactSettings& settings) {
    hear(first, second, manifold, settings, true);
}

void ContactList::OnContactPersisted(const JPH::Body& first, const JPH::Body& second,
                                     const JPH::ContactManifold& manifold, JPH::ContactSettings& settings) {
    hear(first, second, manifold, settings, false);
}

void ContactList::hear(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                       JPH::ContactSettings& settings, bool is_added) {
    const float strength =
        first.IsDynamic() && second.IsDynamic() ? FLT_MAX : slot_of(first.IsDynamic() ? second : first).yields_above;
    const JPH::RVec3 point = manifold.GetWorldSpaceContactPointOn1(0);
    const JPH::Vec3 approach = first.GetPointVelocity(point) - second.GetPointVelocity(point);
    const bool is_passing = strength != FLT_MAX && manifold.mPenetrationDepth > kDeep;
    const float speed = is_passing ? approach.Length() : max(approach.Dot(manifold.mWorldSpaceNormal), 0.0f);
    if (!is_added && speed < kBlowSpeed && strength == FLT_MAX) return;

    const float impulse = speed / (inverse_mass(first) + inverse_mass(second));
    const bool yields = settings.mIsSensor = impulse >= strength;
    if (!is_added || jolt_.WereBodiesInContact(first.GetID(), second.GetID())) {
        const bool is_blow = speed >= kBlowSpeed || (yields && strength > 0);
        if (!is_blow || (is_passing && !is_added)) return;
    }
    const std::size_t index = heard_count_.fetch_add(1, std::memory_order_relaxed);
    if (index >= heard_.size()) return;
    heard_[index] = {std::uint64_t{first.GetID().GetIndex()} << 32 | second.GetID().GetIndex(),
                     {slot_of(first).name, slot_of(second).name, translated(origin_, from_jolt(point)),
                      from_jolt(manifold.mWorldSpaceNormal), speed, impulse, yields}};
}

void ContactList::put_in_order() {
    memory::Scratch scratch;
    Vector<const Heard*> order{scratch};
    const std::span heard = std::span{heard_}.first(std::min(heard_count_.exchange(0), heard_.size()));
    order.reserve(heard.size());
    for (const Heard& one : heard) order.push_back(&one);
    // One job hears of all of a pair's contacts, so their order in the list does not depend on timing.
    std::ranges::sort(order, {}, [](const Heard* one) { return std::tuple{one->pair, -one->contact.speed, one}; });
    listed_.clear();
    for (std::uint64_t last_pair = ~0ull; const Heard* one : order) {
        if (std::exchange(last_pair, one->pair) != one->pair) listed_.push_back(one->contact);
    }
}

}  // namespace sprawl::physics::detail
