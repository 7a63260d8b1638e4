#include <sprawl/game/game.h>
#include <sprawl/game/quest.h>

namespace sprawl::game {
namespace {

constexpr float kFlyingSpeed = 20;
constexpr float kLongestFall = 30;  ///< Below the world's lowest point.
constexpr float kHoursInADay = 24, kNoon = 12, kHoursOfDaylight = 12, kNight = 22;
constexpr int kWeatherCount = std::to_underlying(scene::Weather::fog) + 1;

}  // namespace

Game::Game(app::Engine& engine, const Options& options)
    : WorldSystem{"game", {frame::Stage::input, frame::Stage::after_physics}},
      engine_{engine},
      world_{*engine.world_systems()},
      options_{options},
      environment_{options.environment},
      tour_{engine.world().manifest(), engine.world().roads(), options.tour},
      player_{world_},
      camera_{tour_.camera()} {
    if (tour_.follows_roads() && options.is_on_rails) rails_.emplace(world_.physics(), tour_);
    start_tour();
}

Game::~Game() { world_.life().clear_way(nullptr, 0); }

void Game::start_delivery() {
    game::start_delivery(engine_.systems(), engine_.world(), quests(), world_.entities(), *this, &world_.cast());
}

entity::Quests& Game::quests() {
    // Added after the game, so that they end while it is still there.
    if (quests_ == nullptr) {
        entity::QuestHost& host = *this;
        quests_ = &engine_.systems().add<entity::Quests>(engine_.streamer(), world_.entities(), host);
    }
    return *quests_;
}

void Game::cut() {
    is_cut_ = true;
    chase_.cut();
    world_.life().cut();
}

void Game::start_tour() {
    mode_ = Mode::tour;
    flight_.reset();
    cut();
    if (!tour_.follows_roads()) return player_.restore({});
    world_.life().clear_way(tour_.route(), options_.tour.metres_per_second);
    if (rails_) return;
    player_.drive_from({tour_.route()->position()});
    if (player_.is_driving()) player_.be_placed_by(autopilot_.emplace(*tour_.route(), options_.tour.metres_per_second));
}

void Game::take_over(Mode mode) {
    mode_ = mode;
    autopilot_.reset();
    world_.life().clear_way(nullptr, 0);
    flight_.reset();
    if (mode != Mode::flight) return;
    flight_.emplace(camera_, min(kFlyingSpeed, length(engine_.world().manifest().summary.bounds.size()) / 2));
}

void Game::teleport() {
    tour_.teleport();
    start_tour();
    arrival_ = engine_.streamer().arrival();
}

void Game::teleport_to(WorldPosition position, float heading) {
    constexpr float3 kClearance{0, 0.1f, 0};
    take_over(Mode::player);
    player_.drive_from({translated(position, kClearance), facing(heading)});
    camera_.eye = position;
    cut();
    arrival_ = engine_.streamer().arrival();
}

void Game::set_mode(Mode mode) {
    if (mode == mode_) return;
    if (mode != Mode::tour) return take_over(player_.is_present() ? mode : Mode::flight);
    tour_.rejoin(camera_.eye);
    start_tour();
}

void Game::set_sky(float hour, scene::Weather weather) {
    is_cut_ |= hour != environment_.hour || weather != environment_.weather;
    environment_.hour = hour;
    environment_.weather = weather;
}

void Game::change_sky(const app::Input& input) {
    float hour = environment_.hour;
    if (input.toggle_night) hour = abs(hour - kNoon) < kHoursOfDaylight / 2 ? kNight : scene::Environment{}.hour;
    if (input.hours_later != 0) hour = frac((hour + float(input.hours_later)) / kHoursInADay) * kHoursInADay;
    const int weather = std::to_underlying(environment_.weather) + input.weathers_later % kWeatherCount;
    set_sky(hour, scene::Weather((weather + kWeatherCount) % kWeatherCount));
}

void Game::change_mode(const app::Input& input) {
    if (input.toggle_tour && mode_ != Mode::tour) {
        set_mode(Mode::tour);
    } else if (mode_ == Mode::flight) {
        if (input.use) player_.land(camera_.eye, heading());
        if ((!input.use && !input.toggle_flight) || !player_.is_present()) return;
        take_over(Mode::player);
        is_cut_ = true;
        chase_.cut();
    } else if (input.toggle_flight) {
        take_over(Mode::flight);
    } else if (mode_ == Mode::tour && (input.toggle_tour || input.use || input.moves())) {
        set_mode(Mode::player);
    } else if (input.recover && mode_ == Mode::player) {
        player_.recover();
        cut();
    }
}

void Game::steer(const app::Input& input) {
    input_ = input;
    const bool was_flying = mode_ == Mode::flight;
    change_sky(input);
    change_mode(input);
    if (mode_ == Mode::tour) return;
    player_.steer(mode_ == Mode::player && !was_flying ? input : app::Input{.handbrake = true}, chase_.heading());
    // In a car the arrows steer, and do not turn the view as well.
    if (mode_ == Mode::player && player_.is_driving()) input_.turn = 0;
}

entity::PlayerState Game::player() const {
    if (!player_.is_present()) return {camera_.eye, velocity_, rails_.has_value()};
    const Quarry now = player_.quarry();
    return {now.position, now.velocity, now.is_car};
}

float Game::heading() const {
    return follows_player() ? player_.quarry().heading : heading_of(rotate(camera_.orientation, {0, 0, -1}));
}

physics::Pose Game::pose(float blend) const {
    return player_.is_present() ? player_.pose(blend) : physics::Pose{camera_.eye, facing(heading())};
}

std::string_view Game::street_name() const {
    // On foot, the way that one faces says little about which street one is in.
    const entity::PlayerState now = player();
    return world_.life().street_name_at(now.position, now.is_driving ? rotate(facing(heading()), {0, 0, 1}) : float3{});
}

void Game::begin_step() {
    ai::Focus focus{.position = camera_.eye, .velocity = velocity_, .forward = rotate(camera_.orientation, {0, 0, -1})};
    if (autopilot_) player_.be_driven_by(*autopilot_);
    if (rails_) {
        if (!is_arriving()) tour_.advance(frame::kStepSeconds);
        focus = rails_->catch_up();
        camera_ = tour_.camera();
    } else if (follows_player()) {
        const Quarry now = player_.quarry();
        focus = {now.position, now.velocity, rotate(facing(now.heading), {0, 0, 1}), float2{now.size.x, now.size.z} / 2,
                 camera_};
    }
    focus.camera = camera_;
    focus.aspect_ratio = options_.tour.aspect_ratio;
    world_.follow(focus);
}

void Game::run(frame::Stage stage, const frame::Time&, jobs::Builder&) {
    if (stage == frame::Stage::input) return begin_step();
    if (!player_.end_step(engine_.world().manifest().summary.bounds.low.y - kLongestFall)) return;
    if (autopilot_) return start_tour();
    cut();
}

app::Frame Game::direct(const frame::Pace& pace) {
    environment_.seconds += pace.seconds;
    if (flight_) {
        flight_->steer(input_, pace.seconds);
        camera_ = flight_->camera();
        velocity_ = flight_->velocity();
    } else if (player_.is_present()) {
        const Quarry now = player_.quarry(pace.blend);
        chase_.follow(world_.physics(), now, input_.turned_in(pace.seconds), pace.seconds);
        camera_ = chase_.camera();
        velocity_ = now.velocity;
    } else {
        if (!rails_ && !is_arriving()) tour_.advance(pace.seconds);
        camera_ = tour_.camera();
        velocity_ = tour_.velocity();
    }
    return {
        .camera = camera_, .velocity = velocity_, .environment = environment_, .is_cut = std::exchange(is_cut_, false)};
}

Text<240> Game::status() const {
    constexpr std::array kWays{"ahead", "to the left", "behind", "to the right"};
    Text<240> line{objective_.text.view()};
    const auto add = [&](const auto&... pieces) {
        if (!line.view().empty()) line.append(" | ");
        (line.append(pieces), ...);
    };
    if (objective_.target) {
        const float3 way = offset_between(player().position, *objective_.target);
        const float turn = turn_between(heading_of(rotate(camera_.orientation, {0, 0, -1})), heading_of(way));
        add(int(length(way)), " m ", kWays[std::size_t(round(turn / (kPi / 2)) + 4) % kWays.size()]);
    }
    if (player_.is_driving()) add(int(round(speed() * 3.6f)), " km/h");
    if (can_get_in()) add("F gets in");
    if (const std::string_view street = street_name(); !street.empty()) add(street);
    return line;
}

std::uint64_t Game::hash() const {
    std::uint64_t hash = hash_combine(world_.hash(), quests_ != nullptr ? quests_->hash() : 0);
    for (const int steps : camera_.eye.fixed.lanes) hash = hash_combine(hash, std::uint32_t(steps));
    for (const auto lane : std::bit_cast<std::array<std::uint32_t, 4>>(camera_.orientation))
        hash = hash_combine(hash, lane);
    return hash_combine(hash, engine_.streamer().attached_hash());
}

}  // namespace sprawl::game
