#include <sprawl/ai/detail/junctions.h>

namespace sprawl::ai::detail {
namespace {

constexpr std::uint32_t steps(float seconds) { return std::uint32_t(seconds * 60); }

constexpr std::uint32_t kShortestGreen = steps(6), kLongestGreen = steps(15), kWalk = steps(4);
constexpr std::uint32_t kAmber = steps(3), kAllRed = steps(0.5f), kAfterWalk = steps(6);
/// A wish is kept for longer than anyone's time between updates.
constexpr std::uint32_t kMemory = steps(0.75f), kStepsBetweenQueuedCars = steps(2);
constexpr std::uint32_t kTurnForCars = steps(7);

}  // namespace

Junctions::Junctions(const format::Roads& roads, const ClearWay& way, memory::Pool& pool)
    : roads_{roads},
      way_{way},
      states_(roads.junctions.size(), State{}, pool),
      drivers_(roads.lanes.size(), 0, pool),
      walkers_(roads.crossings.size(), 0, pool) {}

Junctions::State Junctions::fresh(std::uint32_t junction) const {
    return {.era = era_, .stage = std::uint8_t(hash_mix(junction) % 2)};
}

Junctions::State& Junctions::state_of(std::uint32_t junction) {
    State& state = states_[junction];
    if (state.era != era_) state = fresh(junction);
    return state;
}

bool Junctions::has_signals(std::uint32_t junction) const {
    return (roads_.junctions[junction].flags & format::kJunctionHasSignals) != 0;
}

std::uint64_t Junctions::bit_of(std::uint32_t turn) const {
    return std::uint64_t{1} << (turn - roads_.junctions[roads_.lanes[turn].junction].first_turn) % 64;
}

Light Junctions::light(std::uint32_t junction, std::uint8_t stage, std::uint32_t step) const {
    if (!has_signals(junction)) return Light::green;
    const State state = states_[junction].era == era_ ? states_[junction] : fresh(junction);
    if (stage == state.stage && step >= state.green_from) {
        return stage == kWalkStage && way_.holds_crossings(junction) ? Light::red : Light::green;
    }
    return stage == state.last_stage && step < state.amber_until ? Light::amber : Light::red;
}

bool Junctions::call(std::uint32_t junction, std::uint8_t stage, std::uint32_t step) {
    if (!has_signals(junction)) return true;
    State& state = state_of(junction);
    state.called_until[stage] = step + kStepsBetweenQueuedCars;
    if (step < state.green_from) return false;
    const bool is_walk = state.stage == kWalkStage, is_in_use = step < state.called_until[state.stage];
    // Junctions differ a little, or after a cut they would all change together.
    const auto own = std::uint32_t(hash_mix(junction) / 2 % steps(5));
    if (step - state.green_from < (is_walk ? kWalk : (is_in_use ? kLongestGreen : kShortestGreen) + own - steps(2))) {
        return stage == state.stage;
    }
    for (const int later : {1, 2}) {
        const auto next = std::uint8_t((state.stage + later) % 3);
        if (step >= state.called_until[next]) continue;
        state.last_stage = std::exchange(state.stage, next);
        state.amber_until = step + kAmber;
        state.green_from = step + (is_walk ? kAfterWalk : kAmber + kAllRed);
        return false;
    }
    return stage == state.stage;
}

bool Junctions::claim_turn(std::uint32_t turn, bool is_impatient, std::uint32_t step) {
    const format::Lane& lane = roads_.lanes[turn];
    State& state = state_of(lane.junction);
    if (is_impatient && (step >= state.favoured_until || state.favoured == turn)) {
        state.favoured = turn;
        state.favoured_until = step + kMemory;
        state.cars_first_until = step + kTurnForCars;
    }
    const bool is_favouring = step < state.favoured_until && state.favoured != turn;
    const bool people_first = step < state.wanted_until && step >= state.cars_first_until;
    const std::uint64_t turns = state.turns_in_use | (is_favouring ? bit_of(state.favoured) : 0);
    const std::uint32_t crossings = state.crossings_in_use | (people_first ? state.crossings_wanted : 0);
    if ((lane.conflicts & turns) != 0 || (lane.crossings & crossings) != 0) return false;
    state.turns_in_use |= bit_of(turn);
    ++drivers_[turn];
    return true;
}

void Junctions::release_turn(std::uint32_t turn) {
    if (--drivers_[turn] > 0) return;
    const std::uint32_t index = roads_.lanes[turn].junction;
    const format::Junction& junction = roads_.junctions[index];
    // Every 64th turn has the same bit.
    for (std::uint32_t twin = (turn - junction.first_turn) % 64; twin < junction.turn_count; twin += 64) {
        if (drivers_[junction.first_turn + twin] > 0) return;
    }
    states_[index].turns_in_use &= ~bit_of(turn);
}

bool Junctions::claim_crossing(std::uint32_t index, std::uint32_t step) {
    const format::Crossing& crossing = roads_.crossings[index];
    if (way_.holds_crossings(crossing.junction) || !call(crossing.junction, kWalkStage, step)) return false;
    State& state = state_of(crossing.junction);
    if (step < state.cars_first_until && !has_signals(crossing.junction)) return false;
    if ((crossing.conflicts & state.turns_in_use) != 0) {
        if (step >= state.wanted_until) state.crossings_wanted = 0;
        state.crossings_wanted |= 1u << crossing.seat;
        state.wanted_until = step + kMemory;
        return false;
    }
    state.crossings_in_use |= 1u << crossing.seat;
    ++walkers_[index];
    return true;
}

void Junctions::release_crossing(std::uint32_t index) {
    const format::Crossing& crossing = roads_.crossings[index];
    if (--walkers_[index] == 0) states_[crossing.junction].crossings_in_use &= ~(1u << crossing.seat);
}

}  // namespace sprawl::ai::detail
