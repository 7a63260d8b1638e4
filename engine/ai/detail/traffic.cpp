#include <sprawl/ai/detail/driver.h>
#include <sprawl/ai/detail/traffic.h>

namespace sprawl::ai::detail {
namespace {

constexpr LogicLevel kLevels[] = {{80, 2}, {280, 4}, {kFar, 16}};
constexpr CensusRules kRules{.least_reach = 440, .most_reach = 2048, .usual = 1 / 28.0f, .most = 1 / 24.0f};
constexpr float kNeverHidden = 60, kSight = 300;
constexpr std::uint32_t kRoomForParked = 16;

float booking_of(const Vehicle& car) { return car.length + kGapInAQueue; }

}  // namespace

Traffic::Traffic(Streets& streets, const Garage& garage, physics::Simulation* physics, std::uint32_t most,
                 memory::Pool& pool)
    : streets_{streets},
      garage_{garage},
      physics_{physics},
      fleet_{streets.map, kLevels, (streets.map.roads.lanes.empty() ? 0 : Census::with_slack(most)) + kRoomForParked,
             pool},
      census_{streets.map.lane_grid, kRules, pool},
      shortlist_{fleet_.schedule.capacity(), pool} {}

void Traffic::clear() {
    fleet_.schedule.for_each_within(Schedule::kEveryLevel, [this](std::uint32_t agent) { remove(agent); });
    fleet_.schedule.clear();
}

void Traffic::refill(std::uint32_t target, std::uint64_t seed) {
    dice_ = {seed};
    last_id_ = dice_.bits();
    census_.restart(streets_.around.focus, target);
    census_.fill(dice_, [this](const Piece& piece) { try_add(piece, true); });
}

Vehicle& Traffic::start(std::uint32_t agent, std::uint32_t model, WorldPosition position) {
    Vehicle& car = fleet_.cars[agent] = {.length = 2 * garage_.half_size(model).y,
                                         .position = position,
                                         .cell = streets_.map.lane_grid.cell_of(position),
                                         .id = shortlist_.id_for(agent, last_id_),
                                         .model = model,
                                         .dice = {dice_.bits()}};
    census_.add(car.cell);
    shortlist_.note(agent, position);
    return car;
}

/// The most at which a car could appear with its front at a station. Nothing if it would be in anyone's way.
std::optional<float> Traffic::speed_to_join(std::uint32_t lane, float station, float car_length, float speed) const {
    constexpr float kRoomAtTheStart = 25, kRoomAtTheEnd = 1;
    const float to_end = streets_.map.length_of(lane) - station;
    if (station < car_length + kGapInAQueue || to_end < kRoomAtTheEnd || !fleet_.has_room(lane, car_length) ||
        streets_.way.is_reserved(lane) || fleet_.leaver_of(lane) != kNone) {
        return std::nullopt;
    }
    speed = min(speed, safe_speed(to_end - kRoomAtTheEnd, 0, 1));
    // One whose front is on a turn may still have its tail here.
    const format::Lane& own = streets_.map.roads.lanes[lane];
    for (std::uint32_t turn = own.first_next; turn < own.first_next + own.next_count; ++turn) {
        const std::uint32_t other = fleet_.lanes[turn].last;
        if (other == kNone) continue;
        const float gap = to_end + fleet_.station_now(other) - fleet_.cars[other].length - kGapInAQueue;
        if (gap < 0) return std::nullopt;
        speed = min(speed, safe_speed(gap, fleet_.cars[other].speed, 1));
    }
    float entering = fleet_.lanes[lane].booked;
    for (std::uint32_t other = fleet_.lanes[lane].last; other != kNone; other = fleet_.cars[other].ahead) {
        const Vehicle& there = fleet_.cars[other];
        const float ahead = fleet_.station_now(other) - station;
        const float gap = (ahead > 0 ? ahead - there.length : -ahead - car_length) - kGapInAQueue;
        if (gap < 0 || (ahead <= 0 && (there.has_claim || safe_speed(gap, speed / 2, 0.5f) < there.speed)))
            return std::nullopt;
        if (ahead > 0) speed = min(speed, safe_speed(gap, there.speed, 1));
        entering -= booking_of(there);
    }
    return entering > 1 && station < kRoomAtTheStart + car_length ? std::nullopt : std::optional{speed};
}

void Traffic::try_add(const Piece& piece, bool may_be_seen) {
    constexpr float kRoomAtTheFocus = 9;
    const StreetMap& map = streets_.map;
    const std::uint32_t model = garage_.pick(dice_.bits());
    const float station = piece.start + piece.metres * dice_.unit(), eagerness = dice_.between(0.85f, 1.1f);
    const std::optional<float> speed = speed_to_join(piece.id, station, 2 * garage_.half_size(model).y,
                                                     map.roads.lanes[piece.id].kmh / 3.6f * eagerness);
    if (!speed) return;
    const WorldPosition position = map.point_on(piece.id, station).position;
    const Surroundings& around = streets_.around;
    if (!(may_be_seen || around.is_hidden(position, kNeverHidden, kSight)) ||
        !around.is_clear(position, kRoomAtTheFocus)) {
        return;
    }
    const std::optional<std::uint32_t> agent = fleet_.schedule.add(around.distance_to(position));
    if (!agent) return;
    Vehicle& car = start(*agent, model, position);
    car.station = station;
    if (!may_be_seen) car.presence.arrive(around, position);
    car.speed = *speed;
    car.eagerness = eagerness;
    car.lamps = cast::kDrivingLamps;
    car.paint = dice_.bits();
    car.driver = dice_.bits();
    fleet_.lanes[piece.id].booked += booking_of(car);
    enter(*agent, piece.id);
}

std::optional<std::uint32_t> Traffic::add_parked(const cast::Car& look) {
    const std::optional<std::uint32_t> agent = fleet_.schedule.add(streets_.around.distance_to(look.position));
    if (!agent) return std::nullopt;
    Vehicle& car = start(*agent, look.model, look.position);
    car.paint = look.paint;
    car.rest = {look.position, look.rotation};
    return agent;
}

void Traffic::enter(std::uint32_t agent, std::uint32_t lane) {
    Vehicle& car = fleet_.cars[agent];
    car.last_lane = std::exchange(car.lane, lane);
    car.lane_length = streets_.map.length_of(lane);
    if (lane != car.turn) car.turn = choose_turn(car, fleet_, streets_.way);
    fleet_.link(agent);
}

void Traffic::unbook(std::uint32_t lane, const Vehicle& car) {
    float& booked = fleet_.lanes[lane].booked;
    booked = booked - booking_of(car) < 0.5f ? 0 : booked - booking_of(car);
}

void Traffic::move_on(std::uint32_t agent, float seconds) {
    constexpr float kRolledWraps = 4096;
    Vehicle& car = fleet_.cars[agent];
    car.station += car.speed * seconds;
    car.rolled = std::fmod(car.rolled + car.speed * seconds, kRolledWraps);
    if (car.station - car.length > car.change.start + car.change.metres || car.station > car.lane_length)
        end_change(car);
    const auto clear_junction = [&] {
        if (car.turn_behind != kNone) streets_.junctions.release_turn(std::exchange(car.turn_behind, kNone));
    };
    while (car.station > car.lane_length && car.has_claim) {
        car.station -= car.lane_length;
        clear_junction();
        fleet_.unlink(agent);
        if (car.lane == car.turn) {
            car.has_claim = false;
            car.turn_behind = car.turn;
            enter(agent, streets_.map.roads.lanes[car.turn].first_next);
        } else {
            unbook(car.lane, car);
            enter(agent, car.turn);
        }
    }
    car.station = min(car.station, car.lane_length);
    if (car.station > min(car.length, car.lane_length - 1)) clear_junction();
}

void Traffic::begin_step() {
    fleet_.schedule.begin_step();
    for_each_prefetched(fleet_.schedule.due(), fleet_.cars, [this](std::uint32_t agent) {
        if (fleet_.cars[agent].lane != kNone) move_on(agent, fleet_.schedule.tick_of(agent).seconds);
    });
}

void Traffic::add_thinking(jobs::Builder& chain) {
    fleet_.schedule.update(chain, "life.vehicles", [this](std::uint32_t agent, Tick tick) {
        Vehicle& car = fleet_.cars[agent];
        car.position = car.lane == kNone ? car.rest.position : streets_.map.point_on(car.lane, car.station).position;
        shortlist_.note(agent, car.position);
        fleet_.schedule.set_distance(agent, streets_.around.distance_to(car.position));
        tick.level = fleet_.schedule.level(agent);
        if (car.lane != kNone) think(car, tick, fleet_.schedule.period(agent), fleet_, streets_);
    });
}

bool Traffic::should_go(const Vehicle& car, std::uint32_t target) const {
    constexpr float kLongestWait = 75, kKeptParkedWithin = 150, kRoundACorner = 250;
    const Surroundings& around = streets_.around;
    if (car.lane == kNone) return around.is_hidden(car.position, car.driver ? kNeverHidden : kKeptParkedWithin, kSight);
    float to_focus = streets_.way.metres_to(car.lane);
    if (car.has_claim) to_focus = min(to_focus, streets_.way.metres_to(streets_.map.roads.lanes[car.turn].first_next));
    // Whatever is near and yet far along the route is round a corner.
    if (to_focus < kFar && to_focus > kRoundACorner && around.distance_to(car.position) > kNeverHidden) return true;
    const bool is_stuck = car.waited > (car.turn == kNone ? 0 : kLongestWait);
    return (target == 0 || is_stuck || to_focus < kFar || census_.is_crowded(car.cell)) &&
           around.is_hidden(car.position, kNeverHidden, kSight);
}

void Traffic::settle(std::uint32_t target) {
    for_each_prefetched(fleet_.schedule.due(), fleet_.cars, [&](std::uint32_t agent) {
        Vehicle& car = fleet_.cars[agent];
        car.speed = car.next_speed;
        census_.recount(car, streets_.around, [&] { return should_go(car, target); });
        if (car.presence.has_gone(streets_.around.step)) return remove(agent);
        if (car.lane == kNone || car.lane == car.turn) return;
        if (car.wanted_lane != kNone) try_change(agent);
        settle_claim(car, fleet_.schedule.tick_of(agent).seconds);
    });
    census_.update(streets_.around.focus, target, streets_.around.step);
    census_.fill(dice_, [this](const Piece& piece) { try_add(piece, false); });
}

/// Nothing unless the two lanes run side by side there, and no obstacle is on the new one or coming up it.
std::optional<LaneChange> Traffic::plan_change(const Vehicle& car) const {
    constexpr float kNarrowestLane = 2.6f, kParallel = 0.01f, kSecondsToLook = 4, kElbowRoom = 1.3f;
    const StreetMap& map = streets_.map;
    LaneChange change{.from = car.lane, .start = car.station, .metres = LaneChange::metres_at(car.speed)};
    LanePoint beside = map.point_on(car.wanted_lane, change.start);
    change.start += dot(level_offset(beside.position, car.position), beside.forward);
    beside = map.point_on(car.wanted_lane, change.start);
    change.offset = offset_between(beside.position, car.position);
    change.lead = car.station - change.start;
    const auto is_parallel = [&](float ahead, float within) {
        const float3 offset = offset_between(map.point_on(car.wanted_lane, change.start + ahead).position,
                                             map.point_on(car.lane, car.station + ahead).position);
        return distance(offset, change.offset) < within;
    };
    const auto is_in_the_way = [&](const Obstacle& obstacle) {
        const float2 offset = level_offset(beside.position, obstacle.position);
        const float ahead = dot(offset, beside.forward), coming = max(dot(obstacle.velocity, beside.forward), 0.0f);
        const float width = obstacle.half_line * abs(dot(obstacle.forward, right_of(beside.forward))) + obstacle.radius;
        return abs(dot(offset, right_of(beside.forward))) < width + kElbowRoom && ahead < 2 * change.metres &&
               ahead > -2 * car.length - kSecondsToLook * coming;
    };
    const bool fits = length(change.offset) > kNarrowestLane && is_parallel(-car.length, kParallel) &&
                      is_parallel(change.metres, 0.5f) &&
                      change.start + change.metres + car.length + 1 < map.length_of(car.wanted_lane);
    return fits && std::ranges::none_of(streets_.around.obstacles, is_in_the_way) ? std::optional{change}
                                                                                  : std::nullopt;
}

void Traffic::try_change(std::uint32_t agent) {
    constexpr float kGentleBraking = 1.5f;
    Vehicle& car = fleet_.cars[agent];
    if (fleet_.leavers.size() == fleet_.leavers.capacity() || fleet_.leaver_of(car.lane) != kNone ||
        car.turn_behind != kNone || car.station < car.length) {
        return;
    }
    const std::optional<LaneChange> change = plan_change(car);
    const auto speed = change ? speed_to_join(car.wanted_lane, change->start, car.length, car.speed) : std::nullopt;
    if (!speed || *speed < car.speed - kGentleBraking) return;
    fleet_.unlink(agent);
    fleet_.leavers.push_back({car.lane, agent});
    fleet_.lanes[car.wanted_lane].booked += booking_of(car);
    car.change = *change;
    car.station = change->start;
    car.wants_turn = false;
    enter(agent, car.wanted_lane);
}

void Traffic::end_change(Vehicle& car) {
    if (!car.change.is_under_way()) return;
    const std::uint32_t lane = std::exchange(car.change.from, kNone);
    unbook(lane, car);
    fleet_.leavers.erase(std::ranges::find(fleet_.leavers, lane, &Fleet::Leaver::lane));
}

void Traffic::settle_claim(Vehicle& car, float seconds) {
    constexpr float kPatience = 5;
    if (!car.wants_turn) {
        if (car.has_claim) give_up_claim(car);
        return;
    }
    const format::Lane& turn = streets_.map.roads.lanes[car.turn];
    const std::uint32_t step = streets_.around.step;
    if (!streets_.junctions.call(turn.junction, turn.stage, step) || car.has_claim) return;
    if (car.waited > 0) car.refused += seconds;
    // One that is in the focus's way already is better off moving.
    const ClearWay& way = streets_.way;
    const bool is_held = !way.is_reserved(car.lane) && (way.holds_turn(car.turn) || way.is_reserved(turn.first_next));
    const bool is_first = car.ahead == kNone || fleet_.cars[car.ahead].has_claim;
    if (is_held || !is_first || !fleet_.has_room(turn.first_next, car.length) ||
        !streets_.junctions.claim_turn(car.turn, car.refused > kPatience, step)) {
        return;
    }
    car.has_claim = true;
    car.refused = 0;
    fleet_.lanes[turn.first_next].booked += booking_of(car);
}

void Traffic::give_up_claim(Vehicle& car) {
    car.has_claim = false;
    streets_.junctions.release_turn(car.turn);
    unbook(streets_.map.roads.lanes[car.turn].first_next, car);
}

void Traffic::leave_lanes(std::uint32_t agent) {
    Vehicle& car = fleet_.cars[agent];
    if (car.lane == kNone) return;
    end_change(car);
    if (car.lane != car.turn) unbook(car.lane, car);
    if (car.has_claim) give_up_claim(car);
    if (car.turn_behind != kNone) streets_.junctions.release_turn(std::exchange(car.turn_behind, kNone));
    fleet_.unlink(agent);
    car.lane = kNone;
}

void Traffic::take_off_lanes(std::uint32_t agent, const physics::Pose& pose) {
    leave_lanes(agent);
    Vehicle& car = fleet_.cars[agent];
    car.rest = pose;
    car.speed = car.next_speed = 0;
    car.lamps = cast::kDrivingLamps | cast::kLeftIndicator | cast::kRightIndicator;
}

void Traffic::remove(std::uint32_t agent) {
    const Vehicle& car = fleet_.cars[agent];
    if (car.body != physics::ProxyId::none) physics::destroy(*physics_, car.body);
    leave_lanes(agent);
    if (!car.presence.is_leaving()) census_.remove(car.cell);
    fleet_.schedule.remove(agent);
}

physics::Pose Traffic::pose_of(std::uint32_t agent, float blend) const {
    constexpr float kSecondsToMerge = 1.5f;
    const Vehicle& car = fleet_.cars[agent];
    if (car.lane == kNone) return car.rest;
    const physics::Pose pose = fleet_.pose_at(car, fleet_.station_now(agent) + car.speed * blend * kStepSeconds);
    const float since = (float(streets_.around.step - car.strayed_at) + blend) * kStepSeconds;
    if (car.strayed_at == 0 || since >= kSecondsToMerge) return pose;
    return physics::blend({moved(pose.position, car.stray), car.stray_turn * pose.rotation}, pose,
                          smoothstep(0.0f, kSecondsToMerge, since));
}

cast::Car Traffic::look_of(std::uint32_t agent, float blend) const {
    const Vehicle& car = fleet_.cars[agent];
    const float driven = car.speed * (fleet_.schedule.seconds_since_update(agent) + blend * kStepSeconds);
    cast::Car look{.id = car.id,
                   .model = car.model,
                   .paint = car.paint,
                   .rolled = car.rolled + driven,
                   .lamps = car.lamps,
                   .driver = car.driver,
                   .presence = car.presence.at(streets_.around.step, blend)};
    if (car.body != physics::ProxyId::none) {
        if (const auto state = physics::vehicle_state(*physics_, car.body, blend)) {
            follow_body(look, *state, garage_.shape(car.model));
            return look;
        }
    }
    const physics::Pose pose = pose_of(agent, blend);
    look.position = pose.position;
    look.rotation = pose.rotation;
    if (car.lane != kNone && fleet_.schedule.level(agent) <= kMindsObstacles) {
        const float2 way = fleet_.point_for(car, car.station + driven - 1).forward;
        look.steering = std::asin(clamp(dot(raised(way), rotate(pose.rotation, {1, 0, 0})), -0.6f, 0.6f));
    }
    return look;
}

std::span<const cast::Car> Traffic::show(const cast::Request& request) {
    constexpr float kInMirrors = 250;
    return shortlist_.list(fleet_.schedule, fleet_.cars, streets_.around, request, request.car_reach, kInMirrors,
                           [&](std::uint32_t agent) { return look_of(agent, request.blend); });
}

std::uint64_t Traffic::hash() const {
    std::uint64_t sum = 0;
    fleet_.schedule.for_each_within(Schedule::kEveryLevel, [&](std::uint32_t agent) {
        const Vehicle& car = fleet_.cars[agent];
        sum = hash_of(hash_combine(sum ^ car.dice.state, std::bit_cast<std::uint32_t>(car.speed)), car.position);
    });
    return sum;
}

}  // namespace sprawl::ai::detail
