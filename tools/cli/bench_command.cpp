#include "bench_report.h"
#include "film.h"
#include "graph_file.h"
#include "interruption.h"
#include "picture_file.h"
#include "view_options.h"

#include <sprawl/cast/heading.h>
#include <sprawl/cook/output_file.h>
#include <sprawl/game/game.h>
#include <sprawl/jobs/scheduler.h>
#include <sprawl/trace/profiler.h>
#include <sprawl/world/late_nodes.h>

#include <format>

namespace sprawl::cli {
namespace {

using Time = std::chrono::steady_clock;

constexpr int kStepsPerSecond = 60;
constexpr double kLongestSeconds = 86'400;
constexpr int kWarmUpFrames = 30;
constexpr int kSoftwareWarmUpFrames = 3;

struct BenchOptions {
    ViewOptions view;
    double seconds = 30;
    double kilometres_per_hour = 140;
    bool no_render = false;
    bool lockstep = false;
    bool autopilot = false;
    std::vector<double> start;
    std::optional<std::string> trace;
    std::optional<std::string> graph;
    std::vector<double> disk;
    double read_errors = 0;
    std::optional<double> teleport_seconds;
    std::size_t observers = 1;
    uint cameras = 0;
    std::optional<std::string> pictures;
    std::uint64_t picture_count = 8;
    std::uint64_t picture_step = 1;
};

std::uint64_t steps_in(double seconds) { return std::max<std::uint64_t>(std::llround(seconds * kStepsPerSecond), 1); }

Result<> write_trace(const cook::OutputFile& output) {
    // The file has no name of its own until it is committed.
    const std::string unnamed = std::format("/proc/self/fd/{}", output.file().descriptor());
    SPRAWL_TRY(cook::in(trace::write(unnamed), output.file().name()));
    return output.commit();
}

/// One drive along the route.
class Drive final : app::Director {
public:
    Drive(const BenchOptions& options, app::Engine& engine)
        : options_{options},
          engine_{engine},
          settings_{options.view.settings()},
          film_{steps_in(options.seconds), options.pictures ? options.picture_count : 0, options.picture_step,
                options.cameras},
          game_{engine.systems().add<game::Game>(
              engine, game::Options{tour_options(), options.view.environment(kRainyNight), !options.autopilot})},
          audit_{engine.world().manifest(), engine.streamer(), distance_scale() * options.view.largest_type_scale()} {
        game_.start_delivery();
        for (std::size_t observer = 1; observer < options.observers; ++observer) {
            app::Tour& tour =
                further_tours_.emplace_back(engine.world().manifest(), engine.world().roads(), tour_options());
            for (std::size_t jump = 0; jump < observer; ++jump) tour.teleport();
        }
        move_further_observers(0);
    }

    /// Loads what is round the start at the disk's full speed, and draws a few frames there.
    Result<> warm_up() {
        if (options_.view.has_hud(false)) hud_ = SPRAWL_TRY(options_.view.ui().add_hud(engine_));
        resource::Loader& loader = engine_.world().loader();
        if (options_.read_errors > 0) loader.simulate({.error_share = options_.read_errors});
        const bool is_slow = engine_.device() != nullptr && engine_.device()->is_software();
        for (int frame = 0; frame < (is_slow ? kSoftwareWarmUpFrames : kWarmUpFrames); ++frame) {
            SPRAWL_TRY(engine_.run_frame(*this, {}, app::Clock::lock_step));
        }
        if (!options_.disk.empty()) loader.simulate({options_.disk[0], options_.disk[1], options_.read_errors});
        return engine_.finish();
    }

    /// Ctrl-C ends the drive early.
    Result<> run() {
        const Interruption interruption;
        constexpr auto kStep = std::chrono::nanoseconds{std::chrono::seconds{1}} / kStepsPerSecond;
        const std::uint64_t allocations_before = allocations();
        const resource::DiskTraffic traffic_before = engine_.world().loader().traffic();
        for (Time::time_point deadline = Time::now(); frames_ < steps_in(options_.seconds);) {
            SPRAWL_TRY(step());
            if (frames_ % kStepsPerSecond == 0) history_.add(double(frames_) / kStepsPerSecond);
            if (interruption.has_come()) break;
            if (options_.lockstep) continue;
            // Time that a slow frame has lost is not made up by hurrying later ones.
            deadline = std::max(deadline + kStep, Time::now());
            jobs::Scheduler::current().run_until(deadline);
        }
        large_allocations_ = allocations() - allocations_before;
        const resource::DiskTraffic traffic = engine_.world().loader().traffic();
        disk_ = {{"parts", traffic.parts - traffic_before.parts},
                 {"reads", traffic.reads - traffic_before.reads},
                 {"seeks", traffic.seeks - traffic_before.seeks},
                 {"bytes", traffic.bytes - traffic_before.bytes}};
        SPRAWL_TRY(engine_.finish());
        timings_.add(engine_);
        return {};
    }

    Result<> report(Json& json) {
        Json memory = memory_report(engine_);
        history_.write_to(memory);
        const world::StreamingCounts counts = engine_.streamer().counts();
        json["device"] = engine_.device() != nullptr ? engine_.device()->name() : "none";
        json["workers"] = jobs::Scheduler::current().worker_count();
        json["frames"] = frames_;
        json["distance_m"] = std::round(metres_ * 1000) / 1000;
        timings_.write_to(json);
        json["resident_nodes"] = most_attached_;
        // The file is opened again, so that the audit's reads are neither slowed nor failed.
        json["late_nodes"] = audit_.finish(engine_.world(), *SPRAWL_TRY(resource::Loader::open(options_.view.world())));
        json["detail"] = least_detail_;
        json["disk"] = disk_;
        json["sector_loads"] = counts.sector_loads;
        json["failed_parts"] = counts.failed_parts;
        if (options_.teleport_seconds) json["teleport_frames"] = teleport_frames_;
        json["large_allocations"] = large_allocations_;
        json["pipelines_after_start"] = engine_.renderer() != nullptr ? engine_.renderer()->pipelines_after_start() : 0;
        population_.write_to(json, *engine_.world_systems());
        json["state_hash"] = std::format("{:016x}", game_.hash());
        json["memory"] = memory;
        if (options_.pictures) json["files"] = SPRAWL_TRY(film_.write(*options_.pictures));
        return {};
    }

private:
    std::uint64_t allocations() const {
        return memory::large_allocations() + (engine_.device() != nullptr ? engine_.device()->slow_allocations() : 0);
    }

    app::TourOptions tour_options() const {
        app::TourOptions tour{.metres_per_second = float(options_.kilometres_per_hour / 3.6),
                              .aspect_ratio = scene::aspect_ratio(settings_.size)};
        if (!options_.start.empty()) tour.start = float2(float(options_.start[0]), float(options_.start[1]));
        return tour;
    }

    float distance_scale() const { return engine_.distance_scale({.eye = game_.camera().eye}, settings_); }

    app::Frame direct(const frame::Pace& pace) override {
        app::Frame frame = game_.direct(pace);
        if (hud_ != nullptr) hud_->read(game_);
        frame.further_observers = further_observers_;
        frame.distance_scale = distance_scale();
        frame = film_.prepare(options_.view.with_view(frame), frames_);
        if (options_.cameras > 0) mount_rig(frame);
        return frame;
    }

    /// In place of the main view: a ring on the car's roof, whose first camera looks ahead.
    void mount_rig(app::Frame& frame) {
        constexpr float kRadius = 0.5f, kRoof = 1.9f;
        // On rails there is no car, and the player is where the main view is.
        const WorldPosition hub = translated(game_.player().position, {0, options_.autopilot ? kRoof : 0, 0});
        rig_.clear();
        for (uint index = 0; index < options_.cameras; ++index) {
            const float heading = game_.heading() - 2 * kPi * float(index) / float(options_.cameras);
            const float3 out = rotate(cast::facing(heading), {0, 0, 1});
            const scene::Camera camera{.eye = translated(hub, out * kRadius),
                                       .orientation = scene::looking_along(out),
                                       .lens = frame.camera.lens};
            rig_.push_back(
                {{index + 1, camera, settings_.size, {frame.layers.begin(), frame.layers.end()}, frame.keeps_jitter},
                 frame.velocity});
        }
        frame.sensors = rig_;
        frame.draws_view = false;
    }

    void move_further_observers(float seconds) {
        further_observers_.clear();
        for (app::Tour& tour : further_tours_) {
            tour.advance(seconds);
            further_observers_.push_back({tour.camera().eye, tour.velocity()});
        }
    }

    /// After a teleport the frames go on, but the camera is held until what is round it has arrived.
    Result<> step() {
        const bool teleports =
            options_.teleport_seconds && frames_ > 0 && frames_ % steps_in(*options_.teleport_seconds) == 0;
        if (teleports) game_.teleport();
        const WorldPosition before = game_.player().position;
        move_further_observers(frame::kStepSeconds);
        teleport_frames_ += game_.is_arriving() ? 1 : 0;
        ++frames_;

        SPRAWL_TRY(engine_.run_frame(*this, {}, options_.lockstep ? app::Clock::lock_step : app::Clock::real_time));
        if (!teleports) metres_ += length(offset_between(before, game_.player().position));
        population_.add(*engine_.world_systems());
        timings_.add(engine_);
        if (film_.wants(frames_)) {
            SPRAWL_TRY(film_.keep(engine_, frames_));
            timings_.add(engine_);
        }

        const world::Streamer& streamer = engine_.streamer();
        if (!game_.is_arriving()) audit_.check_frame(game_.camera().eye);
        least_detail_ = min(least_detail_, streamer.counts().detail);
        most_attached_ = std::max(most_attached_, streamer.counts().attached_nodes);
        trace::plot("attached nodes", streamer.counts().attached_nodes);
        return {};
    }

    const BenchOptions& options_;
    app::Engine& engine_;
    render::Settings settings_;
    std::uint64_t frames_ = 0;
    Film film_;
    game::Game& game_;
    game::Hud* hud_ = nullptr;
    std::vector<app::Tour> further_tours_;
    std::vector<world::Observer> further_observers_;
    std::vector<app::Sensor> rig_;
    world::LateNodeAudit audit_;

    float least_detail_ = 1;
    FrameTimings timings_;
    MemoryHistory history_;
    PeakPopulation population_;
    Json disk_;
    double metres_ = 0;
    std::uint32_t most_attached_ = 0;
    std::uint64_t teleport_frames_ = 0;
    std::uint64_t large_allocations_ = 0;
};

class BenchCommand final : public Command {
public:
    void declare(Options& options) override {
        bench_.view.declare(options);
        options.number({"--seconds", "S", "How long to drive, at 60 steps a second (default: 30)"}, bench_.seconds,
                       0.01, kLongestSeconds);
        options.number({"--speed", "KMH", "(default: 140)"}, bench_.kilometres_per_hour, 0, 10'000);
        options.flag("--no-render", "Run everything but the renderer; needs no Vulkan", bench_.no_render);
        options.flag("--lockstep", "Wait for data at each step, and not for the clock", bench_.lockstep);
        options.flag("--autopilot", "Drive a car under physics, which slows for corners", bench_.autopilot);
        options.numbers({"--start", "X,Z", "Start near here (default: the densest part)"}, bench_.start, 2);
        options.text({"--trace", "FILE", "Write a trace that Perfetto opens"}, bench_.trace);
        options.text(GraphFile::kOption, bench_.graph);
        options.numbers({"--disk", "MBPS,MS", "Hold reads to this speed, with this time for each seek"}, bench_.disk,
                        2);
        options.number({"--read-errors", "SHARE", "Fail this share of reads"}, bench_.read_errors, 0, 1);
        options.number({"--teleport-every", "S", "Jump to another street this often"}, bench_.teleport_seconds, 0.01,
                       kLongestSeconds);
        options.whole_number({"--observers", "N", "Also stream round N - 1 cars in other streets"}, bench_.observers, 1,
                             world::kMaxObservers);
        options.whole_number({"--cameras", "N", "Draw a ring of N cameras on the car, and not the main view"},
                             bench_.cameras, 1, scene::kMaxSensors);
        options.text({"--pictures", "FOLDER", "Write the last frames of the drive"}, bench_.pictures);
        options.whole_number({"--picture-count", "N", "How many (default: 8)"}, bench_.picture_count, 1,
                             Film::kMostPictures);
        options.whole_number({"--picture-every", "N", "Frames from one to the next (default: 1)"}, bench_.picture_step,
                             1, steps_in(kLongestSeconds));
    }

    Result<> check_usage() const override {
        constexpr double kSlowestDisk = 0.001, kLongestSeek = 60'000;
        if (bench_.graph && bench_.no_render) return fail(ErrorCode::bad_input, "give either --graph or --no-render");
        if (bench_.pictures && bench_.no_render)
            return fail(ErrorCode::bad_input, "give either --pictures or --no-render");
        if (bench_.pictures && (bench_.picture_count - 1) * bench_.picture_step >= steps_in(bench_.seconds))
            return fail(ErrorCode::bad_input, "--pictures: the drive has too few frames for so many, so far apart");
        if (bench_.observers + bench_.cameras > world::kMaxObservers)
            return fail(ErrorCode::bad_input, "--observers and --cameras may come to at most ", world::kMaxObservers);
        if (bench_.cameras > 0 && max_lane(bench_.view.settings().size) > render::kMaxSensorSide)
            return fail(ErrorCode::bad_input, "--cameras: no side of --size may be over ", render::kMaxSensorSide);
        const std::vector<double>& disk = bench_.disk;
        if (!disk.empty() && (disk[0] < kSlowestDisk || disk[1] < 0 || disk[1] > kLongestSeek)) {
            return fail(ErrorCode::bad_input, "--disk: expected at least 0.001 MB/s, then a seek of 0 to 60000 ms");
        }
        if (!bench_.start.empty() && !to_world_position({bench_.start[0], 0, bench_.start[1]})) {
            return fail(ErrorCode::bad_input, "--start: it is beyond the world's ±", kWorldLimitMetres, " m");
        }
        return {};
    }

    Result<> run(Output& output) override {
        return bench_.view.with_engine([&](app::Engine& engine) -> Result<> {
            std::optional<cook::OutputFile> trace_file;
            if (bench_.trace) trace_file.emplace(SPRAWL_TRY(cook::OutputFile::create(*bench_.trace)));
            const GraphFile graph = SPRAWL_TRY(GraphFile::create(bench_.graph));
            if (bench_.pictures) SPRAWL_TRY(prepare_folder(*bench_.pictures));
            if (!bench_.no_render) {
                SPRAWL_TRY(engine.start_device(bench_.view.device_options()));
                SPRAWL_TRY(engine.start_renderer(bench_.view.settings()));
            }
            Drive drive{bench_, engine};
            SPRAWL_TRY(drive.warm_up());
            if (bench_.trace) trace::start();
            SPRAWL_TRY(drive.run());
            SPRAWL_TRY(graph.write(engine));
            const Result<> traced = trace_file ? write_trace(*trace_file) : Result<>{};
            SPRAWL_TRY(drive.report(output.json));
            output.text = bench_text(output.json);
            output.ending_signal = Interruption::signal();
            return traced;
        });
    }

private:
    BenchOptions bench_;
};

}  // namespace

std::unique_ptr<Command> make_bench_command() { return std::make_unique<BenchCommand>(); }

}  // namespace sprawl::cli
