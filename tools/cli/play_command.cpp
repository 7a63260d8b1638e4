#include "picture_file.h"
#include "tour_pictures.h"

#include <sprawl/app/free_camera.h>
#include <sprawl/app/tour.h>
#include <sprawl/jobs/scheduler.h>
#include <sprawl/trace/log.h>

#include <format>

namespace sprawl::cli {
namespace {

using Time = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr render::Settings kGpuSettings{.size = {1600u, 900u}};
constexpr render::Settings kSoftwareSettings{
    .size = {640u, 360u}, .render_scale = 0.75f, .quality = render::Quality::low};

constexpr float kFlyingMetresPerSecond = 20;
/// After a longer frame the game falls behind the clock, and the camera does not leap.
constexpr float kLongestStepSeconds = 0.25f;
constexpr float kHoursInADay = 24, kNoon = 12, kHoursOfDaylight = 12;

float seconds_of(Time::duration time) { return std::chrono::duration<float>{time}.count(); }

/// The game in its window.
class Game {
public:
    Game(app::Engine& engine, app::Window& window, const render::Settings& settings, const ViewOptions& view)
        : view_{view},
          engine_{engine},
          window_{window},
          settings_{settings},
          tour_{
              engine.world().manifest(), engine.world().roads(), {.aspect_ratio = scene::aspect_ratio(settings.size)}},
          environment_{view.environment(kRainyNight)},
          has_mirror_{view.has_mirror(!engine.device()->is_software())} {}

    Result<> run(std::optional<double> seconds) {
        window_.show(settings_.size);
        set_title("loading");
        follow_window_size();
        SPRAWL_TRY(engine_.run_frame(next_frame(true), app::Clock::lock_step));

        const Time::time_point start = Time::now();
        title_time_ = start;
        for (Time::time_point last = start; !seconds || seconds_of(last - start) < *seconds;) {
            const app::Input input = window_.poll();
            if (input.quit) break;
            const Time::time_point now = Time::now();
            const float step = std::min(seconds_of(now - std::exchange(last, now)), kLongestStepSeconds);
            if (follow_window_size()) {
                SPRAWL_TRY(play_frame(input, step));
            } else {
                jobs::Scheduler::current().run_until(now + 50ms);
            }
        }
        return engine_.finish();
    }

    void report(Json& json) const {
        const Metres3 eye = to_metres(camera().eye);
        json = {{"device", engine_.device()->name()},
                {"frames", frames_},
                {"size", {window_size_.x, window_size_.y}},
                {"eye", {eye.x, eye.y, eye.z}},
                {"on_tour", !flight_},
                {"mirror", has_mirror_},
                {"hour", environment_.hour},
                {"weather", kWeatherNames[std::to_underlying(environment_.weather)]},
                {"files", screenshots_}};
    }

private:
    const scene::Camera& camera() const { return flight_ ? flight_->camera() : tour_.camera(); }

    app::Frame next_frame(bool is_cut) const {
        return view_.with_view({.camera = camera(),
                                .velocity = flight_ ? flight_->velocity() : tour_.velocity(),
                                .distance_scale = engine_.distance_scale(camera(), settings_),
                                .environment = environment_,
                                .is_cut = is_cut},
                               has_mirror_);
    }

    /// Returns false while there is nothing to draw into.
    bool follow_window_size() {
        const uint2 size = window_.size();
        if (size.x == 0 || size.y == 0) return false;
        if (std::exchange(window_size_, size) == size) return true;
        float scale = float(render::kMaxPictureSide) / float(max_lane(size));
        // In software a larger window gets the same number of pixels, stretched.
        if (engine_.device()->is_software()) {
            scale =
                std::min(scale, std::sqrt(float(settings_.size.x * settings_.size.y) / float(size.x) / float(size.y)));
        }
        engine_.resize(size, uint2(max(round(float2(size) * std::min(scale, 1.0f)), 1.0f)));
        return true;
    }

    Result<> play_frame(const app::Input& input, float seconds) {
        constexpr std::array kColor{render::Layer::color};
        const bool has_new_sky = change_environment(input, seconds);
        const bool has_jumped = move_camera(input, seconds);
        has_mirror_ ^= input.toggle_mirror;
        app::Frame frame = next_frame(has_new_sky || has_jumped);
        if (input.screenshot) frame.layers = kColor;
        SPRAWL_TRY(engine_.run_frame(frame, app::Clock::real_time));
        if (input.screenshot) {
            SPRAWL_TRY(engine_.finish());
            if (const Result<> saved = save_screenshot(); !saved) trace::warn(saved.error().message);
        }
        count_frame();
        return {};
    }

    /// Returns whether the light has changed all at once.
    bool change_environment(const app::Input& input, float seconds) {
        environment_.seconds += seconds;
        float& hour = environment_.hour;
        if (input.toggle_night)
            hour = std::abs(hour - kNoon) < kHoursOfDaylight / 2 ? kRainyNight.hour : scene::Environment{}.hour;
        if (input.hours_later != 0) hour = frac((hour + float(input.hours_later)) / kHoursInADay) * kHoursInADay;
        if (input.next_weather) {
            environment_.weather =
                scene::Weather((std::to_underlying(environment_.weather) + 1) % kWeatherNames.size());
        }
        return input.toggle_night || input.hours_later != 0 || input.next_weather;
    }

    /// Returns whether it has jumped.
    bool move_camera(const app::Input& input, float seconds) {
        if (flight_ && input.toggle_tour) {
            tour_.rejoin(flight_->camera().eye);
            flight_.reset();
            return true;
        }
        if (!flight_ && (input.toggle_tour || input.steers())) {
            const float world_size = length(engine_.world().manifest().summary.bounds.size());
            flight_.emplace(tour_.camera(), std::min(kFlyingMetresPerSecond, world_size / 2));
        }
        if (flight_) {
            flight_->steer(input, seconds);
        } else {
            tour_.advance(seconds);
        }
        return false;
    }

    Result<> save_screenshot() {
        std::string path;
        std::error_code ignored;
        for (int number = 1; path.empty() || std::filesystem::exists(path, ignored); ++number) {
            path = std::format("sprawl-{:03}.png", number);
        }
        const cook::OutputFile file = SPRAWL_TRY(cook::OutputFile::create(path));
        SPRAWL_TRY(write_picture(file, PictureFormat::png, render::Layer::color, engine_.read(render::Layer::color)));
        trace::info("Saved ", path);
        screenshots_.push_back(path);
        return {};
    }

    void count_frame() {
        ++frames_;
        const Time::time_point now = Time::now();
        if (now - title_time_ < 1s) return;
        const float rate =
            float(frames_ - std::exchange(title_frames_, frames_)) / seconds_of(now - std::exchange(title_time_, now));
        set_title(std::format("{:.{}f} fps", rate, rate < 10 ? 1 : 0));
    }

    void set_title(std::string_view status) {
        const std::string_view attribution = engine_.world().manifest().attribution;
        window_.set_title(
            std::format("Sprawl | {}{}{}", status, attribution.empty() ? "" : " | ", attribution).c_str());
    }

    const ViewOptions& view_;
    app::Engine& engine_;
    app::Window& window_;
    render::Settings settings_;
    app::Tour tour_;
    std::optional<app::FreeCamera> flight_;  ///< Nothing while on the tour.
    scene::Environment environment_;
    bool has_mirror_;
    uint2 window_size_{};

    std::uint64_t frames_ = 0;
    std::uint64_t title_frames_ = 0;
    Time::time_point title_time_;
    std::vector<std::string> screenshots_;
};

class PlayCommand final : public Command {
public:
    void declare(Options& options) override {
        view_.declare(options);
        options.number({"--seconds", "S", "Quit after this long"}, seconds_, 0, 1e9);
        options.text({"--pictures", "FOLDER", "Open no window: write three pictures of the tour there"}, pictures_);
    }

    Result<> check_usage() const override {
        if (pictures_ && seconds_) return fail(ErrorCode::bad_input, "give either --pictures or --seconds");
        return {};
    }

    Result<> run(Output& output) override {
        Unique<app::Window> window;  // Outlives the engine.
        return view_.with_engine([&](app::Engine& engine) -> Result<> {
            if (pictures_) return write_tour_pictures(engine, view_, *pictures_, output);
            window = SPRAWL_TRY(app::Window::create().transform_error([](const Error& error) {
                return fail(error.code, error.message, "; --pictures FOLDER needs no window").error();
            }));
            SPRAWL_TRY(engine.start_device(view_.device_options(true), window.get()));
            const render::Settings settings = view_.settings_on(*engine.device(), kGpuSettings, kSoftwareSettings);
            SPRAWL_TRY(engine.start_renderer(settings));
            trace::info(app::kKeyHelp);

            Game game{engine, *window, settings, view_};
            SPRAWL_TRY(game.run(seconds_));
            game.report(output.json);
            return {};
        });
    }

private:
    ViewOptions view_;
    std::optional<double> seconds_;
    std::optional<std::string> pictures_;
};

}  // namespace

std::unique_ptr<Command> make_play_command() { return std::make_unique<PlayCommand>(); }

}  // namespace sprawl::cli
