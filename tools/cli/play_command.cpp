#include "picture_file.h"
#include "remote_options.h"
#include "save_slot.h"
#include "tour_pictures.h"

#include <sprawl/game/ui/pause_menu.h>
#include <sprawl/game/ui/statistics.h>
#include <sprawl/jobs/scheduler.h>
#include <sprawl/reload/shader_reloader.h>
#include <sprawl/remote/session.h>
#include <sprawl/trace/log.h>

#include <format>

namespace sprawl::cli {
namespace {

using Time = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr render::Settings kGpuSettings{.size = {1600u, 900u}};
constexpr render::Settings kSoftwareSettings{
    .size = {640u, 360u}, .render_scale = 0.75f, .quality = render::Quality::low};

/// After a longer frame the game falls behind the clock, and the camera does not leap.
constexpr std::uint32_t kMostStepsOfAFrame = 15;

float seconds_of(Time::duration time) { return std::chrono::duration<float>{time}.count(); }

/// Null unless the program lies where it was built.
std::unique_ptr<reload::ShaderReloader> watch_shaders(app::Engine& engine) {
    std::error_code ignored;
    const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", ignored);
    return reload::ShaderReloader::start(engine.pipelines(), program.parent_path().parent_path() / "shaders");
}

/// The game in its window.
class Session final : app::Director {
public:
    Session(app::Engine& engine, game::Game& game, SaveSlot& slot, app::Window& window,
            const render::Settings& settings, const ViewOptions& view)
        : view_{view},
          engine_{engine},
          game_{game},
          slot_{slot},
          window_{window},
          menu_{engine, view.ui().fonts(), {settings, view.has_mirror(false), view.has_hud(true)}},
          statistics_{view.ui().fonts()} {}

    /// The server has the methods of `remote`.
    Result<> obey(remote::Session& remote, remote::Server& server) {
        remote_ = &remote;
        return remote.attach(server, {&engine_, view_.world(), &game_, {}, &menu_.picture(), true, view_.lens()});
    }

    Result<> run(std::optional<double> seconds) {
        hud_ = SPRAWL_TRY(view_.ui().add_hud(engine_));
        hud_->set_shown(chosen().has_hud);
        SPRAWL_TRY(engine_.movies().add_overlay(menu_.movie()));
        SPRAWL_TRY(engine_.movies().add_overlay(statistics_.movie()));
        window_.show(chosen().picture.size);
        set_title("loading");
        follow_window_size();
        SPRAWL_TRY(engine_.run_frame(*this, {}, app::Clock::lock_step));

        frame::StepClock clock{kMostStepsOfAFrame};
        const Time::time_point start = Time::now();
        title_time_ = rate_time_ = start;
        for (Time::time_point last = start; !seconds || seconds_of(last - start) < *seconds;) {
            const app::Input input = SPRAWL_TRY(menu_.serve(window_.poll(), game_.environment(), window_size_));
            if (input.quit) break;
            const Time::time_point now = Time::now();
            const Time::duration elapsed = now - std::exchange(last, now);
            if (follow_window_size()) {
                pace_ = menu_.is_open() ? frame::Pace{0, pace_.blend, 0} : clock.advance(elapsed);
                SPRAWL_TRY(play_frame(input));
                statistics_.add_frame(engine_, 1000 * seconds_of(elapsed), chosen().has_statistics);
            } else {
                jobs::Scheduler::current().run_until(now + 50ms);
            }
        }
        slot_.finish();
        return engine_.finish();
    }

    void report(Json& json) const {
        const Metres3 eye = to_metres(game_.camera().eye), player = to_metres(game_.player().position);
        json = {{"device", engine_.device()->name()},
                {"frames", frames_},
                {"size", {window_size_.x, window_size_.y}},
                {"eye", {eye.x, eye.y, eye.z}},
                {"player", {player.x, player.y, player.z}},
                {"on_tour", game_.mode() == game::Mode::tour},
                {"driving", game_.player().is_driving},
                {"objective", game_.objective().text.view()},
                {"paused", menu_.is_open()},
                {"quality", kQualityNames[std::to_underlying(chosen().picture.quality)]},
                {"render_scale", chosen().picture.render_scale},
                {"hud", chosen().has_hud},
                {"statistics", chosen().has_statistics},
                {"mirror", chosen().has_mirror},
                {"hour", game_.environment().hour},
                {"weather", kWeatherNames[std::to_underlying(game_.environment().weather)]},
                {"files", screenshots_}};
    }

private:
    const game::Preferences& chosen() const { return menu_.preferences(); }

    app::Frame direct(const frame::Pace& pace) override {
        static constexpr std::array kColor{render::Layer::color};
        app::Frame frame = game_.direct(pace);
        // For the usual lens: the chase camera's changes with speed, and streaming distances must not.
        frame.distance_scale = engine_.distance_scale({.eye = frame.camera.eye}, chosen().picture);
        hud_->read(game_);
        if (wants_screenshot_) frame.layers = kColor;
        return view_.with_view(frame, chosen().has_mirror);
    }

    /// Returns false while there is nothing to draw into.
    bool follow_window_size() {
        const uint2 size = window_.size();
        if (size.x == 0 || size.y == 0) return false;
        if (std::exchange(window_size_, size) == size) return true;
        float scale = float(render::kMaxPictureSide) / float(max_lane(size));
        // In software a larger window gets the same number of pixels, stretched.
        if (engine_.device()->is_software()) {
            const float2 shares = float2(chosen().picture.size) / float2(size);
            scale = std::min(scale, std::sqrt(shares.x * shares.y));
        }
        game_.set_aspect_ratio(scene::aspect_ratio(size));
        engine_.resize(size, uint2(max(round(float2(size) * std::min(scale, 1.0f)), 1.0f)));
        return true;
    }

    Result<> play_frame(const app::Input& input) {
        wants_screenshot_ = input.screenshot;
        window_.set_menu_open(menu_.is_open());
        hud_->set_shown(chosen().has_hud && !menu_.is_open());
        if (const std::string_view notice = slot_.serve(input); !notice.empty()) hud_->tell(notice);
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
        if (now - rate_time_ >= 1s) {
            rate_ = float(frames_ - std::exchange(rate_frames_, frames_)) /
                    seconds_of(now - std::exchange(rate_time_, now));
        }
        if (rate_ == 0 || now - title_time_ < 250ms) return;
        title_time_ = now;
        const auto status = menu_.is_open() ? decltype(game_.status()){"paused"} : game_.status();
        set_title(std::format("{}{}{:.{}f} fps", status.view(), status.view().empty() ? "" : " | ", rate_,
                              rate_ < 10 ? 1 : 0));
    }

    void set_title(std::string_view status) {
        const std::string problem = shaders_ ? shaders_->problem() : "";
        if (!problem.empty()) status = problem;
        const std::string_view attribution = engine_.world().manifest().attribution;
        window_.set_title(
            std::format("Sprawl | {}{}{}", status, attribution.empty() ? "" : " | ", attribution).c_str());
    }

    const ViewOptions& view_;
    app::Engine& engine_;
    game::Game& game_;
    SaveSlot& slot_;
    app::Window& window_;
    game::PauseMenu menu_;
    game::Statistics statistics_;
    game::Hud* hud_ = nullptr;
    remote::Session* remote_ = nullptr;
    frame::Pace pace_;
    bool wants_screenshot_ = false;
    uint2 window_size_{};
    std::string told_objective_;
    std::unique_ptr<reload::ShaderReloader> shaders_ = watch_shaders(engine_);

    std::uint64_t frames_ = 0;
    std::uint64_t rate_frames_ = 0;
    float rate_ = 0;
    Time::time_point rate_time_, title_time_;
    std::vector<std::string> screenshots_;
};

class PlayCommand final : public Command {
public:
    void declare(Options& options) override {
        view_.declare(options);
        options.number({"--seconds", "S", "Quit after this long"}, seconds_, 0, 1e9);
        options.text({"--pictures", "FOLDER", "Open no window: write three pictures of the tour there"}, pictures_);
        options.text({"--save", "FILE", "Where F5 saves and F9 loads (default: WORLD.save)"}, save_);
        options.flag("--continue", "Start from that save", continues_);
        options.flag("--remote", "Also take remote calls, and print their URL", is_remote_);
        remote_.declare(options);
    }

    Result<> check_usage() const override {
        if (pictures_ && seconds_) return fail(ErrorCode::bad_input, "give either --pictures or --seconds");
        if (pictures_ && continues_) return fail(ErrorCode::bad_input, "give either --pictures or --continue");
        if (pictures_ && is_remote_) return fail(ErrorCode::bad_input, "give either --pictures or --remote");
        if (remote_.has_port() && !is_remote_) return fail(ErrorCode::bad_input, "--port needs --remote");
        return {};
    }

    Result<> run(Output& output) override {
        Unique<app::Window> window;  // Outlives the engine.
        return view_.with_engine([&](app::Engine& engine) -> Result<> {
            if (pictures_) return write_tour_pictures(engine, view_, *pictures_, output);
            game::Game& game = engine.systems().add<game::Game>(
                engine, game::Options{{.metres_per_second = kTourSpeed}, view_.environment(kRainyNight)});
            game.start_quests();
            SaveSlot slot{game, save_.value_or(view_.world() + ".save")};
            if (continues_) SPRAWL_TRY(slot.load_now());

            window = SPRAWL_TRY(app::Window::create().transform_error([](const Error& error) {
                return fail(error.code, error.message, "; --pictures FOLDER needs no window").error();
            }));
            SPRAWL_TRY(engine.start_device(view_.device_options(true), window.get()));
            const render::Settings settings = view_.settings_on(*engine.device(), kGpuSettings, kSoftwareSettings);
            SPRAWL_TRY(engine.start_renderer(settings));
            trace::info(app::kKeyHelp);

            Session session{engine, game, slot, *window, settings, view_};
            remote::Methods methods;
            remote::Session remote{methods};
            const auto server = is_remote_ ? SPRAWL_TRY(remote_.start(methods)) : nullptr;
            if (server) {
                SPRAWL_TRY(session.obey(remote, *server));
                RemoteOptions::announce(*server, output);
            }
            SPRAWL_TRY(session.run(seconds_));
            session.report(output.json);
            return {};
        });
    }

private:
    ViewOptions view_;
    std::optional<double> seconds_;
    std::optional<std::string> pictures_;
    std::optional<std::string> save_;
    bool continues_ = false;
    bool is_remote_ = false;
    RemoteOptions remote_;
};

}  // namespace

std::unique_ptr<Command> make_play_command() { return std::make_unique<PlayCommand>(); }

}  // namespace sprawl::cli
