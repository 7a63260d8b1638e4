#include <sprawl/app/views.h>
#include <sprawl/jobs/scheduler.h>
#include <sprawl/remote/detail/session/state.h>

namespace sprawl::remote {
namespace {

using detail::SessionState;

bool is_busy(const SessionState& state) { return !state.waits.empty() || !state.captures.empty(); }

class RemoteDirector final : public app::Director {
public:
    RemoteDirector(SessionState& state, app::Director* game) : state_{state}, game_{game} {}

    app::Frame direct(const frame::Pace& pace) override {
        Stage& stage = state_.stage;
        stage.environment.seconds += pace.seconds;
        app::Frame frame = game_ != nullptr
                               ? game_->direct(pace)
                               : app::Frame{.camera = state_.views[0].camera, .environment = stage.environment};
        place_views(state_, frame, pace);
        ask_for_captures(state_, frame);
        return frame;
    }

private:
    SessionState& state_;
    app::Director* game_;
};

}  // namespace

Result<game::Game*> SessionState::game() const {
    if (stage.game == nullptr) return fail(ErrorCode::unsupported, "no game is being played");
    return stage.game;
}

Result<> SessionState::check_renderer() const {
    if (engine().renderer() == nullptr) return fail(ErrorCode::unsupported, "it was started with no renderer");
    return {};
}

void SessionState::add(Wait wait) {
    waits.push_back(std::move(wait));
    if (is_lock_step) server->hold();
}

void SessionState::add_capture(Capture capture) {
    captures.push_back(std::move(capture));
    if (is_lock_step) server->hold();
}

Session::Session(Methods& methods) : state_{std::make_unique<SessionState>()} {
    using namespace detail;
    for (const auto add : {add_world_methods, add_node_methods, add_entity_methods, add_player_methods,
                           add_camera_methods, add_capture_methods, add_clock_methods})
        add(methods, *state_);
    add_topics(methods);
}

Session::~Session() = default;

Result<> Session::attach(Server& server, const Stage& stage) {
    cook::WorldFile file = SPRAWL_TRY(cook::WorldFile::open(stage.world_path));
    format::Manifest manifest = SPRAWL_TRY(file.manifest());
    detail::View& view = state_->views[0];
    view.camera = app::framing_camera(manifest.summary.bounds, view.fov, scene::aspect_ratio(stage.settings->size));
    state_->archive = std::make_shared<detail::Archive>(std::move(file), std::move(manifest));
    state_->server = &server;
    state_->stage = stage;
    for (auto& [number, one] : state_->views) one.is_cut = true;
    return {};
}

void Session::detach() {
    state_->waits.clear();
    state_->driving.reset();
    state_->playing.reset();
    state_->stage.engine = nullptr;
    state_->stage.game = nullptr;
}

Result<> Session::settle() {
    const bool was_lock_step = std::exchange(state_->is_lock_step, true);
    const Result<> ran = run_frame(state_->stage.game, {});
    state_->is_lock_step = was_lock_step;
    return ran;
}

void Session::set_lock_step(bool is_lock_step) { state_->is_lock_step = is_lock_step; }
const scene::Environment& Session::environment() const {
    return state_->stage.game != nullptr ? state_->stage.game->environment() : state_->stage.environment;
}

app::Input Session::serve(const app::Input& input) {
    SessionState& state = *state_;
    // In lock-step one call ends before the next begins, so that what is drawn does not depend on when they came.
    if (!state.is_lock_step || !is_busy(state)) state.server->serve();
    app::Input merged = input;
    if (state.playing) {
        merged.move = state.playing->move;
        merged.pedals = state.playing->pedals;
        merged.fast = state.playing->fast;
        merged.look += std::exchange(state.playing->look, {});
        merged.jump |= std::exchange(state.playing->jump, false);
        merged.use |= std::exchange(state.playing->use, false);
    }
    if (state.driving) {
        merged.move.x = 0;
        merged.turn = state.driving->turn;
        merged.pedals = state.driving->pedals;
        merged.handbrake = state.driving->handbrake;
    }
    return merged;
}

Result<> Session::run_frame(app::Director* director, const frame::Pace& pace) {
    SessionState& state = *state_;
    const bool takes_step = std::ranges::any_of(state.waits, &detail::Wait::takes_steps);
    const frame::Pace taken = !state.is_lock_step ? pace : takes_step ? frame::Pace{} : frame::Pace{0, 1, 0};
    RemoteDirector directing{state, director};
    begin_topics(state);
    SPRAWL_TRY(
        state.engine().run_frame(directing, taken, state.is_lock_step ? app::Clock::lock_step : app::Clock::real_time));
    state.step += taken.steps;
    note_times(state);
    SPRAWL_TRY(take_captures(state));
    std::erase_if(state.waits,
                  [](const detail::Wait& wait) { return wait.reply.is_abandoned() || wait.try_answer(wait.reply); });
    publish_topics(state);
    return {};
}

Result<> Session::run_until(const std::function<bool()>& is_done) {
    using Time = std::chrono::steady_clock;
    SessionState& state = *state_;
    frame::StepClock clock;
    for (Time::time_point last = Time::now(); !is_done();) {
        const Time::time_point now = Time::now();
        const frame::Pace pace = clock.advance(now - std::exchange(last, now));
        const app::Input input = serve({});
        if (state.stage.game != nullptr) state.stage.game->steer(input);
        if (state.is_lock_step && !is_busy(state)) {
            // No frame follows that would bring in the last one's times.
            SPRAWL_TRY(state.engine().finish());
            note_times(state);
            publish_topics(state);
            state.server->wait(std::chrono::milliseconds{50});
            continue;
        }
        SPRAWL_TRY(run_frame(state.stage.game, pace));
        if (!state.is_lock_step)
            jobs::Scheduler::current().run_until(now + duration_cast<Time::duration>(frame::kStep));
    }
    return {};
}

}  // namespace sprawl::remote
