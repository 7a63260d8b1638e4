#include "interruption.h"
#include "remote_options.h"
#include "view_options.h"

#include <sprawl/editor/editor.h>
#include <sprawl/import/world_toml.h>

namespace sprawl::cli {
namespace {

constexpr render::Settings kSoftwareView{.size = {800u, 450u}, .quality = render::Quality::low};

class EditCommand final : public Command {
public:
    void declare(Options& options) override {
        view_.declare(options, "A world.toml");
        remote_.declare(options);
        options.text({"--project", "FOLDER", "No file outside it is read or written (default: the world's)"}, project_);
    }

    Result<> run(Output& output) override {
        if (!import::is_world_toml_path(view_.world()))
            return fail(ErrorCode::bad_input, view_.world(),
                        ": the editor opens a .toml file, which may name a map in [city]");
        const Interruption interruption;
        const editor::Host host{std::bind_front(&EditCommand::start_device, this),
                                std::bind_front(&EditCommand::start_systems, this),
                                std::bind_front(&EditCommand::start_game, this),
                                [&](const remote::Server& server) { RemoteOptions::announce(server, output); },
                                [&] { return interruption.has_come(); }};
        return view_.with_checks([&] {
            return editor::run({view_.world(), project_, remote_.port(), view_.environment(), view_.lens()}, host);
        });
    }

private:
    Result<render::Settings> start_device(app::Engine& engine) const {
        SPRAWL_TRY(engine.start_device(view_.device_options()));
        return view_.settings(engine.device()->is_software() ? kSoftwareView : render::Settings{});
    }

    Result<> start_systems(app::Engine& engine) {
        // The empty world that stands in until the first cook has none of the quests or types that options may name.
        return engine.world().manifest().sectors.empty() ? engine.start_systems() : view_.start_systems(engine);
    }

    Result<game::Game*> start_game(app::Engine& engine, const scene::Environment& environment) const {
        game::Game& game =
            engine.systems().add<game::Game>(engine, game::Options{{.metres_per_second = kTourSpeed}, environment});
        game.start_delivery();
        return &game;
    }

    ViewOptions view_;
    RemoteOptions remote_;
    std::string project_;
};

}  // namespace

std::unique_ptr<Command> make_edit_command() { return std::make_unique<EditCommand>(); }

}  // namespace sprawl::cli
