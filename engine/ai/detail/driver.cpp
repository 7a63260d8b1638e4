#include <sprawl/ai/detail/driver.h>

namespace sprawl::ai::detail {
namespace {

constexpr float kHardestBraking = 8;
constexpr float kFollowingSeconds = 0.8f, kStoppingSeconds = 0.35f;
constexpr float kBeforeTheLine = 0.4f;
constexpr float kRoomToSwingOut = 10;  ///< Behind an obstacle that could be passed.
constexpr std::uint8_t kBothIndicators = cast::kLeftIndicator | cast::kRightIndicator;

/// A car for the length of one update. Each action lowers the speed that it may have.
class Driver {
public:
    Driver(Vehicle& car, Tick tick, float period, const Fleet& fleet, const Streets& streets)
        : me_{car}, tick_{tick}, period_{period}, fleet_{fleet}, streets_{streets}, lanes_{streets.map.roads.lanes} {}

    Status keep_distance(const Moment&) {
        keep_below(limit_of(me_.lane));
        if (me_.ahead != kNone) follow(me_.ahead, -me_.station);
        follow_leaver_of(me_.lane, -me_.station);
        if (const LaneChange& change = me_.change;
            change.is_under_way() && change.share_at(me_.station) < LaneChange::kShareToClear) {
            const float station = me_.station + change.lead;
            if (const std::uint32_t other = fleet_.first_past(change.from, station); other != kNone)
                follow(other, -station);
        }
        if (me_.turn == kNone) return Status::success;
        // The turns from one lane begin on the same ground.
        const format::Lane& from = lanes_[is_turning() ? me_.last_lane : me_.lane];
        const float to_turn = is_turning() ? -me_.station : to_end();
        for (std::uint32_t turn = from.first_next; turn < from.first_next + from.next_count; ++turn) {
            const std::uint32_t other = fleet_.first_past(turn, -to_turn);
            if (other != kNone && turn != me_.lane) follow(other, to_turn);
        }
        return Status::success;
    }

    Status watch_for_obstacles(const Moment&) {
        const float reach = kRoomToSwingOut + 2 + me_.speed * (1 + me_.speed / (2 * kComfortableBraking));
        for (const Obstacle& obstacle : streets_.around.obstacles) {
            const float3 offset = offset_between(me_.position, obstacle.position);
            const float near = reach + obstacle.half_line + 3 + length(obstacle.velocity);
            if (dot(offset, offset) < near * near) stop_short_of(obstacle, reach);
        }
        // A body that is held up is waited for.
        if (me_.lag > 1) keep_below(max(me_.speed - 3 * (me_.lag - 1), 0.0f));
        return Status::success;
    }

    /// Asks for the lane beside if something slow is ahead, there is room to swing out, and the road is clearer there.
    Status look_for_a_way_past(const Moment&) {
        constexpr float kSlow = 0.7f, kFurthest = 50, kWorthIt = 12, kRolling = 3;
        const float metres = LaneChange::metres_at(me_.speed);
        if (me_.has_claim || me_.change.is_under_way() || is_shaken() || !can_change_within(metres))
            return Status::success;
        float free = to_obstacle_, least = LaneChange::kShareToClear * metres + 1;
        if (me_.ahead != kNone && gap_to(me_.ahead) < free) {
            const float speed = fleet_.cars[me_.ahead].speed;
            if (speed > kSlow * limit_of(me_.lane)) return Status::success;
            free = gap_to(me_.ahead);
            least = speed > kRolling ? 0 : least + kGapInAQueue;
        }
        if (free > kFurthest || free < least) return Status::success;
        float best = free + kWorthIt;
        for (const std::uint32_t lane : lanes_beside()) {
            if (lane == kNone || streets_.way.is_reserved(lane) || lanes_[lane].next_count == 0) continue;
            const std::uint32_t other = fleet_.first_past(lane, me_.station);
            if (const float gap = other == kNone ? kFar : gap_to(other); gap > best) {
                best = gap;
                me_.wanted_lane = lane;
            }
        }
        return Status::success;
    }

    [[nodiscard]] bool is_shaken() const { return streets_.around.step < me_.shaken_until; }
    Status stop(const Moment&) {
        keep_below(0);
        lamps_ = kBothIndicators;
        if (!has_way_through()) stop_at(to_end());
        return Status::running;
    }

    [[nodiscard]] bool has_way_through() const { return me_.has_claim; }
    Status go_through(const Moment&) {
        const std::uint32_t onward = lanes_[me_.turn].first_next;
        float to_onward = to_end();
        if (!is_turning()) {
            keep_below(safe_speed(to_end(), limit_of(me_.turn), 0));
            to_onward += streets_.map.length_of(me_.turn);
        }
        keep_below(safe_speed(to_onward, limit_of(onward), 0));
        if (const std::uint32_t last = fleet_.lanes[onward].last; last != kNone) follow(last, to_onward);
        follow_leaver_of(onward, to_onward);
        stop_at(to_onward + streets_.map.length_of(onward));
        indicate();
        me_.wants_turn = is_turning() || !should_give_up();
        return Status::running;
    }

    [[nodiscard]] bool is_near_junction() const {
        return to_end() < 14 + me_.speed * (1.2f + me_.speed / (2 * kComfortableBraking));
    }
    Status approach(const Moment&) {
        constexpr float kPatienceWithATurn = 3, kGiveWayMetres = 9;
        stop_at(to_end());
        if (me_.turn == kNone) return Status::running;
        const bool is_barred = streets_.way.is_reserved(lanes_[me_.turn].first_next);
        const bool is_full = !fleet_.has_room(lanes_[me_.turn].first_next, me_.length);
        if (is_barred || (me_.refused > kPatienceWithATurn && (is_full || me_.dice.chance(period_ / 8)))) {
            me_.turn = choose_turn(me_, fleet_, streets_.way);
        }
        indicate();
        // Those who give way ask late, by when anyone coming with priority has asked.
        const bool may_ask = !has(lanes_[me_.turn], format::kLaneGivesWay) || to_end() < kGiveWayMetres;
        me_.wants_turn = is_first() && may_ask && !is_obstructed_;
        return Status::running;
    }

    Status cruise(const Moment&) { return Status::running; }

    void act() {
        constexpr float kCreep = 0.08f, kBrakeLampsAbove = 0.7f;
        const float pull = me_.eagerness * (me_.speed < 8 ? 2.4f : 1.6f);
        float speed = clamp(wished_, me_.speed - kHardestBraking * period_, me_.speed + pull * period_);
        speed = max(min(speed, room_ / period_), 0.0f);
        me_.next_speed = speed < kCreep && wished_ < kCreep ? 0 : speed;
        me_.acceleration = (me_.next_speed - me_.speed) / period_;
        me_.waited = me_.next_speed < 0.5f ? me_.waited + tick_.seconds : 0;
        const bool brakes =
            me_.acceleration < -kBrakeLampsAbove || me_.next_speed < (me_.acceleration < 0.4f ? 1.5f : 0.3f);
        if (me_.change.is_under_way() && !is_shaken())
            lamps_ = me_.change.from < me_.lane ? cast::kRightIndicator : cast::kLeftIndicator;
        me_.lamps = cast::kDrivingLamps | lamps_ | (brakes ? cast::kBrakeLamps : 0);
    }

private:
    [[nodiscard]] bool is_turning() const { return me_.lane == me_.turn; }
    [[nodiscard]] bool is_first() const { return me_.ahead == kNone || fleet_.cars[me_.ahead].has_claim; }
    [[nodiscard]] float to_end() const { return me_.lane_length - me_.station; }
    [[nodiscard]] float limit_of(std::uint32_t lane) const { return lanes_[lane].kmh / 3.6f * me_.eagerness; }

    [[nodiscard]] float gap_to(std::uint32_t agent) const {
        return fleet_.station_now(agent) - fleet_.cars[agent].length - me_.station;
    }
    /// Left and right.
    [[nodiscard]] std::array<std::uint32_t, 2> lanes_beside() const {
        return {me_.lane > 0 && has(lanes_[me_.lane - 1], format::kLaneHasOneBeside) ? me_.lane - 1 : kNone,
                has(lanes_[me_.lane], format::kLaneHasOneBeside) ? me_.lane + 1 : kNone};
    }
    [[nodiscard]] bool can_change_within(float metres) const {
        return to_end() > metres + me_.length + 2 && lanes_beside() != std::array{kNone, kNone};
    }

    void keep_below(float speed) { wished_ = min(wished_, speed); }
    void stop_at(float metres) {
        keep_below(safe_speed(metres - kBeforeTheLine, 0, kStoppingSeconds));
        room_ = min(room_, metres - kBeforeTheLine / 2);
    }
    /// The other's lane starts `to_its_lane` ahead of this car's front.
    void follow(std::uint32_t agent, float to_its_lane) {
        const Vehicle& other = fleet_.cars[agent];
        const float gap = to_its_lane + fleet_.station_now(agent) - other.length;
        keep_below(safe_speed(gap - kGapInAQueue, other.speed, kFollowingSeconds));
        room_ = min(room_, gap - kGapInAQueue / 4);
    }

    void follow_leaver_of(std::uint32_t lane, float to_lane) {
        const std::uint32_t agent = fleet_.leaver_of(lane);
        if (agent == kNone) return;
        to_lane += fleet_.cars[agent].change.lead;
        if (to_lane + fleet_.station_now(agent) > 0) follow(agent, to_lane);
    }

    void stop_short_of(Obstacle obstacle, float reach) {
        constexpr float kStep = 1.2f, kHalfWidth = 1.15f, kPerson = 0.4f, kSecondsAhead = 0.8f;
        constexpr float kMargin = 2.2f;
        const float2 forward = fleet_.point_for(me_, me_.station).forward;
        const float speed = length(obstacle.velocity), with_me = dot(obstacle.velocity, forward);
        // What is behind must look out for itself.
        if (dot(level_offset(me_.position, obstacle.position), forward) < -me_.length / 2) return;
        if (speed > 1 && abs(with_me) < 0.7f * speed) {
            obstacle.forward = obstacle.velocity / speed;
            obstacle.position = moved(obstacle.position, raised(obstacle.velocity * (kSecondsAhead / 2)));
            obstacle.half_line += speed * kSecondsAhead / 2;
        }
        const float clearance = kHalfWidth + max(obstacle.radius, kPerson);
        for (float ahead = 0; ahead < reach;) {
            const float3 offset =
                offset_between(obstacle.position, fleet_.point_for(me_, me_.station + ahead).position);
            const float gap = length(obstacle.away(level(offset))) - clearance;
            if (gap < 0 && abs(offset.y) < kHeadroom) {
                const float metres = ahead + gap + kHalfWidth;
                const bool may_pass = obstacle.radius > 0 && speed < 1 && !me_.change.is_under_way() &&
                                      can_change_within(metres - kRoomToSwingOut + LaneChange::metres_at(0));
                if (may_pass) to_obstacle_ = min(to_obstacle_, metres);
                keep_below(
                    safe_speed(metres - (may_pass ? kRoomToSwingOut : kMargin), max(with_me, 0.0f), kFollowingSeconds));
                is_obstructed_ = is_obstructed_ || (ahead < to_end() && with_me < 1);
                return;
            }
            ahead += max(gap, kStep);
        }
    }

    /// A claim is handed back if the light changes, or the way is barred, while there is still room to stop.
    [[nodiscard]] bool should_give_up() const {
        constexpr float kFirmBraking = 4;
        if (!is_first()) return true;
        if (me_.speed * me_.speed > 2 * kFirmBraking * (to_end() - kBeforeTheLine / 2)) return false;
        const format::Lane& turn = lanes_[me_.turn];
        return is_obstructed_ || (streets_.way.holds_turn(me_.turn) && !streets_.way.is_reserved(me_.lane)) ||
               streets_.junctions.light(turn.junction, turn.stage, streets_.around.step) != Light::green;
    }

    void indicate() {
        if (has(lanes_[me_.turn], format::kLaneTurnsLeft)) lamps_ = cast::kLeftIndicator;
        if (has(lanes_[me_.turn], format::kLaneTurnsRight)) lamps_ = cast::kRightIndicator;
    }

    Vehicle& me_;
    Tick tick_;
    float period_;
    const Fleet& fleet_;
    const Streets& streets_;
    std::span<const format::Lane> lanes_;
    float wished_ = kFar;
    float room_ = kFar;         ///< That it may not overrun, however hard it has to brake.
    float to_obstacle_ = kFar;  ///< That stands still, and could be passed.
    std::uint8_t lamps_ = 0;
    bool is_obstructed_ = false;
};

}  // namespace

std::uint32_t choose_turn(Vehicle& car, const Fleet& fleet, const ClearWay& way) {
    const std::span lanes = fleet.map.roads.lanes;
    const format::Lane& lane = lanes[car.lane];
    Lottery lottery{car.dice, kNone};
    for (std::uint32_t turn = lane.first_next; turn < lane.first_next + lane.next_count; ++turn) {
        const std::uint32_t onward = lanes[turn].first_next;
        float weight = (float(lanes[onward].bustle) + 20) * (has(lanes[turn], format::kLaneTurnsLeft)    ? 0.2f
                                                             : has(lanes[turn], format::kLaneTurnsRight) ? 0.35f
                                                                                                         : 1.0f);
        if (has(lanes[onward], format::kLaneDeadEnds)) weight *= 0.1f;
        if (!fleet.has_room(onward, car.length)) weight *= 0.01f;
        if (way.is_reserved(onward)) weight *= 1e-5f;
        lottery.offer(turn, weight);
    }
    return lottery.winner;
}

void think(Vehicle& car, Tick tick, float period, const Fleet& fleet, const Streets& streets) {
    static constexpr BehaviourTree kLookOut = sequence(
        action(&Driver::keep_distance), within_level(kMindsObstacles, sequence(action(&Driver::watch_for_obstacles),
                                                                               action(&Driver::look_for_a_way_past))));
    static constexpr BehaviourTree kDrive = selector(
        when(&Driver::is_shaken, action(&Driver::stop)), when(&Driver::has_way_through, action(&Driver::go_through)),
        when(&Driver::is_near_junction, action(&Driver::approach)), action(&Driver::cruise));
    car.wants_turn = false;
    car.wanted_lane = kNone;
    Driver driver{car, tick, period, fleet, streets};
    TreeState never_running;
    kLookOut.tick(driver, never_running, tick);
    kDrive.tick(driver, car.tree, tick);
    driver.act();
}

}  // namespace sprawl::ai::detail
