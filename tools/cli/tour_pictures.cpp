#include "tour_pictures.h"

#include "picture_file.h"

#include <sprawl/app/tour.h>
#include <sprawl/app/views.h>
#include <sprawl/trace/log.h>

namespace sprawl::cli {
namespace {

constexpr float kSecondsBetweenPictures = 20;
constexpr std::uint32_t kSettlingFrames = 16;
constexpr std::uint32_t kSoftwareSettlingFrames = 4;
constexpr uint2 kSoftwareSize{1280u, 720u};

struct Shot {
    const char* file;
    scene::Environment environment;
    bool is_from_above = false;
};

constexpr Shot kShots[] = {
    {"street-night.png", kRainyNight},
    {"street-day.png", {.hour = 11}},
    {"skyline-dusk.png", {.hour = 18.85f}, true},
};

}  // namespace

Result<> write_tour_pictures(app::Engine& engine, const ViewOptions& view, const std::filesystem::path& folder,
                             Output& output) {
    SPRAWL_TRY(prepare_folder(folder));
    SPRAWL_TRY(engine.start_device(view.device_options(true)));
    const bool is_software = engine.device()->is_software();
    const render::Settings settings = view.settings_on(*engine.device(), {}, {.size = kSoftwareSize});
    SPRAWL_TRY(engine.start_renderer(settings));
    game::Hud* const hud = view.has_hud(false) ? SPRAWL_TRY(view.ui().add_hud(engine)) : nullptr;
    output.json["device"] = engine.device()->name();

    const format::Manifest& manifest = engine.world().manifest();
    app::Tour tour{manifest, engine.world().roads(), {.aspect_ratio = scene::aspect_ratio(settings.size)}};
    constexpr std::array kColor{render::Layer::color};
    for (const Shot& shot : kShots) {
        const std::string path = folder / shot.file;
        trace::info("Drawing ", shot.file);
        const cook::OutputFile file = SPRAWL_TRY(cook::OutputFile::create(path));
        const scene::Camera camera =
            shot.is_from_above && tour.follows_roads() ? app::skyline_camera(manifest) : tour.camera();
        if (hud != nullptr) hud->read(camera);
        SPRAWL_TRY(engine.run_still(view.with_view({.camera = camera,
                                                    .distance_scale = engine.distance_scale(camera, settings),
                                                    .environment = view.environment(shot.environment),
                                                    .layers = kColor}),
                                    is_software ? kSoftwareSettlingFrames : kSettlingFrames));
        SPRAWL_TRY(write_picture(file, PictureFormat::png, kColor[0], engine.read(kColor[0])));
        output.json["files"].push_back(path);
        output.text += path + '\n';
        tour.advance(kSecondsBetweenPictures);
    }
    return {};
}

}  // namespace sprawl::cli
