#include <sprawl/ai/detail/walker.h>
#include <sprawl/format/moves.h>

namespace sprawl::ai::detail {
namespace {

using cast::Activity;

constexpr float kBodyRadius = 0.28f;
constexpr float kRunningPace = 3.4f;
constexpr float kLyingSeconds = 3;
constexpr std::uint32_t kStepsOfFright = 5 * 60;
constexpr float kRoomBeyondTheBand = 0.3f;  ///< Towards a wall.

/// A pedestrian for the length of one update.
class Mind {
public:
    Mind(Walker& walker, Tick tick, float period, const Streets& streets, const Neighbours& neighbours)
        : me_{walker}, tick_{tick}, period_{period}, streets_{streets}, neighbours_{neighbours} {
        locate();
        constexpr float kNearTheEnd = 0.9f;
        if (along_ > me_.line.metres - min(kNearTheEnd, me_.line.metres / 2)) take(choose_after(me_.leg, true));
    }

    [[nodiscard]] bool is_down() const { return me_.activity >= Activity::fall || car_that_hits(); }

    Status fall(const Moment& moment) {
        constexpr float kShareOfBlow = 0.4f, kFastestFlight = 9, kSlideSeconds = 0.8f;
        if (moment.is_first) {
            const Obstacle* car = car_that_hits();
            if (!car) return Status::success;
            const float2 way = normalize(car->velocity), offset = level_offset(car->position, me_.position);
            me_.push = way * min(kShareOfBlow * length(car->velocity), kFastestFlight) +
                       right_of(way) * (dot(offset, right_of(way)) < 0 ? -2.5f : 2.5f);
            begin(Activity::fall);
        }
        velocity_ = me_.push * saturate(1 - moment.running_for / kSlideSeconds);
        face(-me_.push, 14);
        return moment.running_for < format::kFallSeconds + kLyingSeconds ? Status::running : Status::success;
    }

    Status get_up(const Moment& moment) {
        if (moment.is_first) begin(Activity::get_up);
        return moment.running_for < format::kGetUpSeconds ? Status::running : recover();
    }

    [[nodiscard]] bool is_in_danger() const { return me_.activity != Activity::upright || car_that_threatens(); }

    /// Turns to look at the car or away from it, whichever is quicker, and leaps to the side.
    Status dodge(const Moment& moment) {
        if (moment.is_first) {
            const Obstacle* car = car_that_threatens();
            if (!car) return recover();
            const float2 across = right_of(normalize(car->velocity));
            me_.push = dot(level_offset(car->position, me_.position), across) < 0 ? -across : across;
            const float wall_side = me_.leg % 2 == 0 ? 1 : -1;
            const float landing = right_ + dot(me_.push, right_of(me_.line.forward)) * format::kDodgeMetres / 2;
            if (walk().kerb_dm > 0 && landing * wall_side > half_width() + kRoomBeyondTheBand) me_.push = -me_.push;
            const bool is_right = dot(right_of({sin(me_.heading), cos(me_.heading)}), me_.push) > 0;
            begin(is_right ? Activity::dodge_right : Activity::dodge_left);
        }
        const float time = moment.running_for;
        velocity_ = me_.push * ((format::dodged_after(time + period_) - format::dodged_after(time)) / period_);
        face(right_of(me_.push) * (me_.activity == Activity::dodge_right ? -1.0f : 1.0f), 10);
        return time < format::kDodgeSeconds ? Status::running : recover();
    }

    [[nodiscard]] bool has_road_ahead() const { return walk().crossing != kNone && along_ < far_kerb() + 0.4f; }

    Status wait_at_kerb(const Moment&) {
        if (holds(Permit::crossing) || along_ > near_kerb() + 0.3f) return Status::success;
        if (std::exchange(me_.was_refused, false)) {
            take(choose_after(me_.leg ^ 1, false));
            return Status::failure;
        }
        me_.wants = Permit::seat;
        if (holds(Permit::seat) && go_to_seat() < 1.5f) me_.wants = Permit::crossing;
        return Status::running;
    }

    Status cross(const Moment&) {
        me_.wants = Permit::crossing;
        const std::uint32_t junction = streets_.map.roads.crossings[walk().crossing].junction;
        const bool must_run = !holds(Permit::crossing) || streets_.way.holds_crossings(junction);
        walk_on(must_run ? kRunningPace : max(pace(), 1.2f * me_.pace));
        return Status::running;
    }

    [[nodiscard]] bool would_talk() const { return me_.is_social && !is_hurrying(); }

    Status join_group(const Moment& moment) {
        constexpr float kApproach = 5, kLongestTry = 60;
        if (std::exchange(me_.was_refused, false) || moment.running_for > kLongestTry) return part();
        if (holds(Permit::seat)) {
            me_.wants = Permit::seat;
            return go_to_seat() < 0.15f ? Status::success : Status::running;
        }
        if (along_ > me_.line.metres / 2 - kApproach) me_.wants = Permit::seat;
        walk_on(pace());
        return Status::running;
    }

    Status talk(const Moment& moment) {
        me_.wants = Permit::seat;
        go_to_seat();
        return moment.running_for < Dice{me_.id}.between(15, 70) ? Status::running : part();
    }

    Status stroll(const Moment&) {
        // A leg that was taken in this update may be a crossing, which needs leave.
        if (!has_road_ahead()) walk_on(pace());
        return Status::running;
    }

    /// Turns what the tree decided into motion.
    void act() {
        constexpr float kSteadying = 0.22f, kSlowestWalk = 0.25f, kTurnRate = 5;
        if (me_.activity == Activity::upright) {
            if (tick_.level <= kMindsPeople) {
                velocity_ = lerp(level(me_.velocity), avoiding_people(velocity_), min(period_ / kSteadying, 1.0f));
            }
            if (tick_.level <= kMindsCars) keep_off_obstacles();
            if (length(velocity_) > kSlowestWalk) face(velocity_, kTurnRate);
        }
        keep_in_bounds();
        const float2 step = velocity_ * period_;
        const float along = along_ + dot(step, me_.line.forward),
                    right = right_ + dot(step, right_of(me_.line.forward));
        const bool is_on_road = on_road(along, right);
        const float y = me_.line.slope * clamp(along, 0.0f, me_.line.metres) - (is_on_road ? format::kKerbMetres : 0);
        me_.velocity = raised(velocity_, (y - offset_between(me_.line.start, me_.position).y) / max(period_, 0.08f));
        me_.turn_rate = turn_rate_;
        me_.is_stray = is_on_road && (!holds(Permit::crossing) || me_.activity != Activity::upright);
    }

private:
    [[nodiscard]] const format::Walk& walk() const { return streets_.map.roads.walks[me_.leg / 2]; }
    [[nodiscard]] float half_width() const { return walk().half_width_dm / 10.0f; }
    [[nodiscard]] float near_kerb() const { return streets_.map.roads.crossings[walk().crossing].kerbs[me_.leg % 2]; }
    [[nodiscard]] float far_kerb() const {
        return me_.line.metres - streets_.map.roads.crossings[walk().crossing].kerbs[1 - me_.leg % 2];
    }
    [[nodiscard]] bool holds(Permit permit) const { return me_.holds == permit && me_.held_leg == me_.leg; }
    [[nodiscard]] bool is_hurrying() const { return streets_.around.step < me_.hurry_until; }
    [[nodiscard]] float pace() const { return is_hurrying() ? kRunningPace : me_.pace; }

    [[nodiscard]] bool on_road(float along, float right) const {
        if (walk().crossing != kNone) return along > near_kerb() && along < far_kerb();
        return walk().kerb_dm > 0 && (me_.leg % 2 == 0 ? -right : right) > walk().kerb_dm / 10.0f;
    }

    void locate() {
        const float2 offset = level_offset(me_.line.start, me_.position);
        along_ = dot(offset, me_.line.forward);
        right_ = dot(offset, right_of(me_.line.forward));
    }

    void take(WalkLeg leg) {
        me_.leg = leg;
        me_.line = streets_.map.line_of(leg);
        me_.was_refused = false;
        me_.is_social = group_size(streets_.map.roads, leg / 2, me_.line.metres) > 0 && me_.dice.chance(0.15f);
        locate();
    }

    /// Straight on is likeliest, and back only at a dead end.
    WalkLeg choose_after(WalkLeg leg, bool may_cross) {
        const StreetMap& map = streets_.map;
        const float2 forward = map.line_of(leg).forward;
        Lottery lottery{me_.dice, leg ^ 1};
        for (const WalkLeg next : map.legs_after(leg)) {
            const bool crosses = map.roads.walks[next / 2].crossing != kNone;
            if (next == (leg ^ 1) || (crosses && !may_cross)) continue;
            lottery.offer(next, (1.6f + dot(forward, map.line_of(next).forward)) * (crosses ? 0.6f : 1));
        }
        return lottery.winner;
    }

    void begin(Activity activity) {
        me_.activity = activity;
        me_.activity_began = streets_.around.step;
    }
    Status recover() {
        begin(Activity::upright);
        me_.hurry_until = streets_.around.step + kStepsOfFright;
        me_.is_social = false;
        return Status::success;
    }
    Status part() {
        me_.is_social = false;
        me_.wants = Permit::none;
        return Status::failure;
    }

    void face(float2 way, float fastest) {
        turn_rate_ = clamp(cast::turn_between(me_.heading, heading_of(way)) / max(period_, 0.1f), -fastest, fastest);
    }

    void walk_on(float speed) {
        constexpr float kLookAhead = 2.2f;
        const float ahead = min(max(along_, 0.0f) + kLookAhead, me_.line.metres + 0.3f) - along_;
        const float2 way = me_.line.forward * ahead + right_of(me_.line.forward) * (me_.side * half_width() - right_);
        velocity_ = unit_or(way, me_.line.forward) * min(speed, max(length(way), 0.3f) / period_);
    }

    /// Gives how far off it is.
    float go_to_seat() {
        const LanePoint seat = seat_on(streets_.map, me_.leg, me_.seat);
        const float2 way = level_offset(me_.position, seat.position);
        const float metres = length(way);
        is_standing_ = metres < 0.12f;
        if (!is_standing_) velocity_ = way * min(pace() / metres, 1 / max(period_, 0.4f));
        face(seat.forward, 3);
        return metres;
    }

    template <class Test>
    [[nodiscard]] const Obstacle* find_moving_car(Test test) const {
        constexpr float kHarmlessSpeed = 2;
        for (const Obstacle& car : streets_.around.obstacles) {
            if (!car.is_car() || dot(car.velocity, car.velocity) < kHarmlessSpeed * kHarmlessSpeed) continue;
            const float3 offset = offset_between(car.position, me_.position);
            if (abs(offset.y) < kHeadroom && test(car, level(offset))) return &car;
        }
        return nullptr;
    }

    [[nodiscard]] const Obstacle* car_that_hits() const {
        return find_moving_car([](const Obstacle& car, float2 offset) {
            return length(car.away(offset)) < car.radius + kBodyRadius / 2 && dot(offset, car.velocity) > 0;
        });
    }

    [[nodiscard]] const Obstacle* car_that_threatens() const {
        // Some notice too late.
        const float warning = Dice{me_.id}.between(0.45f, 2.2f);
        return find_moving_car([&](const Obstacle& car, float2 offset) {
            const float speed = length(car.velocity);
            const float2 way = car.velocity / speed;
            const float ahead = dot(offset, way);
            return ahead > 0 && ahead < speed * warning + car.half_line + car.radius &&
                   abs(dot(offset, right_of(way))) < car.radius + 2 * kBodyRadius;
        });
    }

    /// Steps aside from whoever it would meet in the next two seconds, and gives room to whoever is too close.
    [[nodiscard]] float2 avoiding_people(float2 wished) const {
        constexpr float kPersonalSpace = 2 * kBodyRadius + 0.1f, kSecondsAhead = 2;
        const float2 place = level_offset(streets_.around.focus, me_.position);
        float2 change{};
        neighbours_.for_each_near(place, [&](const Neighbours::Person& other) {
            const float2 gap = other.place - place, closing = wished - other.velocity;
            const float metres = length(gap);
            if (other.id == me_.id || metres > Neighbours::kReach) return;
            if (metres < kPersonalSpace) {
                change -= unit_or(gap, {me_.id < other.id ? 1.0f : -1.0f, 0}) * (kPersonalSpace - metres) * 5.0f;
            }
            const float seconds = dot(gap, closing) / max(dot(closing, closing), 1e-4f);
            if (is_standing_ || seconds <= 0 || seconds > kSecondsAhead) return;
            const float2 miss = gap - closing * seconds;
            const float shortfall = kPersonalSpace - length(miss);
            if (shortfall > 0)
                change -= unit_or(miss, -right_of(normalize(closing))) * (shortfall / max(seconds, 0.4f));
        });
        const float2 steered = wished + change * (is_standing_ ? 0.3f : 1.0f);
        return steered * min(1.0f, max(1.15f * length(wished), 0.6f) / max(length(steered), 1e-4f));
    }

    /// Slides round a car that has stopped in its way, or round the player.
    void keep_off_obstacles() {
        constexpr float kBerth = 0.7f;
        for (const Obstacle& obstacle : streets_.around.obstacles) {
            const float3 offset = offset_between(obstacle.position, me_.position);
            if (obstacle.radius == 0 || abs(offset.y) > kHeadroom) continue;
            const float2 away = obstacle.away(level(offset));
            const float gap = length(away) - obstacle.radius - kBodyRadius;
            if (gap > kBerth) continue;
            is_detouring_ = true;
            const float2 out = unit_or(away, obstacle.forward), round = right_of(out);
            const float excess = -dot(velocity_ - obstacle.velocity, out) - 2 * gap;
            if (excess <= 0) continue;
            const float turn = dot(round, velocity_ * 2.0f + level(offset) * 0.3f + level(me_.velocity) * 3.0f);
            velocity_ += (out + round * (turn < 0 ? -0.8f : 0.8f)) * min(excess, 2.0f);
        }
    }

    /// Nobody goes through a wall, or steps into the road unless forced to.
    void keep_in_bounds() {
        const bool is_forced = me_.activity != Activity::upright || is_detouring_;
        const auto limit = [&](float2 way, float room) {
            velocity_ -= way * max(dot(velocity_, way) - max(room, 0.0f) / max(period_, 0.25f), 0.0f);
        };
        if (walk().crossing != kNone) {
            if (!is_forced && !holds(Permit::crossing) && along_ < near_kerb()) {
                limit(me_.line.forward, near_kerb() - kBodyRadius - along_);
            }
            return;
        }
        if (along_ < 0) return;
        const float wall_side = me_.leg % 2 == 0 ? 1 : -1, edge = half_width() + kRoomBeyondTheBand;
        const float2 to_wall = right_of(me_.line.forward) * wall_side;
        if (walk().kerb_dm > 0 || !is_forced) limit(to_wall, edge - right_ * wall_side);
        const float kerb = walk().kerb_dm > 0 ? walk().kerb_dm / 10.0f - kBodyRadius : edge;
        if (!is_forced) limit(-to_wall, min(edge, kerb) + right_ * wall_side);
    }

    Walker& me_;
    Tick tick_;
    float period_;
    const Streets& streets_;
    const Neighbours& neighbours_;
    float along_ = 0;
    float right_ = 0;
    float2 velocity_{};
    float turn_rate_ = 0;
    bool is_standing_ = false;
    bool is_detouring_ = false;
};

constexpr BehaviourTree kPedestrian = selector(
    within_level(kMindsCars, selector(when(&Mind::is_down, sequence(action(&Mind::fall), action(&Mind::get_up))),
                                      when(&Mind::is_in_danger, action(&Mind::dodge)))),
    when(&Mind::has_road_ahead, sequence(action(&Mind::wait_at_kerb), action(&Mind::cross))),
    when(&Mind::would_talk, sequence(action(&Mind::join_group), action(&Mind::talk))), action(&Mind::stroll));

}  // namespace

int group_size(const format::Roads& roads, std::uint32_t walk, float metres) {
    constexpr int kSizes[] = {2, 2, 3, 3, 4, 0, 0, 0, 0, 0};
    const bool has_room = metres > 14 && roads.walks[walk].half_width_dm >= 7 && roads.walks[walk].crossing == kNone;
    return has_room ? kSizes[hash_mix(walk) % std::size(kSizes)] : 0;
}

LanePoint seat_on(const StreetMap& map, WalkLeg leg, std::uint8_t seat) {
    const format::Walk& walk = map.roads.walks[leg / 2];
    Dice dice{std::uint64_t{leg / 2} << 8};
    if (walk.crossing != kNone) {
        constexpr int kAbreast = 4;
        dice.state += seat;
        const WalkLine line = map.line_of(leg);
        const int row = seat / kAbreast;
        const float back = 0.5f + 0.8f * float(row) + dice.between(0, 0.15f);
        const float right = (float(seat % kAbreast) - 1.5f) * 0.72f + dice.between(-0.04f, 0.04f);
        return {line.at(map.roads.crossings[walk.crossing].kerbs[leg % 2] - back, right), line.forward};
    }
    constexpr float kRing = 0.5f;
    const WalkLine line = map.line_of(leg & ~1u);
    const float angle = 2 * kPi * (dice.unit() + float(seat) / float(group_size(map.roads, leg / 2, line.metres)));
    const float2 out{cos(angle), sin(angle)};
    return {moved(line.at(line.metres / 2, walk.half_width_dm / 10.0f - 0.1f), raised(out * kRing)), -out};
}

void move_on(Walker& walker, float seconds) {
    walker.position = moved(walker.position, walker.velocity * seconds);
    walker.heading = cast::turn_between(0, walker.heading + walker.turn_rate * seconds);
}

void think(Walker& walker, Tick tick, float period, const Streets& streets, const Neighbours& neighbours) {
    if (tick.level > kMindsCars) walker.activity = Activity::upright;
    // One who is knocked down on a crossing keeps it.
    walker.wants =
        walker.holds == Permit::crossing && walker.activity != Activity::upright ? walker.holds : Permit::none;
    Mind mind{walker, tick, period, streets, neighbours};
    kPedestrian.tick(mind, walker.tree, tick);
    mind.act();
}

}  // namespace sprawl::ai::detail
