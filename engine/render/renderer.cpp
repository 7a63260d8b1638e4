#include <sprawl/memory/pools.h>
#include <sprawl/render/common/camera_data.h>
#include <sprawl/render/detail/frame_passes.h>
#include <sprawl/render/proxies/gpu_scene.h>
#include <sprawl/render/renderer.h>
#include <sprawl/render/shadows/shadows.h>
#include <sprawl/render/sky/daylight.h>

#include <array>
#include <bit>
#include <cmath>

namespace sprawl::shader {
std::span<const Program* const> programs_of_sprawl_render();
}

namespace sprawl::render {
namespace {

bool is_same_view(const scene::Camera& one, const scene::Camera& other) {
    return one.eye == other.eye && one.vertical_fov == other.vertical_fov &&
           std::bit_cast<uint4>(one.orientation) == std::bit_cast<uint4>(other.orientation);
}

class GraphRenderer final : public Renderer {
public:
    GraphRenderer(gpu::Device& device, const Settings& settings)
        : device_{device},
          settings_{settings},
          pipelines_{device},
          graph_{device, pipelines_, settings.aliasing},
          scene_{device, pipelines_},
          capture_{device} {}

    Result<> open() {
        for (Slot& slot : slots_) slot.frame = SPRAWL_TRY(gpu::Frame::create(device_));
        SPRAWL_TRY(scene_.open(settings_.limits));
        return pipelines_.prepare(shader::programs_of_sprawl_render());
    }

    jobs::Counter ready() override { return slots_[next_slot_].frame->finished(); }
    jobs::Counter idle() override { return slots_[next_slot_ ^ 1].frame->finished(); }

    Result<> upload(const scene::Snapshot& snapshot) override {
        return SPRAWL_TRY(begin_frame(snapshot))->frame->submit();
    }

    Result<> draw(const scene::Snapshot& snapshot, const FrameOutput& output) override {
        Slot& slot = *SPRAWL_TRY(begin_frame(snapshot));
        SPRAWL_TRY(capture_.request(output.layers, settings_.size, *slot.frame));
        const FrameData data = next_frame_data(snapshot, settings_.taa && output.layers.empty());
        graph::Image<float3> picture;
        slot.untimed_passes =
            SPRAWL_TRY(graph_.record(*slot.frame, [&] { picture = add_frame(graph_, settings_, snapshot, data, capture_); }));
        return slot.frame->submit(output.presenter, &graph_.resolve(picture));
    }

    void resize(uint2 size) override { settings_.size = clamp(size, 1u, kMaxPictureSide); }

    LayerPixels read(Layer layer) override { return capture_.read(layer); }

    std::optional<graph::FrameTimes> take_times() override {
        for (const std::size_t index : {next_slot_, next_slot_ ^ 1}) {
            Slot& slot = slots_[index];
            if (slot.untimed_passes.empty() || !slot.frame->finished().is_done()) continue;
            return graph::times_of(*slot.frame, std::exchange(slot.untimed_passes, {}));
        }
        return std::nullopt;
    }

    graph::MemoryUse transient_memory() const override { return graph_.peak_memory(); }
    std::uint32_t pipelines_after_start() const override { return pipelines_.made_late(); }

private:
    struct Slot {
        Unique<gpu::Frame> frame;
        graph::PassNames untimed_passes;
    };

    Result<Slot*> begin_frame(const scene::Snapshot& snapshot) {
        Slot& slot = slots_[std::exchange(next_slot_, next_slot_ ^ 1)];
        slot.untimed_passes.clear();
        SPRAWL_TRY(slot.frame->begin());
        slot.frame->mark_time();
        SPRAWL_TRY(scene_.apply(snapshot, *slot.frame));
        if (snapshot.is_cut) {
            frame_number_ = 0;
            graph_.forget_history();
        }
        is_still_ = frame_number_ == 0 ||
                    (is_still_ && snapshot.changes.is_empty() && is_same_view(snapshot.camera, previous_camera_));
        return &slot;
    }

    FrameData next_frame_data(const scene::Snapshot& snapshot, bool is_jittered) {
        constexpr double kClockPeriod = 3600;
        const scene::Environment& now = snapshot.environment;
        if (frame_number_ == 0) previous_camera_ = snapshot.camera;
        if (frame_number_ == 0 || now.hour != lit_for_.hour || now.weather != lit_for_.weather) {
            daylight_ = make_daylight(now.hour, now.weather, settings_.fog);
            lit_for_ = now;
            is_still_ = frame_number_ == 0;
        }
        const uint2 size = clamp(uint2(round(float2(settings_.size) * settings_.render_scale)), 1u, kMaxPictureSide);
        const double previous_seconds = std::exchange(previous_seconds_, now.seconds);
        const float step_seconds = frame_number_ == 0 ? 0.0f : static_cast<float>(now.seconds - previous_seconds);
        const float2 jitter = is_jittered ? jitter_of(frame_number_) : float2{};
        return {
            .scene = scene_.data(),
            .camera = make_camera_data(snapshot.camera, std::exchange(previous_camera_, snapshot.camera), size, jitter),
            .shadows = fit_cascades(settings_, snapshot.camera, daylight_),
            .daylight = daylight_,
            .number = frame_number_++,
            .is_still = is_still_,
            .seconds = static_cast<float>(std::fmod(now.seconds, kClockPeriod)),
.step_seconds = step_seconds};
    }

    gpu::Device& device_;
    Settings settings_;
    gpu::Pipelines pipelines_;
    graph::Graph graph_;
    GpuScene scene_;
    LayerCapture capture_;
    std::array<Slot, 2> slots_;  // After what the GPU uses: these go first, and wait for it.
    std::size_t next_slot_ = 0;

    uint frame_number_ = 0;
    double previous_seconds_ = 0;
    bool is_still_ = true;
    scene::Camera previous_camera_;
    scene::Environment lit_for_;
    DaylightData daylight_{};
};

}  // namespace

Result<Unique<Renderer>> Renderer::create(gpu::Device& device, const Settings& settings) {
    if (min_lane(settings.size) == 0 || max_lane(settings.size) > kMaxPictureSide) {
        return fail(ErrorCode::bad_input, "each side of a picture must be from 1 to ", kMaxPictureSide, " pixels");
    }
    if (!(settings.render_scale >= kMinRenderScale && settings.render_scale <= kMaxRenderScale)) {
        return fail(ErrorCode::bad_input, "render_scale must be from ", kMinRenderScale, " to ", kMaxRenderScale);
    }
    auto renderer = make_unique_in<GraphRenderer>(memory::pools::rendering, device, settings);
    SPRAWL_TRY(renderer->open());
    return renderer;
}

}  // namespace sprawl::render
