#include <sprawl/app/detail/movie_passes.h>
#include <sprawl/app/engine.h>
#include <sprawl/app/views.h>
#include <sprawl/jobs/scheduler.h>
#include <sprawl/memory/report.h>
#include <sprawl/trace/log.h>
#include <sprawl/trace/profiler.h>

namespace sprawl::app {
namespace {

/// No frame is waiting, so this only bounds the memory of one snapshot.
constexpr world::Budget kSettlingBudget{.work = 16384, .upload_bytes = 16_MiB};
constexpr std::array kDistanceScaleByQuality{0.5f, 0.75f, 1.0f};
constexpr std::array kParticleDensityByQuality{0.25f, 0.5f, 1.0f};

void wait_for(const jobs::Counter& counter) { jobs::Scheduler::current().run_until(counter); }

float milliseconds(std::chrono::steady_clock::duration time) {
    return std::chrono::duration<float, std::milli>{time}.count();
}

/// Lists the frame's camera and then its insets', each with its aspect ratio.
void list_cameras(const Frame& frame, uint2 size, auto& list) {
    list = {{frame.camera, scene::aspect_ratio(size)}};
    for (const render::Inset& inset : frame.insets)
        list.push_back({inset.camera, scene::aspect_ratio(inset.pixels_in(size))});
}

}  // namespace

Result<Unique<Engine>> Engine::open(std::string_view world_path) {
    return make_unique_in<Engine>(memory::pools::gameplay, SPRAWL_TRY(world::World::open(world_path)));
}

Result<> Engine::reopen(Unique<Engine>& engine, std::string_view world_path) {
    SPRAWL_CHECK(!engine->presenter_, "an engine with a window cannot be reopened");
    world::World world = SPRAWL_TRY(world::World::open(world_path));
    SPRAWL_TRY(engine->finish());
    Unique<gpu::Device> device = std::move(engine->device_);
    Unique<gpu::Pipelines> pipelines =
        engine->renderer_ ? engine->renderer_->give_up_pipelines() : std::move(engine->inherited_pipelines_);
    engine.reset();  // First, since the budgets are for one.
    engine = make_unique_in<Engine>(memory::pools::gameplay, std::move(world));
    engine->device_ = std::move(device);
    engine->inherited_pipelines_ = std::move(pipelines);
    return {};
}

Engine::Engine(world::World world) : world_{std::move(world)} {}
Engine::~Engine() {
    wait_for(drawn_);
    if (movie_passes_) wait_for(movie_passes_->recorded());
    systems_.close_world();
}

Result<> Engine::start_device(gpu::DeviceOptions options, Window* window) {
    if (window != nullptr) options.window_extensions = window->vulkan_extensions();
    device_ = SPRAWL_TRY(gpu::Device::create(options));
    if (device_->is_software()) trace::info("No usable GPU: drawing with software Vulkan, on ", device_->name());
    if (window != nullptr) {
        const VkSurfaceKHR surface = SPRAWL_TRY(window->create_surface(device_->instance()));
        presenter_ = SPRAWL_TRY(gpu::Presenter::create(*device_, surface, window->size()));
    }
    return {};
}

Result<> Engine::start_renderer(const render::Settings& settings) {
    SPRAWL_CHECK(device_, "the renderer needs a device");
    wait_for(drawn_);
    if (settings.needs_rays() && !device_->can_trace_rays())
        trace::warn(device_->name(), " cannot trace rays, so the traced effects are off");
    settings_ = settings;
    settings_.limits = limits_;
    if (!movie_passes_)
        movie_passes_ =
            make_unique_in<detail::MoviePasses>(memory::pools::ui, SPRAWL_TRY(ui::GpuStore::create(*device_)));
    extensions_.assign(settings.extensions.begin(), settings.extensions.end());
    extensions_.push_back(movie_passes_.get());
    settings_.extensions = {extensions_.data(), extensions_.size()};
    renderer_ = SPRAWL_TRY(render::Renderer::create(*device_, settings_, std::move(inherited_pipelines_)));
    return {};
}

Result<> Engine::start_systems(const ai::LifeSettings& population) {
    SPRAWL_CHECK(!world_systems_, "the systems have been started already");
    world_systems_ = make_unique_in<WorldSystems>(memory::pools::gameplay, systems_, world_, streamer_, scene_,
                                                  SPRAWL_TRY(cast::Models::open(world_)), population);
    return {};
}

void Engine::resize(uint2 window_size, uint2 picture_size) {
    wait_for(drawn_);
    settings_.size = picture_size;
    if (presenter_) presenter_->resize(window_size);
    if (renderer_) renderer_->resize(picture_size);
}

Result<> Engine::change_settings(const render::Settings& settings) {
    wait_for(drawn_);
    SPRAWL_TRY(renderer_->change(settings));
    settings_.quality = settings.quality;
    settings_.debug_view = settings.debug_view;
    return {};
}

float Engine::distance_scale(const scene::Camera& camera, const render::Settings& settings, bool show_all) const {
    const format::WorldSummary& summary = world_.manifest().summary;
    if ((show_all || world_.roads().links.empty()) && summary.nodes + summary.foliage <= limits_.instances) {
        return distance_scale_to_show_all(summary.bounds, camera.eye);
    }
    return distance_scale_for_lens(camera.vertical_fov, settings.size.y) *
           kDistanceScaleByQuality[std::to_underlying(settings.quality)];
}

void Engine::add_streaming(jobs::Builder& chain, const Frame& frame) {
    chain.add("streaming.start", [this] { streaming_time_ -= Time::now().time_since_epoch(); });
    SPRAWL_CHECK(frame.sensors.size() <= scene::kMaxSensors, "there are too many sensors");
    SPRAWL_CHECK(frame.further_observers.size() + frame.sensors.size() < world::kMaxObservers,
                 "there are too many observers");
    StaticVector<world::Observer, world::kMaxObservers> observers{{frame.camera.eye, frame.velocity}};
    observers.insert(observers.end(), frame.further_observers.begin(), frame.further_observers.end());
    for (const Sensor& sensor : frame.sensors) observers.push_back({sensor.view.camera.eye, sensor.velocity});
    streamer_.update(chain, observers, frame.distance_scale);
    chain.add("streaming.end", [this] { streaming_time_ += Time::now().time_since_epoch(); });
}

void Engine::add_effects(jobs::Builder& chain, const Frame& frame) {
    effects::Step step{.environment = frame.environment,
                       .velocity = frame.velocity,
                       .is_cut = frame.is_cut,
                       .density = kParticleDensityByQuality[std::to_underlying(settings_.quality)],
                       .wants_sectors = settings_.debug_view == render::DebugView::sectors};
    list_cameras(frame, settings_.size, step.views);
    for (const auto& [view, velocity, is_drawn] : frame.sensors) {
        if (is_drawn) step.sensors.push_back({{view.camera, scene::aspect_ratio(view.size)}, velocity});
    }
    effects_.update(chain, step);
}

void Engine::add_display(jobs::Builder& chain, const Frame& frame, const frame::Pace& pace) {
    if (world_systems_) {
        cast::View view{.weather = frame.environment.weather, .distance_scale = frame.distance_scale};
        list_cameras(frame, settings_.size, view.lookouts);
        eyes_ = {frame.camera.eye};
        // Drawn or not, so that taking a picture changes nothing in the scene.
        for (const Sensor& sensor : frame.sensors) {
            view.sensors.push_back({sensor.view.camera, scene::aspect_ratio(sensor.view.size)});
            eyes_.push_back(sensor.view.camera.eye);
        }
        world_systems_->cast().set_view(view);
        world_systems_->life().set_watched_all_round(!frame.sensors.empty());
        if (frame.is_cut || !frame.draws_view) world_systems_->cast().occluders().farthest.clear();
    }
    systems_.add_display(chain, pace);
    if (world_systems_) {
        chain.add("frame.show", [this, blend = pace.blend] { world_systems_->show(effects_, eyes_, blend); });
    }
    add_effects(chain, frame);
}

Result<> Engine::take_results() {
    const Drawing drawn = std::exchange(drawing_, {});
    if (drawn.is_frame) reports_.push_back(drawn.report);
    if (!renderer_) return {};
    while (const std::optional<graph::FrameTimes> times = renderer_->take_times()) gpu_times_.push_back(*times);
    return drawn.outcome ? renderer_->status() : drawn.outcome;
}

void Engine::wait_for_renderer(jobs::Builder& chain) {
    chain.wait_for(drawn_);
    if (renderer_) chain.add("frame.wait_for_gpu", [this] { jobs::Builder::children().wait_for(renderer_->ready()); });
}

void Engine::show_movies() {
    ShownMovies shown = movies_.next_captures();
    if (movie_passes_) movie_passes_->show(std::move(shown), settings_);
}

jobs::Counter Engine::show_movies_early() {
    jobs::Builder chain{jobs::Priority::critical};
    wait_for_renderer(chain);
    chain.add("frame.movies", [this] { show_movies(); });
    return chain.finish();
}

void Engine::advance_movies(const Frame& frame) {
    if (clock_ == Clock::lock_step) movies_.wait();
    movies_.advance(movie_seconds_, frame.environment.seconds, settings_.size);
    if (clock_ == Clock::real_time) return;
    movies_.wait();
    show_movies();
}

Result<> Engine::hand_over(jobs::Builder& chain, const Frame* frame) {
    wait_for_renderer(chain);
    wait_for(chain.finish());
    SPRAWL_TRY(take_results());

    scene_.capture(snapshot_);
    if (frame != nullptr) {
        if (renderer_ && world_systems_ && !frame->is_cut && frame->draws_view)
            renderer_->read_depth(world_systems_->cast().occluders());
        effects_.capture(snapshot_.effects);
        advance_movies(*frame);
        snapshot_.camera = frame->camera;
        snapshot_.environment = frame->environment;
        snapshot_.is_cut = frame->is_cut;
        drawing_ = {.is_frame = true,
                    .keeps_jitter = frame->keeps_jitter,
                    .insets = frame->insets,
                    .draws_view = frame->draws_view,
                    .start = frame_start_,
                    .report = {0, milliseconds(streaming_time_)}};
        for (const Sensor& sensor : frame->sensors) {
            if (sensor.is_drawn) drawing_.sensors.push_back(sensor.view);
        }
        for (const render::Layer layer : frame->layers) {
            if (!std::ranges::contains(drawing_.layers, layer)) drawing_.layers.push_back(layer);
        }
    }
    chain.add("frame.draw", [this] { draw(); });
    chain.add("frame.end", [this] { drawing_.report.cpu_milliseconds = milliseconds(Time::now() - drawing_.start); });
    drawn_ = chain.finish();
    // Nobody else would draw it until the next call.
    if (jobs::Scheduler::current().worker_count() == 1) wait_for(drawn_);
    return {};
}

void Engine::draw() {
    if (renderer_) {
        const render::FrameOutput output{presenter_.get(),   drawing_.layers,           drawing_.keeps_jitter,
                                         drawing_.insets,    world_systems_ != nullptr, drawing_.sensors,
                                         drawing_.draws_view};
        drawing_.outcome = drawing_.is_frame ? renderer_->draw(snapshot_, output) : renderer_->upload(snapshot_);
        jobs::Builder rest = jobs::Builder::children();
        rest.wait_for(renderer_->submitted());
        rest.wait_for(movie_passes_->recorded());  // A frame that draws no view has not waited for them.
    }
    snapshot_.changes.clear();  // Frees the CPU's copies of what was uploaded.
}

Result<> Engine::settle(const Frame& frame) {
    jobs::Builder chain{jobs::Priority::critical};
    // What fits the pools must not depend on how soon a drawing frees its uploads.
    wait_for(drawn_);
    streamer_.grant(kSettlingBudget);
    while (true) {
        add_streaming(chain, frame);
        wait_for(chain.finish());
        if (streamer_.progress() == world::Progress::settled) return {};
        if (streamer_.progress() == world::Progress::needs_capture) {
            SPRAWL_TRY(hand_over(chain, nullptr));
            wait_for(drawn_);
            streamer_.grant(kSettlingBudget);
        }
        wait_for(streamer_.loads());
    }
}

void Engine::begin_frame(Clock clock, float seconds) {
    const Time::time_point before = std::exchange(frame_start_, Time::now());
    // By the wall clock, a menu moves while the game is paused.
    const bool is_timed = clock == Clock::real_time && before != Time::time_point{};
    movie_seconds_ = is_timed ? milliseconds(frame_start_ - before) / 1000 : seconds;
    clock_ = clock;
    streaming_time_ = {};
    forget_results();
    systems_.set_lock_step(clock == Clock::lock_step);
}

Result<> Engine::settle_and_draw(const Frame& frame, const frame::Pace& pace) {
    SPRAWL_TRY(settle(frame));
    jobs::Builder chain{jobs::Priority::critical};
    add_display(chain, frame, pace);
    return hand_over(chain, &frame);
}

Result<> Engine::run_frame(Director& director, const frame::Pace& pace, Clock clock) {
    const trace::Zone zone{"frame"};
    begin_frame(clock, pace.seconds);
    Frame frame;
    jobs::Builder chain{jobs::Priority::critical};
    for (std::uint32_t step = 0; step < pace.steps; ++step) systems_.add_step(chain);
    chain.add("frame.direct", [&] {
        frame = director.direct(pace);
        triggers_.update(std::array{world::Observer{frame.camera.eye}});
        if (clock == Clock::lock_step) return;
        jobs::Builder rest = jobs::Builder::children();
        streamer_.grant(frame.budget);
        add_streaming(rest, frame);
        add_display(rest, frame, pace);
    });
    if (clock == Clock::lock_step) {
        wait_for(chain.finish());
        SPRAWL_TRY(settle_and_draw(frame, pace));
    } else {
        chain.wait_for(show_movies_early());
        SPRAWL_TRY(hand_over(chain, &frame));
    }
    memory::end_frame();
    return {};
}

void Engine::follow_camera(const Frame& frame) {
    if (!world_systems_) return;
    world_systems_->follow({.position = frame.camera.eye,
                            .velocity = frame.velocity,
                            .forward = rotate(frame.camera.orientation, {0, 0, -1}),
                            .camera = frame.camera,
                            .aspect_ratio = scene::aspect_ratio(settings_.size)});
}

Result<> Engine::run_frame(const Frame& frame, Clock clock) {
    struct Fixed final : Director {
        explicit Fixed(const Frame& given) : frame{given} {}
        Frame direct(const frame::Pace&) override { return frame; }
        const Frame& frame;
    } director{frame};
    follow_camera(frame);
    return run_frame(director, {}, clock);
}

Result<> Engine::run_still(const Frame& frame, std::uint32_t settling_frames) {
    begin_frame(Clock::lock_step, 0);
    jobs::Builder chain{jobs::Priority::critical};
    if (world_systems_) {
        world_systems_->clear();
        follow_camera(frame);
        world_systems_->life().set_watched_all_round(!frame.sensors.empty());
        world_systems_->life().cut();
        systems_.add_stage(chain, frame::Stage::ai);
        chain.add("frame.flush", [this] { world_systems_->physics().flush(); });
    }
    streamer_.clear();
    effects_.clear();
    systems_.add_stage(chain, frame::Stage::attachment);
    SPRAWL_TRY(hand_over(chain, nullptr));

    SPRAWL_CHECK(frame.sensors.size() <= scene::kMaxSensors, "there are too many sensors");
    StaticVector<Sensor, scene::kMaxSensors> unread{frame.sensors.begin(), frame.sensors.end()};
    for (Sensor& sensor : unread) sensor.view.layers.clear();
    for (std::uint32_t index = 0; index <= settling_frames; ++index) {
        const trace::Zone zone{"frame"};
        Frame step = frame;
        step.is_cut = index == 0;
        if (index < settling_frames) {
            step.layers = {};
            step.sensors = unread;
        }
        begin_frame(Clock::lock_step, 0);
        SPRAWL_TRY(settle_and_draw(step, {.steps = 0, .seconds = 0}));
        memory::end_frame();
    }
    return finish();
}

void Engine::forget_results() {
    reports_.clear();
    gpu_times_.clear();
}

Result<> Engine::finish() {
    forget_results();
    wait_for(drawn_);
    if (renderer_) wait_for(renderer_->idle());
    SPRAWL_TRY(take_results());
    return device_ ? device_->status() : Result<>{};
}

}  // namespace sprawl::app
