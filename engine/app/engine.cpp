#include <sprawl/app/engine.h>
#include <sprawl/app/views.h>
#include <sprawl/jobs/scheduler.h>
#include <sprawl/memory/report.h>
#include <sprawl/trace/log.h>
#include <sprawl/trace/profiler.h>

namespace sprawl::app {
namespace {

using Time = std::chrono::steady_clock;

/// No frame is waiting, so this only bounds the memory of one snapshot.
constexpr world::Budget kSettlingBudget{.work = 16384, .upload_bytes = 16_MiB};
constexpr std::array kDistanceScaleByQuality{0.5f, 0.75f, 1.0f};
constexpr std::array kParticleDensityByQuality{0.25f, 0.5f, 1.0f};

float milliseconds(Time::duration time) { return std::chrono::duration<float, std::milli>{time}.count(); }

}  // namespace

Result<Unique<Engine>> Engine::open(std::string_view world_path) {
    return make_unique_in<Engine>(memory::pools::gameplay, SPRAWL_TRY(world::World::open(world_path)));
}

Engine::Engine(world::World world) : world_{std::move(world)} {}

Result<> Engine::start_device(bool validate, Window* window) {
    gpu::DeviceOptions options{.validate = validate};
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
    settings_ = settings;
    settings_.limits = limits_;
    renderer_ = SPRAWL_TRY(render::Renderer::create(*device_, settings_));
    return {};
}

void Engine::resize(uint2 window_size, uint2 picture_size) {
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

void Engine::add_rendering(jobs::Builder& chain, const Frame* frame) {
    if (renderer_) chain.wait_for(renderer_->ready());
    chain.add("frame.render", [this, frame] {
        scene_.capture(snapshot_);
        if (frame != nullptr) effects_.capture(snapshot_.effects);
        if (renderer_) take_gpu_times();
        if (renderer_ && frame == nullptr) outcome_ = renderer_->upload(snapshot_);
        if (renderer_ && frame != nullptr) {
            snapshot_.camera = frame->camera;
            snapshot_.environment = frame->environment;
            snapshot_.is_cut = frame->is_cut;
            outcome_ = renderer_->draw(snapshot_, {.presenter = presenter_.get(), .layers = frame->layers});
        }
        snapshot_.changes.clear();  // Frees the CPU's copies of what was uploaded.
    });
}

void Engine::take_gpu_times() {
    while (const std::optional<graph::FrameTimes> times = renderer_->take_times()) gpu_times_.push_back(*times);
}

Result<> Engine::run(jobs::Builder& chain) {
    jobs::Scheduler::current().run_until(chain.finish());
    return outcome_;
}

Result<> Engine::settle(const Frame& frame) {
    jobs::Builder chain{jobs::Priority::critical};
    streamer_.grant(kSettlingBudget);
    while (true) {
        add_streaming(chain, frame);
        SPRAWL_TRY(run(chain));
        if (streamer_.progress() == world::Progress::settled) return {};
        if (streamer_.progress() == world::Progress::needs_capture) {
            add_rendering(chain, nullptr);
            SPRAWL_TRY(run(chain));
            streamer_.grant(kSettlingBudget);
        }
        jobs::Scheduler::current().run_until(streamer_.loads());
    }
}

Result<FrameReport> Engine::run_frame(const Frame& frame, Clock clock) {
    triggers_.update(std::array{world::Observer{frame.camera.eye}});
    return stream_and_draw(frame, clock);
}

Result<FrameReport> Engine::stream_and_draw(const Frame& frame, Clock clock) {
    const trace::Zone zone{"frame"};
    const Time::time_point start = Time::now();
    streaming_time_ = {};
    gpu_times_.clear();

    jobs::Builder chain{jobs::Priority::critical};
    if (clock == Clock::lock_step) {
        SPRAWL_TRY(settle(frame));
    } else {
        streamer_.grant(frame.budget);
        add_streaming(chain, frame);
    }
    effects_.update(chain, {.views = {{frame.camera, float(settings_.size.x) / float(settings_.size.y)}},
                            .environment = frame.environment,
                            .velocity = frame.velocity,
                            .is_cut = frame.is_cut,
                            .density = kParticleDensityByQuality[std::to_underlying(settings_.quality)],
                            .wants_sectors = settings_.debug_view == render::DebugView::sectors});
    add_rendering(chain, &frame);
    SPRAWL_TRY(run(chain));
    memory::end_frame();
    return FrameReport{milliseconds(Time::now() - start), milliseconds(streaming_time_)};
}

Result<> Engine::run_still(const Frame& frame, std::uint32_t settling_frames) {
    streamer_.clear();
    effects_.clear();
    jobs::Builder chain{jobs::Priority::critical};
    gpu_times_.clear();
    add_rendering(chain, nullptr);
    SPRAWL_TRY(run(chain));

    for (std::uint32_t index = 0; index <= settling_frames; ++index) {
        Frame step = frame;
        step.is_cut = index == 0;
        step.environment.seconds += static_cast<double>(index) * kStepSeconds;
        if (index < settling_frames) step.layers = {};
        SPRAWL_TRY(stream_and_draw(step, Clock::lock_step));
    }
    return finish();
}

Result<> Engine::finish() {
    gpu_times_.clear();
    if (!renderer_) return {};
    jobs::Scheduler::current().run_until(renderer_->idle());
    take_gpu_times();
    return device_->status();
}

}  // namespace sprawl::app
