#include <sprawl/core/assert.h>
#include <sprawl/graph/frame_graph.h>
#include <sprawl/jobs/builder.h>
#include <sprawl/jobs/scheduler.h>
#include <sprawl/memory/pools.h>
#include <sprawl/render/detail/frame_passes.h>
#include <sprawl/render/detail/proxies/gpu_scene.h>
#include <sprawl/render/detail/reflections/blue_noise.h>
#include <sprawl/render/detail/sky/daylight.h>
#include <sprawl/render/detail/tracing/traced_scene.h>
#include <sprawl/render/extension.h>
#include <sprawl/render/renderer.h>

#include <array>
#include <cmath>

namespace sprawl::shader {
std::span<const Program* const> programs_of_sprawl_render();
}

namespace sprawl::render {
namespace {

Result<> check_render_scale(float scale) {
    if (scale >= kMinRenderScale && scale <= kMaxRenderScale) return {};
    return fail(ErrorCode::bad_input, "render_scale must be from ", kMinRenderScale, " to ", kMaxRenderScale);
}

class GraphRenderer final : public Renderer {
public:
    GraphRenderer(gpu::Device& device, const Settings& settings, Unique<gpu::Pipelines> made)
        : device_{device},
          settings_{device.can_trace_rays() ? settings : settings.without_rays()},
          owned_pipelines_{made ? std::move(made) : make_unique_in<gpu::Pipelines>(memory::pools::rendering, device)},
          graph_{device, pipelines_, {settings.aliasing, settings.async_compute}},
          scene_{device, pipelines_} {
        inputs_.capture = captures_.data();
        inputs_.depth = &depth_;
    }
    ~GraphRenderer() override { jobs::Scheduler::current().run_until(submitted_); }

    Result<> open() {
        for (Slot& slot : slots_) slot.frame = SPRAWL_TRY(gpu::Frame::create(device_));
        // Made now, so that no frame waits for it.
        if (settings_.reflections != Reflections::off) std::ignore = blue_noise();
        SPRAWL_TRY(scene_.open(settings_.limits));
        SPRAWL_TRY(depth_.open(device_));
        if (settings_.needs_rays()) {
            SPRAWL_TRY(traced_.emplace(device_).open(settings_.limits));
        }
        Vector<const shader::Program*> programs{memory::pools::rendering};
        const auto is_used = [&](const shader::Program* program) {
            return traced_ || !is_for_tracing(program->replaced != nullptr ? program->replaced() : *program);
        };
        std::ranges::copy_if(settings_.placeholders.programs, std::back_inserter(programs), is_used);
        for (const Extension* extension : settings_.extensions)
            std::ranges::copy(extension->programs(), std::back_inserter(programs));
        std::ranges::copy_if(shader::programs_of_sprawl_render(), std::back_inserter(programs), is_used);
        return pipelines_.prepare(programs);
    }

    jobs::Counter ready() override { return finish_of(slots_[next_slot_]); }
    jobs::Counter idle() override { return finish_of(slots_[next_slot_ ^ 1]); }
    jobs::Counter submitted() override { return submitted_; }
    Result<> status() const override { return status_; }

    Result<> upload(const scene::Snapshot& snapshot) override {
        return SPRAWL_TRY(begin_frame(snapshot))->frame->submit();
    }

    Result<> draw(const scene::Snapshot& snapshot, const FrameOutput& output) override {
        SPRAWL_CHECK(output.insets.size() <= kMaxInsets, "there are too many insets");
        SPRAWL_CHECK(output.sensors.size() <= scene::kMaxSensors, "there are too many sensors");
        Slot& slot = *SPRAWL_TRY(begin_frame(snapshot));
        gpu::Frame& frame = *slot.frame;
        take_inputs(snapshot, output);
        advance_views(snapshot, output);
        depth_.begin_frame(snapshot, inputs_.views[0].data.camera.view.size, output.draws_view && output.keeps_depth);
        // The graph's memory and the layers' buffers wait for the next picture.
        if (!output.draws_view && output.sensors.empty()) return frame.submit();
        SPRAWL_TRY(request_layers(output, frame));
        if (inputs_.traced != nullptr) SPRAWL_TRY(traced_->begin_frame(inputs_.views[0].data, frame));
        blackboard_.value = {};
        gpu::Presenter* const presenter = output.draws_view ? output.presenter : nullptr;
        const graph::Nodes nodes = make_frame_nodes(inputs_, [this, &frame, presenter] {
            status_ = inputs_.traced != nullptr && !traced_->status() ? traced_->status() : graph_.status();
            const Result<> sent =
                status_ && presenter != nullptr
                    ? frame.submit(presenter, &graph_.resolve(blackboard_.value.views[0].resources.picture))
                    : frame.submit();
            if (status_) status_ = sent;
        });
        const Result<jobs::Counter> started = graph_.run(frame, nodes, blackboard_);
        if (!started) SPRAWL_TRY(frame.submit());  // The scene's changes must still arrive.
        submitted_ = SPRAWL_TRY(Result<jobs::Counter>{started});
        slot.untimed = graph_.timed_spans();
        return {};
    }

    void resize(uint2 size) override { settings_.size = clamp(size, 1u, kMaxPictureSide); }

    Result<> change(const Settings& settings) override {
        SPRAWL_TRY(check_render_scale(settings.render_scale));
        const Settings before = std::exchange(settings_, traced_ ? settings : settings.without_rays());
        settings_.size = before.size;
        settings_.extensions = before.extensions;
        settings_.limits = before.limits;
        settings_.placeholders = before.placeholders;
        settings_.aliasing = before.aliasing;
        settings_.async_compute = before.async_compute;
        environment_.reset();  // The daylight depends on the fog.
        graph_.forget_history();
        for (ViewHistory& history : histories_) history.cut();
        return {};
    }

    LayerPixels read(Layer layer, uint sensor) override {
        SPRAWL_CHECK(sensor < captures_.size(), "a sensor's number is out of range");
        return captures_[sensor].read(layer);
    }
    void read_depth(scene::CoarseDepth& depth) const override { depth_.read(depth); }

    std::optional<graph::FrameTimes> take_times() override {
        for (const std::size_t index : {next_slot_, next_slot_ ^ 1}) {
            Slot& slot = slots_[index];
            if (slot.untimed.empty() || !submitted_.is_done() || !slot.frame->finished().is_done()) continue;
            return graph::times_of(*slot.frame, std::exchange(slot.untimed, {}));
        }
        return std::nullopt;
    }

    graph::Layout layout() const override { return graph_.layout(*slots_[next_slot_ ^ 1].frame); }
    graph::MemoryUse transient_memory() const override { return graph_.peak_memory(); }
    std::uint32_t pipelines_after_start() const override { return pipelines_.made_late(); }
    gpu::Pipelines& pipelines() override { return pipelines_; }
    Unique<gpu::Pipelines> give_up_pipelines() override { return std::move(owned_pipelines_); }

private:
    struct Slot {
        Unique<gpu::Frame> frame;
        graph::TimedSpans untimed;
    };

    jobs::Counter finish_of(const Slot& slot) {
        if (submitted_.is_done()) return slot.frame->finished();
        jobs::Builder chain{jobs::Priority::critical};
        chain.wait_for(submitted_);
        chain.add("render.wait", [&slot] { jobs::Builder::children().wait_for(slot.frame->finished()); });
        return chain.finish();
    }

    Result<Slot*> begin_frame(const scene::Snapshot& snapshot) {
        SPRAWL_CHECK(submitted_.is_done(), "a frame was drawn before the renderer was ready");
        SPRAWL_TRY(std::exchange(status_, {}));
        Slot& slot = slots_[std::exchange(next_slot_, next_slot_ ^ 1)];
        slot.untimed.clear();
        SPRAWL_TRY(slot.frame->begin());
        const bool has_edits = pipelines_.adopt_edits(*slot.frame);
        SPRAWL_TRY(scene_.apply(snapshot, *slot.frame));
        if (traced_) traced_->apply(snapshot, scene_, *slot.frame);
        if (snapshot.is_cut) graph_.forget_history();
        for (ViewHistory& history : histories_) {
            if (snapshot.is_cut) history.cut();
            if (has_edits || !snapshot.changes.is_empty()) history.note_change();
        }
        return &slot;
    }

    FrameData next_shared_data(const scene::Environment& now) {
        constexpr double kClockPeriod = 3600;
        const std::optional<scene::Environment> before = std::exchange(environment_, now);
        if (!before || now.hour != before->hour || now.weather != before->weather) {
            daylight_ = make_daylight(now.hour, now.weather, settings_.fog);
            for (ViewHistory& history : histories_) history.note_change();
        }
        return {.scene = scene_.data(),
                .daylight = daylight_,
                .seconds = static_cast<float>(std::fmod(now.seconds, kClockPeriod)),
                .step_seconds = static_cast<float>(now.seconds - before.value_or(now).seconds),
                .reach = settings_.placeholders.reach};
    }

    void take_inputs(const scene::Snapshot& snapshot, const FrameOutput& output) {
        scene::Snapshot& copy = inputs_.snapshot;
        copy.camera = snapshot.camera;
        copy.environment = snapshot.environment;
        copy.is_cut = snapshot.is_cut;
        for (std::size_t index = 0; index < output.sensors.size(); ++index) copy.effects.of_sensors[index].make_room();
        copy.effects = snapshot.effects;
        copy.instance_slots = snapshot.instance_slots;
        copy.light_slots = snapshot.light_slots;

        inputs_.traced = settings_.needs_rays() && output.draws_view ? &*traced_ : nullptr;
        inputs_.views.assign(1, {.camera = snapshot.camera,
                                 .settings = settings_,
                                 .effects = &copy.effects,
                                 .is_drawn = output.draws_view});
        const ViewState& main = inputs_.views[0];
        for (const Inset& inset : output.insets) {
            if (output.draws_view) inputs_.views.push_back(view_of(inset, main));
        }
        for (std::size_t index = 0; const Sensor& sensor : output.sensors) {
            ViewState& view = inputs_.views.emplace_back(view_of(sensor, main));
            view.effects = &copy.effects.of_sensors[index++];
            view.capture = &captures_[sensor.number];
        }
    }

    void advance_views(const scene::Snapshot& snapshot, const FrameOutput& output) {
        const FrameData shared = next_shared_data(snapshot.environment);
        std::array<bool, kMaxViews> is_drawn{};
        const auto advance = [&](ViewState& view, std::size_t slot, bool may_jitter) {
            SPRAWL_CHECK(!std::exchange(is_drawn[slot], view.is_drawn), "two sensors have the same number");
            view.data = histories_[slot].advance(view, shared, settings_.taa && may_jitter);
            if (view.is_drawn && view.data.number == 0) graph_.forget_history(view.name);
        };
        std::size_t index = 0;
        for (; index < inputs_.views.size() - output.sensors.size(); ++index)
            advance(inputs_.views[index], index, output.layers.empty() || output.keeps_jitter);
        for (const Sensor& sensor : output.sensors) {
            if (sensor.is_cut) histories_[kMaxInsets + sensor.number].cut();
            advance(inputs_.views[index++], kMaxInsets + sensor.number, sensor.layers.empty() || sensor.keeps_jitter);
        }
        for (std::size_t slot = 0; slot < kMaxViews; ++slot) {
            if (!is_drawn[slot]) histories_[slot].cut();
        }
    }

    Result<> request_layers(const FrameOutput& output, gpu::Frame& frame) {
        SPRAWL_TRY(captures_[0].request(device_, output.draws_view ? output.layers : std::span<const Layer>{},
                                        settings_.size, frame));
        for (uint number = 1; number < captures_.size(); ++number) {
            const auto found = std::ranges::find(output.sensors, number, &Sensor::number);
            const Sensor sensor = found != output.sensors.end() ? *found : Sensor{};
            SPRAWL_TRY(captures_[number].request(device_, sensor.layers, sensor.size, frame));
        }
        return {};
    }

    gpu::Device& device_;
    Settings settings_;
    Unique<gpu::Pipelines> owned_pipelines_;
    gpu::Pipelines& pipelines_ = *owned_pipelines_;
    graph::FrameGraph graph_;
    GpuScene scene_;
    std::optional<TracedScene> traced_;
    std::array<LayerCapture, 1 + scene::kMaxSensors> captures_;  ///< The main view's, and then by number.
    DepthCapture depth_;
    std::array<Slot, 2> slots_;  // After what the GPU uses: these go first, and wait for it.
    std::size_t next_slot_ = 0;

    FrameInputs inputs_;
    graph::Blackboard<FrameState> blackboard_;
    jobs::Counter submitted_;
    Result<> status_;

    std::array<ViewHistory, kMaxViews> histories_;  ///< The main view's, the insets', and the sensors' by number.
    std::optional<scene::Environment> environment_;
    DaylightData daylight_{};
};

}  // namespace

Result<Unique<Renderer>> Renderer::create(gpu::Device& device, const Settings& settings, Unique<gpu::Pipelines> made) {
    if (min_lane(settings.size) == 0 || max_lane(settings.size) > kMaxPictureSide) {
        return fail(ErrorCode::bad_input, "each side of a picture must be from 1 to ", kMaxPictureSide, " pixels");
    }
    SPRAWL_TRY(check_render_scale(settings.render_scale));
    if (!(settings.placeholders.reach >= 0 && std::isfinite(settings.placeholders.reach)))
        return fail(ErrorCode::bad_input, "the reach of a displacement must be 0 or more metres");
    auto renderer = make_unique_in<GraphRenderer>(memory::pools::rendering, device, settings, std::move(made));
    SPRAWL_TRY(renderer->open());
    return renderer;
}

}  // namespace sprawl::render
