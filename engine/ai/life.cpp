#include <sprawl/ai/detail/bodies.h>
#include <sprawl/ai/detail/crowd.h>
#include <sprawl/ai/life.h>

#include <mutex>

namespace sprawl::ai {
namespace {

using namespace detail;

constexpr float kMostDensity = 2;

/// What the setters leave for the next step.
struct Orders {
    std::optional<Focus> focus;
    float pedestrian_density = 1;
    float vehicle_density = 1;
    const Route* route = nullptr;
    float route_speed = 0;
    bool cuts = true;
    bool is_watched_all_round = false;
};

void look_from(const Focus& focus, Surroundings& around) {
    constexpr float kRoomToTurn = radians(25.0f);
    const float half_diagonal =
        std::atan(std::tan(focus.camera.vertical_fov / 2) * length(float2(1, focus.aspect_ratio)));
    around.focus = focus.position;
    around.focus_velocity = level(focus.velocity);
    around.eye = focus.camera.eye;
    around.gaze = rotate(focus.camera.orientation, {0, 0, -1});
    around.cosine_in_view = cos(half_diagonal + kRoomToTurn);
    around.obstacles.clear();
    if (focus.half_size.x > 0) {
        around.add(Obstacle::of(focus.position, level(focus.velocity), unit_or(level(focus.forward), {0, 1}),
                                focus.half_size));
    }
}

float within(float value, float most) { return value > 0 ? min(value, most) : 0; }

std::optional<Place> place_of(const std::optional<Nearest>& nearest) {
    return nearest.transform([](const Nearest& found) { return Place{found.position, raised(found.forward)}; });
}

}  // namespace

struct Life::State {
    State(const format::Roads& roads, const LifeSettings& asked, const cast::Models* models,
          physics::Simulation* physics)
        : settings{min(asked.pedestrians, kMostPedestrians), min(asked.vehicles, kMostVehicles),
                   asked.physical_vehicles, asked.seed},
          garage{models},
          streets{roads, memory::pools::ai},
          crowd{streets, std::uint32_t(kMostDensity * settings.pedestrians), memory::pools::ai},
          traffic{streets, garage, physics, std::uint32_t(kMostDensity * settings.vehicles), memory::pools::ai} {
        if (physics) bodies.emplace(traffic, garage, *physics, memory::pools::ai);
    }

    void refill(const Orders& now) {
        crowd.clear();
        traffic.clear();
        streets.junctions.restart();
        streets.around.step = 0;
        streets.way.restart();
        streets.way.follow(now.route, now.route_speed);
        traffic.refill(vehicles, hash_of(settings.seed, now.focus->position));
        crowd.refill(pedestrians, hash_of(~settings.seed, now.focus->position));
        if (bodies) bodies->assign(streets.around, settings.physical_vehicles, true);
    }

    void add_traffic_step(const Orders& now, jobs::Builder& chain) {
        ++streets.around.step;
        streets.way.follow(now.route, now.route_speed);
        traffic.begin_step();
        if (bodies) bodies->observe(streets.around);
        crowd.add_strays(streets.around);
        traffic.add_thinking(chain);
        chain.add("life.settle_vehicles", [this] {
            traffic.settle(vehicles);
            if (!bodies) return;
            bodies->assign(streets.around, settings.physical_vehicles, false);
            jobs::Builder steering = jobs::Builder::children();
            bodies->add_steering(steering);
        });
        is_crowd_due = true;
    }

    /// People have no bodies, so they move while physics does.
    void add_crowd_step(jobs::Builder& chain) {
        if (!std::exchange(is_crowd_due, false)) return;
        crowd.begin_step();
        crowd.add_thinking(chain);
        chain.add("life.settle_pedestrians", [this] { crowd.settle(pedestrians); });
    }

    const LifeSettings settings;
    std::mutex mutex;
    Orders orders;

    Garage garage;
    Streets streets;
    Crowd crowd;
    Traffic traffic;
    std::optional<Bodies> bodies;
    std::uint32_t pedestrians = 0;
    std::uint32_t vehicles = 0;
    bool is_crowd_due = false;
};

Life::Life(const format::Roads& roads, const LifeSettings& settings, const cast::Models* models,
           physics::Simulation* physics)
    : WorldSystem{"life", {frame::Stage::ai, frame::Stage::physics}},
      state_{make_unique_in<State>(memory::pools::ai, roads, settings, models, physics)} {
    provide<Life>(*this);
}

Life::~Life() { state_->traffic.clear(); }

void Life::set_focus(const Focus& focus) {
    constexpr float kFastest = 1000;
    const float rest = length(focus.forward) + length(focus.half_size) + focus.aspect_ratio + focus.camera.vertical_fov;
    if (!(length(focus.velocity) < kFastest && abs(rest) < kFastest)) return;
    const std::scoped_lock lock{state_->mutex};
    state_->orders.focus = focus;
}

void Life::set_density(float pedestrians, float vehicles) {
    const std::scoped_lock lock{state_->mutex};
    state_->orders.pedestrian_density = within(pedestrians, kMostDensity);
    state_->orders.vehicle_density = within(vehicles, kMostDensity);
}

void Life::clear_way(const Route* route, float metres_per_second) {
    const std::scoped_lock lock{state_->mutex};
    state_->orders.route = route;
    state_->orders.route_speed = within(metres_per_second, Route::kMostMetresAhead);
}

void Life::cut() {
    const std::scoped_lock lock{state_->mutex};
    state_->orders.cuts = true;
}

void Life::set_watched_all_round(bool is_watched) {
    const std::scoped_lock lock{state_->mutex};
    state_->orders.is_watched_all_round = is_watched;
}

void Life::run(frame::Stage stage, const frame::Time& time, jobs::Builder& chain) {
    constexpr float kLongestStride = 100;
    State& state = *state_;
    if (stage == frame::Stage::physics) return state.add_crowd_step(chain);
    Orders now;
    {
        const std::scoped_lock lock{state.mutex};
        if (!state.orders.focus) return;
        now = state.orders;
        state.orders.cuts = false;
    }
    const bool has_jumped = state.streets.around.distance_to(now.focus->position) > kLongestStride;
    look_from(*now.focus, state.streets.around);
    if (now.is_watched_all_round) state.streets.around.cosine_in_view = -2;
    state.pedestrians = std::uint32_t(now.pedestrian_density * state.settings.pedestrians);
    state.vehicles = std::uint32_t(now.vehicle_density * state.settings.vehicles);
    if (now.cuts || has_jumped) {
        state.refill(now);
    } else if (time.seconds > 0) {
        state.add_traffic_step(now, chain);
    }
}

std::optional<Place> Life::nearest_lane(WorldPosition position) const {
    return place_of(state_->streets.map.nearest_lane(position));
}

std::optional<Place> Life::nearest_pavement(WorldPosition position) const {
    return place_of(state_->streets.map.nearest_walk(position));
}

std::string_view Life::street_name_at(WorldPosition position, float3 forward) const {
    return state_->streets.map.name_at(position, unit_or(level(forward), {}));
}

bool Life::has_car_near(WorldPosition position, float reach) const {
    return state_->bodies && state_->bodies->nearest(position, reach);
}

std::optional<TakenCar> Life::take_car(WorldPosition position, float reach) {
    constexpr float kOutOfTheDoor = 0.9f;
    const std::optional<std::uint32_t> agent = state_->bodies ? state_->bodies->nearest(position, reach) : std::nullopt;
    if (!agent) return std::nullopt;
    cast::Car look = state_->traffic.look_of(*agent, 1);
    const physics::ProxyId body = std::exchange(state_->traffic.fleet().cars[*agent].body, physics::ProxyId::none);
    state_->traffic.remove(*agent);
    if (const std::optional<std::uint32_t> driver = std::exchange(look.driver, std::nullopt)) {
        const float3 kerb_side{-state_->garage.half_size(look.model).x - kOutOfTheDoor, 0, 0};
        state_->crowd.add_runaway(moved(look.position, rotate(look.rotation, kerb_side)), *driver);
    }
    look.lamps = cast::kDrivingLamps;
    look.presence = 1;
    return TakenCar{body, look};
}

void Life::leave_car(const TakenCar& car) {
    SPRAWL_CHECK(state_->bodies, "a car can be left only to traffic that has physics");
    state_->bodies->adopt(car.look, car.body);
}

Light Life::light(const format::Signal& signal) const {
    const auto of_stage = [&](std::uint32_t stage) {
        return state_->streets.junctions.light(signal.junction, std::uint8_t(stage), state_->streets.around.step);
    };
    return signal.stage == format::kEitherStage ? std::max(of_stage(0), of_stage(1)) : of_stage(signal.stage);
}

bool Life::shows_walk(const format::Signal& signal) const {
    return state_->streets.junctions.light(signal.junction, kWalkStage, state_->streets.around.step) == Light::green;
}

std::span<const cast::Person> Life::people(const cast::Request& request) { return state_->crowd.show(request); }
std::span<const cast::Car> Life::cars(const cast::Request& request) { return state_->traffic.show(request); }

LifeCounts Life::counts() const {
    return {state_->crowd.size(), state_->traffic.size(), state_->bodies ? state_->bodies->count() : 0};
}

std::uint64_t Life::hash() const { return hash_combine(state_->crowd.hash(), state_->traffic.hash()); }

}  // namespace sprawl::ai
