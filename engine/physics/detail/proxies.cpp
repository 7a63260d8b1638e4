#include <sprawl/core/hash.h>
#include <sprawl/memory/pools.h>
#include <sprawl/physics/detail/layers.h>
#include <sprawl/physics/detail/proxies.h>

namespace sprawl::physics::detail {
namespace {

using memory::pools::physics;

constexpr std::array kMotionTypes{JPH::EMotionType::Static, JPH::EMotionType::Kinematic, JPH::EMotionType::Dynamic};

Result<> check(const NewBody& part) {
    const BodyDesc& desc = part.desc;
    if (!desc.shape && !part.car) return fail(ErrorCode::bad_input, "a body has no shape");
    if (desc.shape && desc.motion != Motion::fixed && ShapeAccess::of(desc.shape)->MustBeStatic()) {
        return fail(ErrorCode::bad_input, "a body whose shape has a mesh must be fixed");
    }
    const float3 material{desc.friction, desc.restitution, desc.yields_above.value_or(0)};
    const float3 inertia{desc.mass, desc.damping.linear, desc.damping.angular};
    const bool is_possible = is_usable(desc.pose.rotation) && is_usable(desc.linear_velocity) &&
                             is_usable(desc.angular_velocity) && is_usable(material) && is_usable(inertia) &&
                             min_lane(min(material, inertia)) >= 0 && desc.mass >= 1e-3f;
    if (!is_possible) return fail(ErrorCode::bad_input, "a body's rotation, velocity, mass or material is impossible");
    return {};
}

/// The flush gives it its place, since the origin may move before then.
JPH::BodyCreationSettings settings_of(const NewBody& part) {
    const BodyDesc& desc = part.desc;
    JPH::BodyCreationSettings settings;
    settings.SetShape(ShapeAccess::of(desc.shape));
    settings.mMotionType = kMotionTypes[std::to_underlying(desc.motion)];
    settings.mObjectLayer = object_layer(desc.layer, desc.motion != Motion::fixed, true, true);
    if (desc.motion == Motion::dynamic) settings.mMotionQuality = JPH::EMotionQuality::LinearCast;
    settings.mFriction = desc.friction;
    settings.mRestitution = desc.restitution;
    settings.mLinearDamping = desc.damping.linear;
    settings.mAngularDamping = desc.damping.angular;
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    settings.mMassPropertiesOverride.mMass = desc.mass;
    if (part.car) part.car->describe(settings);
    return settings;
}

void fill(Slot& slot, NewBody& part, Part name, JPH::BodyInterface& bodies) {
    const BodyDesc& desc = part.desc;
    const float moves = desc.motion == Motion::fixed ? 0 : 1;
    slot.pose_before = {desc.pose.position, normalize(desc.pose.rotation)};
    slot.state = {.pose = slot.pose_before,
                  .linear_velocity = desc.linear_velocity * moves,
                  .angular_velocity = desc.angular_velocity * moves,
                  .damping = desc.damping};
    slot.name = {name, desc.tag, desc.layer};
    slot.body = bodies.CreateBodyWithoutID(settings_of(part));
    slot.body->SetUserData(reinterpret_cast<std::uintptr_t>(&slot));
    slot.motion = desc.motion;
    slot.mass = desc.mass;
    slot.yields_above = desc.motion == Motion::dynamic ? FLT_MAX : desc.yields_above.value_or(FLT_MAX);
    slot.centre_of_mass = from_jolt(slot.body->GetShape()->GetCenterOfMass());
    slot.car = std::move(part.car);
    slot.walker = std::move(part.walker);
    slot.is_watched = slot.stops = false;
}

void commit(Slot& slot, const Changes& changes) {
    BodyState& state = slot.state;
    overlay(changes, state);
    if (changes.position) slot.pose_before.position = state.pose.position;
    if (changes.rotation) slot.pose_before.rotation = state.pose.rotation;
    if (slot.motion == Motion::dynamic || slot.walker) state.linear_velocity += state.impulse / slot.mass;
    if (slot.motion == Motion::fixed) state.linear_velocity = state.angular_velocity = state.displacement = {};
    state.impulse = state.angular_impulse = {};
}

}  // namespace

Pose shown_pose(const Slot& slot, const StateBlock* pending, float share) {
    const Pose pose = blend(slot.pose_before, slot.state.pose, share);
    if (pending == nullptr) return pose;
    const Changes changes = resolve(pending, std::uint8_t(slot.name.part.index));
    return {changes.position.value_or(pose.position), changes.rotation.value_or(pose.rotation)};
}

Proxies::Proxies(const Limits& limits, JPH::BodyInterface& bodies)
    : limits_{limits},
      bodies_{bodies},
      slots_{static_cast<Slot*>(physics.allocate(limits.bodies * sizeof(Slot))), limits.bodies},
      blocks_{limits},
      written_(limits.bodies, nullptr, physics),
      free_{physics},
      created_{physics},
      destroyed_{physics} {
    std::ranges::uninitialized_default_construct(slots_);
    for (Vector<Slot*>* list : {&free_, &created_, &destroyed_}) list->reserve(limits.bodies);
    for (Slot& slot : slots_ | std::views::reverse) free_.push_back(&slot);
}

Proxies::~Proxies() {
    for (const Slot* slot : created_) bodies_.DestroyBodyWithoutID(slot->body);
    std::ranges::destroy(slots_);
    physics.free(slots_.data());
}

Slot* Proxies::find(ProxyId proxy) const {
    const auto index = std::uint32_t(std::to_underlying(proxy));
    if (proxy == ProxyId::none || index >= slots_.size()) return nullptr;
    return slots_[index].id.load(std::memory_order_acquire) == proxy ? &slots_[index] : nullptr;
}

const Slot* Proxies::part_of(const Slot* first, std::uint32_t index) {
    for (; first != nullptr && index > 0; --index) first = first->next_part;
    return first;
}

Result<> Proxies::check_room(std::span<const NewBody> parts) const {
    const auto full = [](const char* what, std::uint32_t limit) {
        return fail(ErrorCode::full, "there are already ", limit, " ", what, ": raise physics::Limits::", what);
    };
    if (free_.size() < parts.size()) return full("bodies", limits_.bodies);
    if (parts[0].car && cars_ == limits_.vehicles) return full("vehicles", limits_.vehicles);
    if (parts[0].walker && walkers_ == limits_.characters) return full("characters", limits_.characters);
    return {};
}

Result<ProxyId> Proxies::create(std::span<NewBody> parts) {
    for (const NewBody& part : parts) SPRAWL_TRY(check(part));
    const std::shared_lock shared{gate};
    const std::scoped_lock lock{mutex_};
    SPRAWL_TRY(check_room(parts));
    cars_ += parts[0].car != nullptr;
    walkers_ += parts[0].walker != nullptr;

    Slot& first = *free_.back();
    const auto id = ProxyId{std::uint64_t{++first.generation} << 32 | std::uint64_t(&first - slots_.data())};
    for (std::uint32_t index = 0; index < parts.size(); ++index) {
        Slot& slot = *created_.emplace_back(free_.back());
        free_.pop_back();
        fill(slot, parts[index], {id, index}, bodies_);
        slot.next_part = index + 1 < parts.size() ? free_.back() : nullptr;
    }
    first.id.store(id, std::memory_order_release);
    return id;
}

void Proxies::destroy(ProxyId proxy) {
    const std::shared_lock shared{gate};
    const std::scoped_lock lock{mutex_};
    Slot* const first = find(proxy);
    if (first == nullptr) return;
    first->id.store(ProxyId::none, std::memory_order_relaxed);
    for (Slot* slot = first; slot != nullptr; slot = slot->next_part) destroyed_.push_back(slot);
}

void Proxies::write(const Writer& writer, Part part, std::initializer_list<NewState> states) {
    const std::shared_lock shared{gate};
    Slot* const first = find(part.proxy);
    if (part_of(first, part.index) == nullptr) return;
    if (blocks_.write(first->pending, writer.id, std::uint8_t(part.index), states)) written_[written_count_++] = first;
}

void Proxies::take(Requests& requests) {
    const std::scoped_lock closed{gate};
    requests.created.assign(created_.begin(), created_.end());
    requests.destroyed.assign(destroyed_.begin(), destroyed_.end());
    created_.clear();
    destroyed_.clear();
    requests.changed.reserve(written_count_);
    for (Slot* const first : std::span{written_}.first(written_count_.exchange(0))) {
        const StateBlock* const chain = first->pending.exchange(nullptr, std::memory_order_relaxed);
        if (first->id.load(std::memory_order_relaxed) == ProxyId::none) continue;
        for (Slot* slot = first; slot != nullptr; slot = slot->next_part) {
            commit(*slot,
                   requests.changed.emplace_back(SlotChanges{slot, resolve(chain, slot->name.part.index)}).changes);
        }
    }
    blocks_.clear();
}

void Proxies::release(std::span<Slot* const> slots) {
    const std::scoped_lock lock{mutex_};
    for (Slot* const slot : slots) {
        cars_ -= std::exchange(slot->car, nullptr) != nullptr;
        walkers_ -= std::exchange(slot->walker, nullptr) != nullptr;
        free_.push_back(slot);
    }
}

std::uint64_t Proxies::hash() const {
    const std::shared_lock shared{gate};
    std::uint64_t sum = 0;  // Which slot a body has depends on timing.
    for (const Slot& first : slots_) {
        if (first.id.load(std::memory_order_acquire) == ProxyId::none) continue;
        for (const Slot* slot = &first; slot != nullptr; slot = slot->next_part) {
            auto add = [hash = slot->name.tag](const auto& value) mutable {
                for (const std::uint32_t word : std::bit_cast<std::array<std::uint32_t, sizeof value / 4>>(value)) {
                    hash = hash_combine(hash, word);
                }
                return hash;
            };
            add(slot->state.pose);
            add(slot->state.linear_velocity);
            sum += add(slot->state.angular_velocity);
        }
    }
    return sum;
}

}  // namespace sprawl::physics::detail
