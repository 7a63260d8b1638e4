#pragma once

#include <sprawl/app/movies.h>
#include <sprawl/app/window.h>
#include <sprawl/app/world_systems.h>
#include <sprawl/effects/system.h>
#include <sprawl/render/renderer.h>
#include <sprawl/world/triggers.h>

#include <chrono>
#include <optional>

namespace sprawl::app {

namespace detail {
class MoviePasses;
}

enum class Clock : std::uint8_t {
    real_time,  ///< A frame never waits for data.
    lock_step,  ///< A frame is drawn only once all that it needs is loaded, and is the same at any worker count.
};

/// A further camera with a picture of its own. The world streams round it, and shows people, cars and effects to it.
struct Sensor {
    render::Sensor view;
    float3 velocity{};     ///< In metres a second.
    bool is_drawn = true;  ///< Otherwise it is only an observer, and its histories end.
};

struct Frame {
    scene::Camera camera;
    float3 velocity{};  ///< Of the camera, in metres a second.
    /// The world streams round these too, which are observers 1 and up. Only the camera sets off triggers.
    std::span<const world::Observer> further_observers{};
    float distance_scale = 1;  ///< Multiplies every streaming distance.
    /// For streaming in real time.
    world::Budget budget{.time = std::chrono::microseconds{400}};
    scene::Environment environment;
    bool is_cut = false;                                       ///< As in scene::Snapshot.
    std::span<const render::Layer> layers{};                   ///< For read().
    bool keeps_jitter = false;                                 ///< As in render::FrameOutput.
    StaticVector<render::Inset, render::kMaxInsets> insets{};  ///< Such as rear_view_mirror().
    /// At most scene::kMaxSensors. They follow `further_observers`, and count towards world::kMaxObservers.
    std::span<const Sensor> sensors{};
    bool draws_view = true;  ///< Otherwise the world goes on, but only sensors are drawn. See render::FrameOutput.
};

/// Chooses each frame's view once its steps have run, so that a camera can follow what they moved.
class Director {
public:
    /// Called in a job, while no system runs. What the frame points to must last until run_frame() returns.
    [[nodiscard]] virtual Frame direct(const frame::Pace& pace) = 0;

protected:
    ~Director() = default;
};

struct FrameReport {
    float cpu_milliseconds = 0;        ///< From its start until it is submitted.
    float streaming_milliseconds = 0;  ///< Waits for the disk apart.
};

/// A world, streamed into a scene, which is drawn once a renderer has been started. Until then Vulkan is not touched.
///
///     Unique<Engine> engine = SPRAWL_TRY(Engine::open("city.world"));
///     SPRAWL_TRY(engine->start_device());
///     SPRAWL_TRY(engine->start_renderer({}));
///     SPRAWL_TRY(engine->run_frame({.camera = camera}, Clock::real_time));
///
/// Threads: the main thread, outside any job. While a call runs, that thread is one of the scheduler's workers.
/// Ownership: the scheduler and the window outlive it.
class Engine {
public:
    [[nodiscard]] static Result<Unique<Engine>> open(std::string_view world_path);
    /// Puts a new engine in the place of one that has no window, on the same device and with the same pipelines. Its
    /// systems and its renderer are yet to be started. If the world cannot be opened, the old one stays.
    [[nodiscard]] static Result<> reopen(Unique<Engine>& engine, std::string_view world_path);
    explicit Engine(world::World world);
    ~Engine();

    /// With a window, frames are shown in it. Says so if the device is a software one.
    [[nodiscard]] Result<> start_device(gpu::DeviceOptions options = {}, Window* window = nullptr);
    [[nodiscard]] Result<> start_renderer(const render::Settings& settings);
    /// Adds physics, entities, traffic and crowds, once. Without it the world is only scenery.
    [[nodiscard]] Result<> start_systems(const ai::LifeSettings& population = {});
    /// `picture_size` is what is drawn; it is scaled to fill the window.
    void resize(uint2 window_size, uint2 picture_size);
    [[nodiscard]] uint2 picture_size() const { return settings_.size; }
    /// As render::Renderer::change().
    [[nodiscard]] Result<> change_settings(const render::Settings& settings);

    /// Takes the pace's steps, streams, animates and captures. It returns while jobs go on to draw the frame: so in
    /// real time the next one is simulated meanwhile. Fails only if the device has.
    [[nodiscard]] Result<> run_frame(Director& director, const frame::Pace& pace, Clock clock);
    /// The same with one step, for a program with no player: the camera stands in for one.
    [[nodiscard]] Result<> run_frame(const Frame& frame, Clock clock);
    /// That for a Director: the streets are solid and busy round this frame's camera, from the next step on.
    void follow_camera(const Frame& frame);
    /// Draws `frame` with nothing left over from earlier ones, after as many settling frames in which time stands
    /// still. The same call gives the same pixels, and sets off no trigger.
    [[nodiscard]] Result<> run_still(const Frame& frame, std::uint32_t settling_frames);
    /// Waits until the GPU has finished every frame.
    [[nodiscard]] Result<> finish();
    /// A layer that the last frame asked for, of the main view or of the sensor with that number. Call finish() first.
    [[nodiscard]] render::LayerPixels read(render::Layer layer, uint sensor = 0) {
        return renderer_->read(layer, sensor);
    }

    /// Of the earlier frames that the last run_frame() or finish() found finished.
    [[nodiscard]] std::span<const FrameReport> reports() const { return reports_; }
    [[nodiscard]] std::span<const graph::FrameTimes> gpu_times() const { return gpu_times_; }

    /// The streaming distance multiplier that suits the camera's lens and the quality. A world with no roads is a model
    /// to be looked at, so all of it is kept in range if it fits the scene; `show_all` asks that of a city too.
    [[nodiscard]] float distance_scale(const scene::Camera& camera, const render::Settings& settings,
                                       bool show_all = false) const;

    [[nodiscard]] const world::World& world() const { return world_; }
    [[nodiscard]] const world::Streamer& streamer() const { return streamer_; }
    /// For quests, node types, distances and arrivals. The engine updates it.
    [[nodiscard]] world::Streamer& streamer() { return streamer_; }
    [[nodiscard]] effects::System& effects() { return effects_; }
    /// The HUD, menus and billboards.
    [[nodiscard]] Movies& movies() { return movies_; }
    /// For a game's own systems.
    [[nodiscard]] frame::Systems& systems() { return systems_; }
    /// Null until started.
    [[nodiscard]] WorldSystems* world_systems() const { return world_systems_.get(); }
    /// For a game's own instances and lights.
    [[nodiscard]] scene::Scene& scene() { return scene_; }
    /// What the camera entered and left in the last frame.
    [[nodiscard]] std::span<const world::TriggerEvent> trigger_events() const { return triggers_.events(); }
    /// Null until started. Call finish() before using the renderer.
    [[nodiscard]] const gpu::Device* device() const { return device_.get(); }
    [[nodiscard]] const render::Renderer* renderer() const { return renderer_.get(); }
    /// For a reload::ShaderReloader, once the renderer has been started.
    [[nodiscard]] gpu::Pipelines& pipelines() { return renderer_->pipelines(); }

private:
    using Time = std::chrono::steady_clock;

    /// A frame from its capture until it is submitted.
    struct Drawing {
        bool is_frame = false;  ///< Otherwise the scene's changes are only uploaded.
        StaticVector<render::Layer, render::kLayerCount> layers;
        bool keeps_jitter = false;
        StaticVector<render::Inset, render::kMaxInsets> insets;
        StaticVector<render::Sensor, scene::kMaxSensors> sensors;
        bool draws_view = true;
        Time::time_point start;
        FrameReport report;
        Result<> outcome;
    };

    void begin_frame(Clock clock, float seconds);
    /// The rest of a frame in lock-step.
    [[nodiscard]] Result<> settle_and_draw(const Frame& frame, const frame::Pace& pace);
    void add_display(jobs::Builder& chain, const Frame& frame, const frame::Pace& pace);
    void add_streaming(jobs::Builder& chain, const Frame& frame);
    void add_effects(jobs::Builder& chain, const Frame& frame);
    void wait_for_renderer(jobs::Builder& chain);
    void show_movies();
    /// In real time a frame shows what the last one advanced, so their geometry can be made beside its steps.
    [[nodiscard]] jobs::Counter show_movies_early();
    void advance_movies(const Frame& frame);
    /// Runs the chain, captures what it has left in the scene, and starts drawing. With no frame, nothing is drawn.
    [[nodiscard]] Result<> hand_over(jobs::Builder& chain, const Frame* frame);
    void draw();
    /// Once the last drawing has ended.
    [[nodiscard]] Result<> take_results();
    void forget_results();
    [[nodiscard]] Result<> settle(const Frame& frame);

    world::World world_;
    scene::Limits limits_;
    scene::Scene scene_{limits_};
    world::Streamer streamer_{world_, scene_, limits_};
    world::Triggers triggers_{streamer_};
    effects::System effects_{world_.manifest(), streamer_, scene_};
    frame::Systems systems_;
    Unique<WorldSystems> world_systems_;
    render::Settings settings_;
    scene::Snapshot snapshot_;
    Unique<gpu::Device> device_;
    Unique<gpu::Pipelines> inherited_pipelines_;  ///< Until the renderer is started.
    Unique<gpu::Presenter> presenter_;
    Movies movies_;
    Unique<detail::MoviePasses> movie_passes_;
    Vector<render::Extension*> extensions_{memory::pools::rendering};
    Unique<render::Renderer> renderer_;

    Clock clock_{};
    float movie_seconds_ = 0;
    Time::time_point frame_start_;
    Time::duration streaming_time_{};
    StaticVector<WorldPosition, 1 + scene::kMaxSensors> eyes_;
    Drawing drawing_;
    jobs::Counter drawn_;
    StaticVector<FrameReport, 2> reports_;
    StaticVector<graph::FrameTimes, 4> gpu_times_;
};

}  // namespace sprawl::app
