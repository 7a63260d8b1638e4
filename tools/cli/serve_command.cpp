#include "interruption.h"
#include "remote_options.h"
#include "view_options.h"

#include <sprawl/remote/session.h>

namespace sprawl::cli {
namespace {

class ServeCommand final : public Command {
public:
    void declare(Options& options) override {
        view_.declare(options);
        remote_.declare(options);
        options.flag("--lockstep", "Time moves only by clock.step, from the start", is_lock_step_);
        options.flag("--no-render", "Use no Vulkan device; there are then no pictures", skips_rendering_);
    }

    Result<> run(Output& output) override {
        const Interruption interruption;
        remote::Methods methods;
        remote::Session session{methods};
        const std::unique_ptr<remote::Server> server = SPRAWL_TRY(remote_.start(methods));
        return view_.with_engine([&](app::Engine& engine) -> Result<> {
            render::Settings settings = view_.settings({.size = {1280, 720}});
            engine.resize(settings.size, settings.size);
            if (!skips_rendering_) {
                SPRAWL_TRY(engine.start_device(view_.device_options()));
                SPRAWL_TRY(engine.start_renderer(settings));
            }
            game::Game& game = engine.systems().add<game::Game>(
                engine,
                game::Options{{.metres_per_second = kTourSpeed, .aspect_ratio = scene::aspect_ratio(settings.size)},
                              view_.environment()});
            game.start_delivery();
            // So that the first call finds the world loaded.
            SPRAWL_TRY(engine.run_frame(game, {}, app::Clock::lock_step));

            SPRAWL_TRY(session.attach(*server, {&engine, view_.world(), &game, {}, &settings, false, view_.lens()}));
            session.set_lock_step(is_lock_step_);
            RemoteOptions::announce(*server, output);
            const Result<> ran = session.run_until([&] { return interruption.has_come(); });
            session.detach();
            return ran;
        });
    }

private:
    ViewOptions view_;
    RemoteOptions remote_;
    bool is_lock_step_ = false;
    bool skips_rendering_ = false;
};

}  // namespace

std::unique_ptr<Command> make_serve_command() { return std::make_unique<ServeCommand>(); }

}  // namespace sprawl::cli
