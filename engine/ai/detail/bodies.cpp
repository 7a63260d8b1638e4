#include <sprawl/ai/detail/bodies.h>
#include <sprawl/ai/detail/steering.h>
#include <sprawl/ai/life.h>

namespace sprawl::ai::detail {
namespace {

using physics::ProxyId;

/// Scenery is solid a little further than this.
constexpr float kFurthestBody = 248;
constexpr std::uint32_t kStepsBetweenAssignments = 2, kMostNewBodies = 3;
constexpr std::uint32_t kStepsWithoutGround = 30, kStepsPastScenery = 120;

}  // namespace

Bodies::Bodies(Traffic& traffic, const Garage& garage, physics::Simulation& physics, memory::Pool& pool)
    : traffic_{traffic}, fleet_{traffic.fleet()}, garage_{garage}, physics_{physics}, candidates_{pool} {
    candidates_.reserve(fleet_.cars.size());
}

template <class Visit>
void Bodies::for_each(Visit visit, std::size_t begin, std::size_t end) const {
    for (; begin < min(end, candidates_.size()); ++begin) {
        const std::uint32_t agent = candidates_[begin].agent;
        if (!fleet_.schedule.contains(agent) || fleet_.cars[agent].body == ProxyId::none) continue;
        if (const auto body = physics::state_of(writer_for(agent), fleet_.cars[agent].body)) visit(agent, *body);
    }
}

physics::Writer Bodies::writer_for(std::uint32_t agent) const { return {physics_, kFirstTrafficTag + agent}; }

void Bodies::observe(Surroundings& around) {
    constexpr float kJolt = 1.2f;
    constexpr std::uint32_t kStepsShaken = 3 * 60;
    for (const physics::Contact& contact : physics_.contacts()) {
        if (contact.speed < kJolt || contact.first.layer != physics::Layer::vehicle ||
            contact.second.layer != physics::Layer::vehicle)
            continue;
        for (const physics::Touched& touched : {contact.first, contact.second}) {
            const std::uint64_t agent = touched.tag - kFirstTrafficTag;
            if (agent < fleet_.cars.size() && fleet_.cars[agent].body == touched.part.proxy) {
                fleet_.cars[agent].shaken_until = around.step + kStepsShaken;
            }
        }
    }
    for_each([&](std::uint32_t agent, const physics::BodyState& body) { follow(agent, body, around.step); });
    for (const Candidate& candidate : candidates_) {
        const Vehicle& car = fleet_.cars[candidate.agent];
        if (!fleet_.schedule.contains(candidate.agent) || car.lane != kNone) continue;
        const auto body = physics::state_of(writer_for(candidate.agent), car.body);
        around.add(Obstacle::of(car.rest.position, body ? level(body->linear_velocity) : float2{},
                                forward_of(car.rest.rotation), garage_.half_size(car.model)));
    }
}

void Bodies::follow(std::uint32_t agent, const physics::BodyState& body, std::uint32_t step) {
    constexpr float kWidest = 2, kFurthestAhead = 2.5f, kFurthestBehind = 6, kLeastCosine = 0.65f;
    Vehicle& car = fleet_.cars[agent];
    if (car.lane == kNone) {
        car.rest = body.pose;
        car.rolled += dot(body.displacement, rotate(body.pose.rotation, {0, 0, 1}));
        return;
    }
    if (body.is_held) {
        car.bodiless_until = step + kStepsWithoutGround;
        physics::destroy(physics_, std::exchange(car.body, ProxyId::none));
        return;
    }
    const physics::Pose place = fleet_.pose_at(car, fleet_.station_now(agent));
    const float3 miss = rotate(conjugate(place.rotation), offset_between(body.pose.position, place.position));
    const Quat turn = conjugate(place.rotation) * body.pose.rotation;
    car.lag = miss.z;
    if (abs(miss.x) < kWidest && abs(miss.y) < kWidest && miss.z > -kFurthestAhead && miss.z < kFurthestBehind &&
        min(rotate(turn, {0, 0, 1}).z, rotate(turn, {0, 1, 0}).y) > kLeastCosine) {
        return;
    }
    // One that no other car has hit has met scenery that the lanes know nothing of, and goes on without its body.
    if (step < car.shaken_until || fleet_.schedule.level(agent) == 0) return traffic_.take_off_lanes(agent, body.pose);
    take_body(agent, step);
    car.bodiless_until = step + kStepsPastScenery;
}

void Bodies::assign(const Surroundings& around, std::uint32_t most, bool at_once) {
    constexpr float kSecondsAhead = 0.7f, kKeepsItsBody = 0.88f;
    if (!at_once && around.step % kStepsBetweenAssignments != 0) return;
    const WorldPosition centre = moved(around.focus, raised(around.focus_velocity * kSecondsAhead));
    for (const auto [distance, agent] : candidates_) {
        const bool has_body = fleet_.schedule.contains(agent) && fleet_.cars[agent].body != ProxyId::none;
        if (has_body && fleet_.schedule.level(agent) > kMindsObstacles) take_body(agent, around.step);
    }
    candidates_.clear();
    fleet_.schedule.for_each_within(kMindsObstacles, [&](std::uint32_t agent) {
        const Vehicle& car = fleet_.cars[agent];
        const float distance = length(offset_between(centre, car.position));
        const bool is_too_far = around.distance_to(car.position) > kFurthestBody;
        candidates_.push_back({is_too_far ? kFar : distance * (car.body == ProxyId::none ? 1 : kKeepsItsBody), agent});
    });
    std::ranges::sort(candidates_);
    std::uint32_t allowed = at_once ? most : kMostNewBodies;
    for (std::uint32_t rank = 0; const Candidate& candidate : candidates_) {
        const Vehicle& car = fleet_.cars[candidate.agent];
        const bool is_wanted = rank++ < most && candidate.distance < kFar;
        if (!is_wanted && car.body != ProxyId::none) take_body(candidate.agent, around.step);
        if (is_wanted && car.body == ProxyId::none && allowed > 0 && around.step >= car.bodiless_until) {
            --allowed;
            give_body(candidate.agent);
        }
    }
}

void Bodies::give_body(std::uint32_t agent) {
    Vehicle& car = fleet_.cars[agent];
    const physics::Pose pose = traffic_.pose_of(agent, 0);
    car.lag = 0;
    car.body = physics::create_vehicle(physics_, {vehicle_model(garage_.shape(car.model)), pose,
                                                  rotate(pose.rotation, {0, 0, car.speed}), kFirstTrafficTag + agent})
                   .value_or(ProxyId::none);
}

void Bodies::take_body(std::uint32_t agent, std::uint32_t step) {
    Vehicle& car = fleet_.cars[agent];
    if (const auto pose = physics::pose_of(physics_, car.body); pose && car.lane != kNone) {
        const physics::Pose place = fleet_.pose_at(car, fleet_.station_now(agent));
        car.stray = offset_between(place.position, pose->position);
        car.stray_turn = pose->rotation * conjugate(place.rotation);
        car.strayed_at = step;
    }
    car.lag = 0;
    physics::destroy(physics_, std::exchange(car.body, ProxyId::none));
}

physics::Controls Bodies::controls_for(std::uint32_t agent, const physics::BodyState& body) const {
    constexpr float kCatchUp = 1.5f, kLookAhead = 3.4f, kLookAheadSeconds = 0.25f, kCloseEnough = 0.4f;
    const Vehicle& car = fleet_.cars[agent];
    if (car.lane == kNone) return {.brake = 0.6f, .handbrake = length(body.linear_velocity) < 1};
    const physics::VehicleModel model = vehicle_model(garage_.shape(car.model));
    const float speed = dot(body.linear_velocity, rotate(body.pose.rotation, {0, 0, 1}));
    const float rear = fleet_.station_now(agent) - car.lag - car.length / 2 + model.rear_axle;
    const WorldPosition target = fleet_.point_for(car, rear + kLookAhead + kLookAheadSeconds * speed).position;
    const float wished = car.speed == 0 && car.lag < kCloseEnough ? 0 : car.speed + kCatchUp * min(car.lag, 2.0f);
    return controls_to(model, speed, wished, car.acceleration, curvature_to(model, body.pose, target));
}

void Bodies::add_steering(jobs::Builder& chain) const {
    constexpr std::size_t kBatch = 48;
    chain.parallel_for_batches("life.steer", candidates_.size(), kBatch, [this](std::size_t begin, std::size_t end) {
        const auto steer = [this](std::uint32_t agent, const physics::BodyState& body) {
            physics::set_controls(writer_for(agent), fleet_.cars[agent].body, controls_for(agent, body));
        };
        for_each(steer, begin, end);
    });
}

void Bodies::adopt(const cast::Car& look, ProxyId body) {
    const std::optional<std::uint32_t> agent = traffic_.add_parked(look);
    if (!agent) return physics::destroy(physics_, body);
    fleet_.cars[*agent].body = body;
    if (!std::ranges::contains(candidates_, *agent, &Candidate::agent)) candidates_.push_back({0, *agent});
}

std::optional<std::uint32_t> Bodies::nearest(WorldPosition position, float reach) const {
    std::optional<std::uint32_t> best;
    for_each([&](std::uint32_t agent, const physics::BodyState& body) {
        const float3 local = rotate(conjugate(body.pose.rotation), offset_between(body.pose.position, position));
        const float gap = length(max(abs(level(local)) - garage_.half_size(fleet_.cars[agent].model), 0.0f));
        if (gap > reach || abs(local.y) > kHeadroom) return;
        best = agent;
        reach = gap;
    });
    return best;
}

std::uint32_t Bodies::count() const {
    return std::uint32_t(std::ranges::count_if(candidates_, [this](const Candidate& candidate) {
        return fleet_.schedule.contains(candidate.agent) && fleet_.cars[candidate.agent].body != ProxyId::none;
    }));
}

}  // namespace sprawl::ai::detail
