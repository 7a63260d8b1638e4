#include <sprawl/ai/car_physics.h>
#include <sprawl/game/player.h>
#include <sprawl/physics/character.h>
#include <sprawl/physics/queries.h>
#include <sprawl/trace/log.h>

namespace sprawl::game {
namespace {

constexpr std::uint64_t kTag = std::to_underlying(entity::entity_id("player"));
constexpr std::uint64_t kCarTag = std::to_underlying(entity::entity_id("player.car"));
constexpr std::uint32_t kShownId = 0;
constexpr float3 kWalkerSize{0.6f, 1.8f, 0.6f};
constexpr float kWalkingSpeed = 2.0f, kRunningSpeed = 5.5f;
constexpr float kTurnShareOfAStep = 0.22f;
constexpr float kReachForACar = 2.5f;
constexpr float kSpeedToGetOut = 2;
constexpr float kLongestRoll = 8192;  ///< Past this, a float is too coarse to turn the wheels evenly.
constexpr float3 kAboveTheGround{0, 0.1f, 0};

}  // namespace

void describe(reflection::Description<PlayerRecord>& type) {
    using R = PlayerRecord;
    type.name("Player").property("is_present", &R::is_present).property("position", &R::position);
    type.property("heading", &R::heading).property("is_driving", &R::is_driving).property("has_car", &R::has_car);
    type.property("car_position", &R::car_position).property("car_rotation", &R::car_rotation);
    type.property("car_model", &R::car_model).property("car_paint", &R::car_paint);
}

Player::Player(app::WorldSystems& world) : world_{world}, writer_{world.physics(), kTag} {
    world_.cast().add_source(*this);
}

Player::~Player() { world_.cast().remove_source(*this); }

const cast::CarShape& Player::shape_of(const cast::Car& car) const {
    const std::span<const cast::CarShape> shapes = world_.models().cars();
    return shapes[car.model % shapes.size()];
}

std::optional<ai::TakenCar> Player::make_car(const physics::Pose& pose, std::uint32_t model, std::uint32_t paint) {
    const cast::Car look{.position = pose.position, .rotation = pose.rotation, .model = model, .paint = paint};
    const auto body = physics::create_vehicle(world_.physics(), {ai::vehicle_model(shape_of(look)), pose, {}, kCarTag});
    if (body) return ai::TakenCar{*body, look};
    trace::warn("the player's car cannot be made: ", body.error().message);
    return std::nullopt;
}

void Player::vanish() {
    physics::destroy(world_.physics(), std::exchange(walker_, physics::ProxyId::none));
    if (car_) physics::destroy(world_.physics(), car_->body);
    car_.reset();
    wants_out_ = false;
}

void Player::stand_at(WorldPosition position, float heading) {
    const auto walker = physics::create_character(world_.physics(), {.pose = {position}, .tag = kTag});
    if (!walker) return trace::warn("the player cannot be placed: ", walker.error().message);
    if (car_) {
        physics::set_controls(writer_, car_->body, {.brake = 1, .handbrake = true});
        world_.life().leave_car(parked_.emplace(*std::exchange(car_, std::nullopt)));
    }
    vanish();
    walker_ = *walker;
    walk_ = {};
    heading_ = heading;
    last_turn_ = 0;
}

void Player::land(WorldPosition position, float heading) {
    constexpr float3 kLongestDrop{0, -10, 0};
    const bool is_low =
        physics::cast_ray(world_.physics(), position, kLongestDrop, {{physics::Layer::scenery}}).has_value();
    const std::optional<ai::Place> pavement = is_low ? std::nullopt : world_.life().nearest_pavement(position);
    stand_at(pavement ? translated(pavement->position, kAboveTheGround) : position, heading);
}

void Player::sit_in(const ai::TakenCar& car) {
    vanish();
    car_ = car;
}

void Player::drive_from(const physics::Pose& pose) {
    if (car_) {
        physics::set_pose(writer_, car_->body, pose);
        physics::set_linear_velocity(writer_, car_->body, {});
        physics::set_angular_velocity(writer_, car_->body, {});
    } else if (const std::optional<ai::TakenCar> car = make_car(pose, world_.models().players_car(), 0)) {
        sit_in(*car);
    }
}

void Player::recover() {
    const Quarry now = quarry();
    const std::optional<ai::Place> lane = world_.life().nearest_lane(now.position);
    const float heading = lane ? heading_of(lane->forward) : now.heading;
    drive_from({translated(lane ? lane->position : last_footing_, kAboveTheGround), facing(heading)});
    world_.life().cut();
}

/// By the driver's door, or else by the first way out that is free.
void Player::get_out() {
    const Quarry car = quarry();
    const float side = car.size.x / 2 + kWalkerSize.x, end = car.size.z / 2 + kWalkerSize.x;
    const float3 waist{0, kWalkerSize.y / 2, 0};
    for (const float3 way : {float3{side, 0, 0}, float3{-side, 0, 0}, float3{0, 0, -end}, float3{0, 0, end}}) {
        const float3 travel = rotate(facing(car.heading), way);
        if (physics::sweep_sphere(world_.physics(), kWalkerSize.x / 2, translated(car.position, waist), travel,
                                  {.except = car_->body})) {
            continue;
        }
        const WorldPosition outside = translated(car.position, travel + waist);
        const auto ground = physics::cast_ray(world_.physics(), outside, waist * -3.0f, {{physics::Layer::scenery}});
        if (ground) return stand_at(ground->position, car.heading);
    }
    stand_at(translated(car.position, {0, car.size.y + kAboveTheGround.y, 0}), car.heading);
}

bool Player::can_get_in() const {
    return is_present() && !car_ && world_.life().has_car_near(quarry().position, kReachForACar);
}

void Player::steer(const app::Input& input, float view_heading) {
    if (car_) {
        wants_out_ = wants_out_ != input.use && input.pedals <= 0;
        const physics::Controls wished{.throttle = input.pedals,
                                       .steer = clamp(input.move.x + input.turn, -1.0f, 1.0f),
                                       .handbrake = input.handbrake};
        physics::set_controls(writer_, car_->body,
                              wants_out_ ? physics::Controls{.brake = 1, .steer = wished.steer} : wished);
        return;
    }
    if (!is_present()) return;
    if (input.use) {
        if (const auto taken = world_.life().take_car(quarry().position, kReachForACar)) return sit_in(*taken);
    }
    const float3 wish = rotate(facing(view_heading), {-input.move.x, 0, input.move.z});
    walk_ = wish * ((input.fast ? kRunningSpeed : kWalkingSpeed) / max(length(wish), 1.0f));
    physics::set_walk(writer_, walker_, walk_);
    if (input.jump) physics::jump(writer_, walker_);
}

void Player::be_driven_by(ai::Autopilot& autopilot) {
    autopilot.drive(writer_, car_->body, ai::vehicle_model(shape_of(car_->look)));
}

void Player::be_placed_by(ai::Autopilot& autopilot) { autopilot.place(writer_, car_->body); }

bool Player::end_step(float lowest_y) {
    if (std::exchange(must_park_, false)) world_.life().leave_car(*parked_);
    if (!is_present()) return false;
    const Quarry now = quarry();
    if (to_metres(now.position).y < lowest_y) {
        recover();
        return true;
    }
    if (const auto car = car_ ? physics::vehicle_state(world_.physics(), car_->body) : std::nullopt) {
        rolled_ = std::fmod(rolled_ + car->speed * frame::kStepSeconds, kLongestRoll);
        if (std::ranges::all_of(car->wheels, &physics::Wheel::is_on_ground)) last_footing_ = now.position;
        if (wants_out_ && length(now.velocity) < kSpeedToGetOut) get_out();
    } else {
        last_turn_ = walk_ == float3{} ? 0 : turn_between(heading_, heading_of(walk_)) * kTurnShareOfAStep;
        heading_ = turn_between(0, heading_ + last_turn_);
        if (physics::is_on_ground(world_.physics(), walker_)) last_footing_ = now.position;
    }
    return false;
}

physics::Pose Player::pose(float blend) const {
    const Quarry now = quarry(blend);
    const auto car = car_ ? physics::pose_of(world_.physics(), car_->body, blend) : std::nullopt;
    return {now.position, car ? car->rotation : facing(now.heading)};
}

Quarry Player::quarry(float blend) const {
    const physics::ProxyId body = car_ ? car_->body : walker_;
    const physics::BodyState state = physics::state_of(writer_, body).value_or(physics::BodyState{});
    const physics::Pose pose =
        blend < 1 ? physics::pose_of(world_.physics(), body, blend).value_or(state.pose) : state.pose;
    if (!car_) return {pose.position, state.linear_velocity, heading_ - last_turn_ * (1 - blend), kWalkerSize};
    return {pose.position, state.linear_velocity, heading_of(rotate(pose.rotation, {0, 0, 1})),
            ai::vehicle_model(shape_of(car_->look)).size, true};
}

std::span<const cast::Person> Player::people(const cast::Request& request) {
    if (!is_present() || car_ || !request.wants(kShownId)) return {};
    const Quarry now = quarry(request.blend);
    shown_person_ = {.id = kShownId,
                     .position = now.position,
                     .heading = now.heading,
                     .speed = length(float2{now.velocity.x, now.velocity.z})};
    return {&shown_person_, 1};
}

std::span<const cast::Car> Player::cars(const cast::Request& request) {
    if (!car_ || !request.wants(car_->look.id)) return {};
    const auto state = physics::vehicle_state(world_.physics(), car_->body, request.blend);
    if (!state) return {};
    shown_car_ = car_->look;
    ai::follow_body(shown_car_, *state, shape_of(shown_car_));
    shown_car_.rolled = rolled_ - state->speed * frame::kStepSeconds * (1 - request.blend);
    shown_car_.lamps = state->is_braking ? cast::kDrivingLamps | cast::kBrakeLamps : cast::kDrivingLamps;
    shown_car_.driver = shown_person_.look;
    return {&shown_car_, 1};
}

PlayerRecord Player::record() const {
    if (!is_present()) return {};
    const Quarry now = quarry();
    PlayerRecord record{true, now.position, now.heading, now.is_car};
    const std::optional<ai::TakenCar>& car = car_ ? car_ : parked_;
    if (const auto body = car ? physics::state_of(writer_, car->body) : std::nullopt) {
        record.has_car = true;
        record.car_position = body->pose.position;
        record.car_rotation = body->pose.rotation;
        record.car_model = car->look.model;
        record.car_paint = car->look.paint;
    }
    return record;
}

void Player::restore(const PlayerRecord& record) {
    vanish();
    if (std::exchange(must_park_, false)) physics::destroy(world_.physics(), parked_->body);
    parked_.reset();
    if (!record.is_present) return;
    last_footing_ = record.position;
    const auto car = record.has_car
                         ? make_car({record.car_position, record.car_rotation}, record.car_model, record.car_paint)
                         : std::nullopt;
    if (car && record.is_driving) return sit_in(*car);
    stand_at(record.position, record.heading);
    parked_ = car;
    must_park_ = car.has_value();
}

}  // namespace sprawl::game
