#include <sprawl/app/views.h>
#include <sprawl/jobs/scheduler.h>
#include <sprawl/play/detail/screenshot.h>
#include <sprawl/play/detail/session.h>
#include <sprawl/remote/session.h>
#include <sprawl/trace/log.h>

#include <format>

namespace sprawl::play {
namespace {

using namespace std::chrono_literals;

/// After a longer frame the game falls behind the clock, and the camera does not leap.
constexpr std::uint32_t kMostStepsOfAFrame = 15;

float seconds_of(std::chrono::duration<float> time) { return time.count(); }

}  // namespace

std::filesystem::path program_path() {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

Session::Session(app::Engine& engine, game::Game& game, SaveSlot& slot, app::Window& window, SessionOptions options)
    : options_{std::move(options)},
      engine_{engine},
      game_{game},
      slot_{slot},
      window_{window},
      menu_{engine, options_.fonts, options_.preferences},
      statistics_{options_.fonts},
      hud_{engine.systems().add<game::Hud>(engine, options_.fonts)},
      shaders_{reload::ShaderReloader::start(engine.pipelines(), options_.shader_recipes)} {}

Session::~Session() {
    for (const Shared<ui::Movie>& movie : {hud_.movie(), menu_.movie(), statistics_.movie()})
        engine_.movies().remove(*movie);
}

Result<> Session::obey(remote::Session& remote, remote::Server& server, const std::string& world_path) {
    remote_ = &remote;
    return remote.attach(server, {&engine_, world_path, &game_, {}, &menu_.picture(), true, options_.lens});
}

Result<> Session::run(std::optional<double> seconds) {
    SPRAWL_TRY(engine_.movies().add_overlay(hud_.movie()));
    hud_.set_shown(preferences().has_hud);
    SPRAWL_TRY(engine_.movies().add_overlay(menu_.movie()));
    SPRAWL_TRY(engine_.movies().add_overlay(statistics_.movie()));
    window_.show(preferences().picture.size);
    set_title("loading");
    follow_window_size();
    SPRAWL_TRY(engine_.run_frame(*this, {}, app::Clock::lock_step));

    frame::StepClock clock{kMostStepsOfAFrame};
    const Time::time_point start = Time::now();
    title_time_ = rate_time_ = start;
    for (Time::time_point last = start; !seconds || seconds_of(last - start) < *seconds;) {
        const app::Input input = SPRAWL_TRY(menu_.serve(window_.poll(), game_.environment(), window_size_));
        if (input.quit || options_.is_interrupted()) break;
        const Time::time_point now = Time::now();
        const Time::duration elapsed = now - std::exchange(last, now);
        if (follow_window_size()) {
            pace_ = menu_.is_open() ? frame::Pace{0, pace_.blend, 0} : clock.advance(elapsed);
            SPRAWL_TRY(play_frame(input));
            statistics_.add_frame(engine_, 1000 * seconds_of(elapsed), preferences().has_statistics);
        } else {
            jobs::Scheduler::current().run_until(now + 50ms);
        }
    }
    slot_.finish();
    return engine_.finish();
}

app::Frame Session::direct(const frame::Pace& pace) {
    app::Frame frame = game_.direct(pace);
    // For the usual lens: the chase camera's changes with speed, and streaming distances must not.
    frame.distance_scale = engine_.distance_scale({.eye = frame.camera.eye}, preferences().picture);
    hud_.read(game_);
    if (wants_screenshot_) frame.layers = detail::kScreenshotLayers;
    frame.camera.lens = options_.lens;
    if (preferences().has_mirror) frame.insets.push_back(app::rear_view_mirror(frame.camera));
    return frame;
}

bool Session::follow_window_size() {
    const uint2 size = window_.size();
    if (size.x == 0 || size.y == 0) return false;
    if (std::exchange(window_size_, size) == size) return true;
    float scale = float(render::kMaxPictureSide) / float(max_lane(size));
    // In software a larger window gets the same number of pixels, stretched.
    if (engine_.device()->is_software()) {
        const float2 shares = float2(preferences().picture.size) / float2(size);
        scale = std::min(scale, std::sqrt(shares.x * shares.y));
    }
    game_.set_aspect_ratio(scene::aspect_ratio(size));
    engine_.resize(size, uint2(max(round(float2(size) * std::min(scale, 1.0f)), 1.0f)));
    return true;
}

Result<> Session::play_frame(const app::Input& input) {
    wants_screenshot_ = input.screenshot;
    window_.set_menu_open(menu_.is_open());
    hud_.set_shown(preferences().has_hud && !menu_.is_open());
    if (const std::string_view notice = slot_.serve(input); !notice.empty()) hud_.tell(notice);
    game_.steer(remote_ != nullptr ? remote_->serve(input) : input);
    SPRAWL_TRY(remote_ != nullptr ? remote_->run_frame(this, pace_)
                                  : engine_.run_frame(*this, pace_, app::Clock::real_time));
    if (input.screenshot) {
        SPRAWL_TRY(engine_.finish());
        if (const Result<> saved = save_screenshot(); !saved) trace::warn(saved.error().message);
    }
    const std::string_view objective = game_.objective().text.view();
    if (objective != told_objective_ && !(told_objective_ = objective).empty()) trace::info(objective);
    count_frame();
    return {};
}

Result<> Session::save_screenshot() {
    std::string path;
    std::error_code ignored;
    for (int number = 1; path.empty() || std::filesystem::exists(path, ignored); ++number) {
        path = std::format("sprawl-{:03}.png", number);
    }
    const cook::OutputFile file = SPRAWL_TRY(cook::OutputFile::create(path));
    SPRAWL_TRY(detail::write_screenshot(engine_, file));
    trace::info("Saved ", path);
    screenshots_.push_back(path);
    return {};
}

void Session::count_frame() {
    ++frames_;
    const Time::time_point now = Time::now();
    if (now - rate_time_ >= 1s) {
        rate_ =
            float(frames_ - std::exchange(rate_frames_, frames_)) / seconds_of(now - std::exchange(rate_time_, now));
    }
    if (rate_ == 0 || now - title_time_ < 250ms) return;
    title_time_ = now;
    const auto status = menu_.is_open() ? decltype(game_.status()){"paused"} : game_.status();
    set_title(
        std::format("{}{}{:.{}f} fps", status.view(), status.view().empty() ? "" : " | ", rate_, rate_ < 10 ? 1 : 0));
}

void Session::set_title(std::string_view status) {
    const std::string problem = shaders_ ? shaders_->problem() : "";
    if (!problem.empty()) status = problem;
    const std::string_view attribution = engine_.world().manifest().attribution;
    window_.set_title(
        std::format("{} | {}{}{}", options_.title, status, attribution.empty() ? "" : " | ", attribution).c_str());
}

}  // namespace sprawl::play
