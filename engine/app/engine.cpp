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

}  // namespace

Result<Unique<Engine>> Engine::open(std::string_view world_path) {
    return make_unique_in<Engine>(memory::pools::gameplay, SPRAWL_TRY(world::World::open(world_path)));
}

Engine::Engine(world::World world) : world_{std::move(world)} {}
Engine::~Engine() { wait_for(drawn_); }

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
    renderer_ = SPRAWL_TRY(render::Renderer::create(*device_, settings_));
    return {};
}

void Engine::resize(uint2 window_size, uint2 picture_size) {
    wait_for(drawn_);
    presenter_->resize(window_size);
    renderer_->resize(settings_.size = picture_size);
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
    SPRAWL_CHECK(frame.further_observers.size() < world::kMaxObservers, "there are too many observers");
    StaticVector<world::Observer, world::kMaxObservers> observers{{frame.camera.eye, frame.velocity}};
    observers.insert(observers.end(), frame.further_observers.begin(), frame.further_observers.end());
    streamer_.update(chain, observers, frame.distance_scale);
    chain.add("streaming.end", [this] { streaming_time_ += Time::now().time_since_epoch(); });
}

void Engine::add_effects(jobs::Builder& chain, const Frame& frame) {
    effects::Step step{.views = {{frame.camera, scene::aspect_ratio(settings_.size)}},
                       .environment = frame.environment,
                       .velocity = frame.velocity,
                       .is_cut = frame.is_cut,
                       .density = kParticleDensityByQuality[std::to_underlying(settings_.quality)],
                       .wants_sectors = settings_.debug_view == render::DebugView::sectors};
    for (const render::Inset& inset : frame.insets)
        step.views.push_back({inset.camera, scene::aspect_ratio(inset.pixels_in(settings_.size))});
    effects_.update(chain, step);
}

Result<> Engine::take_results() {
    const Drawing drawn = std::exchange(drawing_, {});
    if (drawn.has_picture) reports_.push_back(drawn.report);
    if (!renderer_) return {};
    while (const std::optional<graph::FrameTimes> times = renderer_->take_times()) gpu_times_.push_back(*times);
    return drawn.outcome ? renderer_->status() : drawn.outcome;
}

Result<> Engine::hand_over(jobs::Builder& chain, const Frame* frame) {
    chain.wait_for(drawn_);
    if (renderer_) chain.add("frame.wait_for_gpu", [this] { jobs::Builder::children().wait_for(renderer_->ready()); });
    wait_for(chain.finish());
    SPRAWL_TRY(take_results());

    scene_.capture(snapshot_);
    if (frame != nullptr) {
        effects_.capture(snapshot_.effects);
        snapshot_.camera = frame->camera;
        snapshot_.environment = frame->environment;
        snapshot_.is_cut = frame->is_cut;
        drawing_ = {.has_picture = true,
                    .keeps_jitter = frame->keeps_jitter,
                    .insets = frame->insets,
                    .start = frame_start_,
                    .report = {0, milliseconds(streaming_time_)}};
        for (const render::Layer layer : frame->layers) {
            if (!std::ranges::contains(drawing_.layers, layer)) drawing_.layers.push_back(layer);
        }
    }
    chain.add("frame.draw", [this] { draw(); });
    chain.add("frame.end", [this] { drawing_.report.cpu_milliseconds = milliseconds(Time::now() - drawing_.start); });
    drawn_ = chain.finish();
    return {};
}

void Engine::draw() {
    if (renderer_) {
        drawing_.outcome = drawing_.has_picture ? renderer_->draw(snapshot_, {presenter_.get(), drawing_.layers,
                                                                              drawing_.keeps_jitter, drawing_.insets})
                                                : renderer_->upload(snapshot_);
        jobs::Builder::children().wait_for(renderer_->submitted());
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

Result<> Engine::run_frame(const Frame& frame, Clock clock) {
    triggers_.update(std::array{world::Observer{frame.camera.eye}});
    return stream_and_draw(frame, clock);
}

Result<> Engine::stream_and_draw(const Frame& frame, Clock clock) {
    const trace::Zone zone{"frame"};
    frame_start_ = Time::now();
    streaming_time_ = {};
    forget_results();

    jobs::Builder chain{jobs::Priority::critical};
    if (clock == Clock::lock_step) {
        SPRAWL_TRY(settle(frame));
    } else {
        streamer_.grant(frame.budget);
        add_streaming(chain, frame);
    }
    add_effects(chain, frame);
    SPRAWL_TRY(hand_over(chain, &frame));
    memory::end_frame();
    return {};
}

Result<> Engine::run_still(const Frame& frame, std::uint32_t settling_frames) {
    streamer_.clear();
    effects_.clear();
    forget_results();
    jobs::Builder chain{jobs::Priority::critical};
    SPRAWL_TRY(hand_over(chain, nullptr));

    for (std::uint32_t index = 0; index <= settling_frames; ++index) {
        Frame step = frame;
        step.is_cut = index == 0;
        if (index < settling_frames) step.layers = {};
        SPRAWL_TRY(stream_and_draw(step, Clock::lock_step));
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
