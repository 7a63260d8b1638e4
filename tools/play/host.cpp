#include <sprawl/play/detail/screenshot.h>
#include <sprawl/play/detail/session.h>
#include <sprawl/play/host.h>
#include <sprawl/trace/log.h>

namespace sprawl::play {
namespace {

/// Earlier frames are only simulated.
constexpr std::uint32_t kFramesDrawn = 16, kFramesDrawnInSoftware = 6;

}  // namespace

Result<std::unique_ptr<Host>> Host::open(HostOptions options) {
    if (options.world.empty()) options.world = program_path().native() + ".world";
    Unique<app::Engine> engine = SPRAWL_TRY(app::Engine::open(options.world));
    SPRAWL_TRY(engine->start_systems(options.population));
    return std::unique_ptr<Host>{new Host{std::move(options), std::move(engine)}};
}

Host::Host(HostOptions options, Unique<app::Engine> engine)
    : options_{std::move(options)},
      engine_{std::move(engine)},
      game_{engine_->systems().add<game::Game>(*engine_, options_.game)} {}

Result<render::Settings> Host::start_drawing() {
    SPRAWL_CHECK(!engine_->device(), "a host runs once");
    SPRAWL_TRY(engine_->start_device({.ray_tracing = true}, window_.get()));
    const gpu::Device& device = *engine_->device();
    render::Settings settings = device.is_software()      ? kSoftwareSettings
                                : device.can_trace_rays() ? kGpuSettings.with_rays()
                                                          : kGpuSettings;
    if (options_.picture) options_.picture(settings);
    SPRAWL_TRY(engine_->start_renderer(settings));
    game_.set_aspect_ratio(scene::aspect_ratio(settings.size));
    return settings;
}

Result<> Host::play() {
    window_ = SPRAWL_TRY(app::Window::create());
    const render::Settings settings = SPRAWL_TRY(start_drawing());
    trace::info(app::kKeyHelp);
    SaveSlot slot{game_, options_.world + ".save"};
    return Session{*engine_, game_, slot, *window_, {options_.title, {settings}}}.run();
}

Result<> Host::take_picture(const std::filesystem::path& path, std::uint32_t frames) {
    if (frames == 0) return fail(ErrorCode::bad_input, "a picture needs at least one frame");
    if (path.extension() != ".png") return fail(ErrorCode::bad_input, path.native(), ": its name must end in .png");
    const cook::OutputFile file = SPRAWL_TRY(cook::OutputFile::create(path));

    struct Filming final : app::Director {
        Filming(Host& of, const render::Settings& with) : host{of}, settings{with} {}

        app::Frame direct(const frame::Pace& pace) override {
            app::Frame frame = host.game_.direct(pace);
            frame.distance_scale = host.engine_->distance_scale({.eye = frame.camera.eye}, settings);
            frame.draws_view = left <= (host.engine_->device()->is_software() ? kFramesDrawnInSoftware : kFramesDrawn);
            if (left == 1) frame.layers = detail::kScreenshotLayers;
            hud.read(host.game_);
            return frame;
        }

        Host& host;
        render::Settings settings;
        game::Hud& hud = host.engine_->systems().add<game::Hud>(*host.engine_, ui::Fonts::standard());
        std::uint32_t left = 0;
    } filming{*this, SPRAWL_TRY(start_drawing())};

    SPRAWL_TRY(engine_->movies().add_overlay(filming.hud.movie()));
    for (filming.left = frames; filming.left > 0; --filming.left)
        SPRAWL_TRY(engine_->run_frame(filming, {}, app::Clock::lock_step));
    SPRAWL_TRY(engine_->finish());
    return detail::write_screenshot(*engine_, file);
}

}  // namespace sprawl::play
