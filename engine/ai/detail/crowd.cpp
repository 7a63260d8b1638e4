#include <sprawl/ai/detail/crowd.h>

namespace sprawl::ai::detail {
namespace {

constexpr LogicLevel kCrowdLevels[] = {{25, 2}, {60, 4}, {140, 8}, {320, 16}, {kFar, 32}};
constexpr CensusRules kCrowdRules{.least_reach = 240, .most_reach = 1024, .usual = 0.5f, .most = 0.6f};
constexpr float kPersonNeverHidden = 30, kPersonSight = 170;

std::size_t seats_of(const format::Roads& roads, WalkLeg leg) {
    return roads.walks[leg / 2].crossing == kNone ? leg & ~1u : leg;
}

}  // namespace

Crowd::Crowd(Streets& streets, std::uint32_t most, memory::Pool& pool)
    : streets_{streets},
      schedule_{kCrowdLevels, streets.map.roads.walks.empty() ? 0 : Census::with_slack(most), pool},
      census_{streets.map.walk_grid, kCrowdRules, pool},
      shortlist_{schedule_.capacity(), pool},
      neighbours_{schedule_.capacity() + 1, pool},
      walkers_(schedule_.capacity(), Walker{}, pool),
      seats_taken_(2 * streets.map.roads.walks.size(), 0, pool) {}

void Crowd::clear() {
    schedule_.for_each_within(Schedule::kEveryLevel, [this](std::uint32_t agent) { remove(agent); });
    schedule_.clear();
    strays_.clear();
}

void Crowd::refill(std::uint32_t target, std::uint64_t seed) {
    dice_ = {seed};
    last_id_ = dice_.bits();
    census_.restart(streets_.around.focus, target);
    census_.fill(dice_, [this](const Piece& piece) { try_add(piece, true); });
}

WorldPosition Crowd::position_now(std::uint32_t agent) const {
    return moved(walkers_[agent].position, walkers_[agent].velocity * schedule_.seconds_since_update(agent));
}

void Crowd::begin_step() {
    schedule_.begin_step();
    for_each_prefetched(schedule_.due(), walkers_, [this](std::uint32_t agent) {
        move_on(walkers_[agent], schedule_.tick_of(agent).seconds);
        shortlist_.note(agent, walkers_[agent].position);
    });
    neighbours_.clear();
    strays_.clear();
    schedule_.for_each_within(kMindsPeople, [this](std::uint32_t agent) {
        const Walker& walker = walkers_[agent];
        const WorldPosition position = position_now(agent);
        neighbours_.add({level_offset(streets_.around.focus, position), level(walker.velocity), walker.id});
        if (walker.is_stray && strays_.size() < strays_.capacity()) strays_.push_back(position);
    });
}

void Crowd::add_strays(Surroundings& around) const {
    for (const WorldPosition position : strays_) around.add({.position = position});
}

void Crowd::add_thinking(jobs::Builder& chain) {
    schedule_.update(chain, "life.pedestrians", [this](std::uint32_t agent, Tick tick) {
        Walker& walker = walkers_[agent];
        schedule_.set_distance(agent, streets_.around.distance_to(walker.position));
        tick.level = schedule_.level(agent);
        think(walker, tick, schedule_.period(agent), streets_, neighbours_);
    });
}

bool Crowd::should_go(const Walker& walker, std::uint32_t target) const {
    const bool is_spare = target == 0 || census_.is_crowded(walker.cell);
    return is_spare && streets_.around.is_hidden(walker.position, kPersonNeverHidden, kPersonSight);
}

void Crowd::settle(std::uint32_t target) {
    const Surroundings& around = streets_.around;
    for_each_prefetched(schedule_.due(), walkers_, [&](std::uint32_t agent) {
        Walker& walker = walkers_[agent];
        census_.recount(walker, around, [&] { return should_go(walker, target); });
        walker.presence.has_gone(around.step) ? remove(agent) : settle_permit(walker);
    });
    census_.update(around.focus, target, around.step);
    census_.fill(dice_, [this](const Piece& piece) { try_add(piece, false); });
}

void Crowd::settle_permit(Walker& walker) {
    if (walker.wants == Permit::none || walker.held_leg != walker.leg) give_up_permit(walker);
    if (walker.wants == walker.holds) return;
    if (walker.wants == Permit::seat) {
        give_up_permit(walker);
        walker.was_refused = !take_seat(walker);
        return;
    }
    const std::uint32_t crossing = streets_.map.roads.walks[walker.leg / 2].crossing;
    if (crossing == kNone || !streets_.junctions.claim_crossing(crossing, streets_.around.step)) return;
    give_up_permit(walker);
    walker.holds = Permit::crossing;
    walker.held_leg = walker.leg;
}

bool Crowd::take_seat(Walker& walker) {
    const format::Roads& roads = streets_.map.roads;
    const bool is_kerb = roads.walks[walker.leg / 2].crossing != kNone;
    const int seats = is_kerb ? kSeatsAtAKerb : group_size(roads, walker.leg / 2, walker.line.metres);
    std::uint8_t& taken = seats_taken_[seats_of(roads, walker.leg)];
    for (int place = 0; place < seats; ++place) {
        // The front row fills first, from anywhere along it.
        const auto seat = std::uint8_t(is_kerb ? place ^ walker.id % 4 : place);
        if ((taken >> seat & 1) != 0) continue;
        taken |= 1 << seat;
        walker.seat = seat;
        walker.holds = Permit::seat;
        walker.held_leg = walker.leg;
        return true;
    }
    return false;
}

void Crowd::give_up_permit(Walker& walker) {
    const format::Roads& roads = streets_.map.roads;
    if (walker.holds == Permit::seat) seats_taken_[seats_of(roads, walker.held_leg)] &= ~(1 << walker.seat);
    if (walker.holds == Permit::crossing)
        streets_.junctions.release_crossing(roads.walks[walker.held_leg / 2].crossing);
    walker.holds = Permit::none;
}

Walker* Crowd::add(WalkLeg leg, WorldPosition position) {
    const std::optional<std::uint32_t> agent = schedule_.add(streets_.around.distance_to(position));
    if (!agent) return nullptr;
    const WalkLine line = streets_.map.line_of(leg);
    const float pace = dice_.between(1.05f, 1.6f);
    const std::uint32_t id = shortlist_.id_for(*agent, last_id_);
    Walker& walker = walkers_[*agent] = {.position = position,
                                         .velocity = raised(line.forward, line.slope) * pace,
                                         .heading = heading_of(line.forward),
                                         .id = id,
                                         .look = id,
                                         .leg = leg,
                                         .line = line,
                                         .dice = {dice_.bits()},
                                         .cell = streets_.map.walk_grid.cell_of(position),
                                         .pace = pace,
                                         .side = dice_.between(-0.35f, 1)};
    census_.add(walker.cell);
    shortlist_.note(*agent, position);
    return &walker;
}

void Crowd::try_add(const Piece& piece, bool may_be_seen) {
    constexpr float kShareInGroups = 0.3f;
    const StreetMap& map = streets_.map;
    const auto is_free = [&](WorldPosition position) {
        return (may_be_seen || streets_.around.is_hidden(position, kPersonNeverHidden, kPersonSight)) &&
               streets_.around.is_clear(position, 1.5f);
    };
    const auto add_if_free = [&](WalkLeg leg, WorldPosition position) {
        Walker* const walker = is_free(position) ? add(leg, position) : nullptr;
        if (walker && !may_be_seen) walker->presence.arrive(streets_.around, position);
        return walker;
    };
    const WalkLine line = map.line_of(2 * piece.id);
    const std::uint32_t way = dice_.bits() % 2;
    const int seats = group_size(map.roads, piece.id, line.metres);
    if (seats > 0 && seats_taken_[2 * piece.id] == 0 && dice_.chance(kShareInGroups)) {
        for (int seat = 0; seat < seats; ++seat) {
            const LanePoint place = seat_on(map, 2 * piece.id, std::uint8_t(seat));
            Walker* walker = add_if_free(2 * piece.id + (way + seat) % 2, place.position);
            if (!walker) return;
            walker->velocity = {};
            walker->heading = heading_of(place.forward);
            walker->is_social = take_seat(*walker);
        }
        return;
    }
    const float along = min(piece.start + piece.metres * dice_.unit(), line.metres);
    const float side = dice_.between(-0.35f, 1), half_width = map.roads.walks[piece.id].half_width_dm / 10.0f;
    const WorldPosition position = line.at(along, side * half_width * (way == 0 ? 1.0f : -1.0f));
    if (Walker* walker = add_if_free(2 * piece.id + way, position)) walker->side = side;
}

void Crowd::add_runaway(WorldPosition position, std::uint32_t look) {
    constexpr float kFurthestPavement = 20;
    constexpr std::uint32_t kStepsOfFlight = 8 * 60;
    const std::optional<Nearest> walk = streets_.map.nearest_walk(position);
    if (!walk || length(offset_between(position, walk->position)) > kFurthestPavement) return;
    if (Walker* walker = add(2 * walk->id, position)) {
        walker->look = look;
        walker->hurry_until = streets_.around.step + kStepsOfFlight;
    }
}

void Crowd::remove(std::uint32_t agent) {
    give_up_permit(walkers_[agent]);
    if (!walkers_[agent].presence.is_leaving()) census_.remove(walkers_[agent].cell);
    schedule_.remove(agent);
}

std::span<const cast::Person> Crowd::show(const cast::Request& request) {
    constexpr float kInMirrors = 120;
    const std::uint32_t step = streets_.around.step;
    const auto look_of = [&](std::uint32_t agent) -> cast::Person {
        const Walker& walker = walkers_[agent];
        const float seconds = schedule_.seconds_since_update(agent) + request.blend * kStepSeconds;
        return {.id = walker.id,
                .position = moved(walker.position, walker.velocity * seconds),
                .heading = walker.heading + walker.turn_rate * seconds,
                .speed = walker.activity == cast::Activity::upright ? length(level(walker.velocity)) : 0,
                .activity = walker.activity,
                .activity_seconds = (float(step - walker.activity_began) + request.blend) * kStepSeconds,
                .look = walker.look,
                .presence = walker.presence.at(step, request.blend)};
    };
    return shortlist_.list(schedule_, walkers_, streets_.around, request, request.people_reach, kInMirrors, look_of);
}

std::uint64_t Crowd::hash() const {
    std::uint64_t sum = 0;
    schedule_.for_each_within(Schedule::kEveryLevel, [&](std::uint32_t agent) {
        sum = hash_of(hash_combine(sum, walkers_[agent].dice.state), walkers_[agent].position);
    });
    return sum;
}

}  // namespace sprawl::ai::detail
