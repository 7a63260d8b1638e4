#include <sprawl/memory/pools.h>
#include <sprawl/physics/detail/state_blocks.h>
#include <sprawl/trace/log.h>

namespace sprawl::physics::detail {
namespace {

static_assert(sizeof(StateBlock) % memory::kDefaultAlignment == 0, "Limits::state_blocks would not fit");

auto order_of(const State& state) { return std::tuple{state.writer, state.part, state.kind}; }
bool adds_up(StateKind kind) { return kind == StateKind::impulse || kind == StateKind::angular_impulse; }

template <class Value>
const Value& value_of(const State& state) {
    return *static_cast<const Value*>(state.value);
}

template <class Visit>
void for_each_state(const StateBlock* chain, Visit visit) {
    for (; chain != nullptr; chain = chain->next) {
        for (const State& state : std::span{chain->states}.first(chain->count)) visit(state);
    }
}

void take(const State& state, Changes& changes) {
    const auto set = [&]<class Value>(std::optional<Value>& member) { member = value_of<Value>(state); };
    const auto add = [&](std::optional<float3>& sum) { sum = sum.value_or(float3{}) + value_of<float3>(state); };
    switch (state.kind) {
        case StateKind::position:
            return set(changes.position);
        case StateKind::rotation:
            return set(changes.rotation);
        case StateKind::linear_velocity:
            return set(changes.linear_velocity);
        case StateKind::angular_velocity:
            return set(changes.angular_velocity);
        case StateKind::displacement:
            changes.target.reset();
            return set(changes.displacement);
        case StateKind::target:
            return set(changes.target);
        case StateKind::damping:
            return set(changes.damping);
        case StateKind::impulse:
            return add(changes.impulse);
        case StateKind::angular_impulse:
            return add(changes.angular_impulse);
        case StateKind::collides:
            return set(changes.collides);
        case StateKind::is_queryable:
            return set(changes.is_queryable);
        case StateKind::controls:
            return set(changes.controls);
        case StateKind::walk:
            return set(changes.walk);
        case StateKind::jumps:
            return set(changes.jumps);
    }
}

}  // namespace

StateBlocks::StateBlocks(const Limits& limits)
    : limits_{limits},
      blocks_{memory::pools::physics, limits.state_blocks * sizeof(StateBlock), 1},
      values_{memory::pools::physics, limits.value_bytes, 1} {}

const void* StateBlocks::store(std::span<const std::byte> bytes) {
    return std::memcpy(values_.allocate(bytes.size()), bytes.data(), bytes.size());
}

const StateBlock* StateBlocks::merged(const StateBlock* pending, std::span<const State> added) {
    const auto new_block = [this] { return new (blocks_.allocate(sizeof(StateBlock))) StateBlock; };
    StateBlock* const first = new_block();
    auto put = [&, last = first](const State& state) mutable {
        if (last->count == last->states.size()) {
            StateBlock* const next = new_block();
            std::exchange(last, next)->next = next;
        }
        last->states[last->count++] = state;
    };
    for_each_state(pending, [&](const State& old) {
        for (; !added.empty() && order_of(added[0]) < order_of(old); added = added.subspan(1)) put(added[0]);
        if (added.empty() || order_of(added[0]) != order_of(old)) return put(old);
        State newer = std::exchange(added, added.subspan(1))[0];
        if (adds_up(old.kind)) {
            const float3 sum = value_of<float3>(old) + value_of<float3>(newer);
            newer.value = store(std::as_bytes(std::span{&sum, 1}));
        }
        put(newer);
    });
    for (const State& state : added) put(state);
    return first;
}

bool StateBlocks::write(StateChain& chain, std::uint64_t writer, std::uint8_t part,
                        std::initializer_list<NewState> added) {
    StaticVector<State, 4> states;
    for (const NewState& state : added) states.push_back({writer, store(state.bytes), part, state.kind});
    const StateBlock* pending = chain.load(std::memory_order_acquire);
    while (!chain.compare_exchange_strong(pending, merged(pending, states), std::memory_order_acq_rel)) continue;
    return pending == nullptr;
}

void StateBlocks::clear() {
    blocks_.next_frame();
    values_.next_frame();
    const bool has_overflowed =
        blocks_.peak() > limits_.state_blocks * sizeof(StateBlock) || values_.peak() > limits_.value_bytes;
    if (has_overflowed && !std::exchange(has_warned_, true)) {
        trace::warn("One step's physics writes took ", blocks_.peak() / sizeof(StateBlock), " state blocks and ",
                    values_.peak(), " bytes of values: raise physics::Limits::state_blocks or value_bytes");
    }
}

Changes resolve(const StateBlock* chain, std::uint8_t part, std::optional<std::uint64_t> only) {
    Changes changes;
    for_each_state(chain, [&](const State& state) {
        if (state.part == part && state.writer == only.value_or(state.writer)) take(state, changes);
    });
    return changes;
}

void overlay(const Changes& changes, BodyState& state) {
    const auto cover = [](auto& member, const auto& change) { member = change.value_or(member); };
    cover(state.pose.position, changes.position);
    cover(state.pose.rotation, changes.rotation);
    cover(state.linear_velocity, changes.linear_velocity);
    cover(state.angular_velocity, changes.angular_velocity);
    cover(state.displacement, changes.displacement);
    if (changes.target) state.displacement = offset_between(state.pose.position, changes.target->position);
    cover(state.damping, changes.damping);
    cover(state.impulse, changes.impulse);
    cover(state.angular_impulse, changes.angular_impulse);
    cover(state.collides, changes.collides);
    cover(state.is_queryable, changes.is_queryable);
}

}  // namespace sprawl::physics::detail
