#include "interruption.h"
#include "remote_options.h"
#include "tour_pictures.h"

#include <sprawl/play/detail/session.h>
#include <sprawl/remote/session.h>
#include <sprawl/trace/log.h>

namespace sprawl::cli {
namespace {

Json state_after(const play::Session& session, const app::Engine& engine, const game::Game& game) {
    const Metres3 eye = to_metres(game.camera().eye), player = to_metres(game.player().position);
    const game::Preferences& chosen = session.preferences();
    return {{"device", engine.device()->name()},
            {"frames", session.frames()},
            {"size", {session.window_size().x, session.window_size().y}},
            {"eye", {eye.x, eye.y, eye.z}},
            {"player", {player.x, player.y, player.z}},
            {"on_tour", game.mode() == game::Mode::tour},
            {"driving", game.player().is_driving},
            {"objective", game.objective().text.view()},
            {"paused", session.is_paused()},
            {"quality", kQualityNames[std::to_underlying(chosen.picture.quality)]},
            {"render_scale", chosen.picture.render_scale},
            {"hud", chosen.has_hud},
            {"statistics", chosen.has_statistics},
            {"mirror", chosen.has_mirror},
            {"hour", game.environment().hour},
            {"weather", kWeatherNames[std::to_underlying(game.environment().weather)]},
            {"files", session.screenshots()}};
}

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
            const Interruption interruption;  // Before the window, so that SDL leaves the signals alone.
            game::Game& game = engine.systems().add<game::Game>(
                engine, game::Options{{.metres_per_second = kTourSpeed}, view_.environment(kRainyNight)});
            game.start_delivery();
            play::SaveSlot slot{game, save_.value_or(view_.world() + ".save")};
            if (continues_) SPRAWL_TRY(slot.load_now());

            window = SPRAWL_TRY(app::Window::create().transform_error([](const Error& error) {
                return fail(error.code, error.message, "; --pictures FOLDER needs no window").error();
            }));
            SPRAWL_TRY(engine.start_device(view_.device_options(true), window.get()));
            const render::Settings settings =
                view_.settings_on(*engine.device(), play::kGpuSettings, play::kSoftwareSettings);
            SPRAWL_TRY(engine.start_renderer(settings));
            trace::info(app::kKeyHelp);

            const play::SessionOptions options{
                .preferences = {settings, view_.has_mirror(false), view_.has_hud(true)},
                .fonts = view_.ui().fonts(),
                .lens = view_.lens(),
                .shader_recipes = play::program_path().parent_path().parent_path() / "shaders",
                .is_interrupted = [&] { return interruption.has_come(); }};
            play::Session session{engine, game, slot, *window, options};
            remote::Methods methods;
            remote::Session remote{methods};
            const auto server = is_remote_ ? SPRAWL_TRY(remote_.start(methods)) : nullptr;
            if (server) {
                SPRAWL_TRY(session.obey(remote, *server, view_.world()));
                RemoteOptions::announce(*server, output);
            }
            SPRAWL_TRY(session.run(seconds_));
            output.json = state_after(session, engine, game);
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
