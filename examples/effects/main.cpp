// A game's effects: an unseen car smokes, skids and hits something. Give it a path, and it draws a PPM picture there.

#include <sprawl/app/engine.h>
#include <sprawl/city/builder.h>
#include <sprawl/cook/cook.h>
#include <sprawl/import/style_file.h>
#include <sprawl/jobs/scheduler.h>

#include <unistd.h>

#include <fstream>
#include <print>

using namespace sprawl;

namespace {

WorldPosition at(float x, float y, float z) { return translated({}, {x, y, z}); }

Result<> crash(app::Engine& engine, app::Frame frame) {
    effects::System& effects = engine.effects();
    const effects::EmitterId exhaust = SPRAWL_TRY(effects.add_emitter({.effect = format::Effect::smoke, .rate = 30}));
    const effects::DecalId marker = SPRAWL_TRY(effects.add_decal({.colour = {1, 0.5f, 0}}));
    for (int step = 0; step <= 80; ++step) {
        const float x = -5 + 0.15f * float(min(step, 60));
        effects.move_emitter(exhaust, at(x - 2, 0.4f, 0));
        effects.move_decal(marker, at(x, 0, 0), {});
        if (step == 40) {
            for (const float z : {-0.8f, 0.8f}) {
                SPRAWL_TRY(effects.add_decal({.material = format::DecalMaterial::skid,
                                              .position = at(x - 2, 0, z),
                                              .rotation = Quat::from_axis_angle({0, 1, 0}, radians(90.0f)),
                                              .half_size = {0.12f, 0.1f, 3},
                                              .lifetime = 30}));
            }
        }
        if (step == 60) {
            effects.remove_decal(marker);
            const WorldPosition bumper = at(x + 2, 0.5f, 0);
            for (const format::Effect effect : {format::Effect::sparks, format::Effect::debris}) {
                SPRAWL_TRY(effects.add_burst(
                    {.effect = effect, .position = bumper, .burst = 30, .velocity = {-2, 4, 0}, .fall = 0.5f}));
            }
            SPRAWL_TRY(effects.add_decal(
                {.material = format::DecalMaterial::embers, .position = at(x + 2, 0, 0), .lifetime = 5}));
        }
        // Debug shapes last for one frame, and any job may add them.
        effects.debug().box(at(x, 0.7f, 0), {2, 0.7f, 0.9f}, {}, {.colour = 0xff00ffff});
        effects.debug().axes(at(x, 0.7f, 0));
        effects.debug().line(at(-5, 0, 0), at(x, 0, 0));
        effects.debug().sphere(at(6.5f, 0.5f, 0), 0.5f);
        effects.debug().frustum({{at(x, 1.2f, 0), scene::looking_along({1, 0, 0})}}, 2);

        frame.environment.seconds += 1.0 / 60;
        SPRAWL_TRY(engine.run_frame(frame, app::Clock::lock_step));
        const effects::Counts counts = effects.counts();
        if (step % 40 == 0) {
            std::println("step {}: {} emitters, {} pieces, {} decals", step, counts.emitters_on_screen,
                         counts.moved_pieces, counts.decals);
        }
    }
    return engine.finish();
}

Result<> run(const std::filesystem::path& world, const char* picture_path) {
    const city::Style style = SPRAWL_TRY(import::read_style("plain"));
    SPRAWL_TRY(cook::cook(*city::build_city({.bounds = {{-100, -100}, {100, 100}}}, style), world));
    const Unique<app::Engine> engine = SPRAWL_TRY(app::Engine::open(world.native()));
    const app::Frame frame{.camera = {at(1, 3, 7), scene::looking_along({0, -0.3f, -1})}};
    if (picture_path == nullptr) return crash(*engine, frame);

    SPRAWL_TRY(engine->start_device());
    SPRAWL_TRY(engine->start_renderer({.size = {640u, 360u}, .quality = render::Quality::low}));
    const std::array layers{render::Layer::color};
    SPRAWL_TRY(crash(*engine, {.camera = frame.camera, .layers = layers}));
    std::ofstream picture{picture_path, std::ios::binary};
    picture << "P6 640 360 255\n";
    for (const float value : engine->read(layers[0]).values) picture.put(char(int(value * 255 + 0.5f)));
    if (!picture.flush()) return fail(ErrorCode::io, "cannot write ", picture_path);
    return {};
}

}  // namespace

int main(int argument_count, char** arguments) {
    jobs::Scheduler scheduler;
    const auto world = std::filesystem::temp_directory_path() / std::format("sprawl-meadow-{}.world", getpid());
    const Result<> done = run(world, argument_count > 1 ? arguments[1] : nullptr);
    std::filesystem::remove(world);
    if (!done) std::println(stderr, "{}", done.error().message.view());
    return done ? 0 : 1;
}
