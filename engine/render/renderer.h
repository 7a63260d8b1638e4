#pragma once

#include <sprawl/core/result.h>
#include <sprawl/gpu/device.h>
#include <sprawl/gpu/pipelines.h>
#include <sprawl/gpu/presenter.h>
#include <sprawl/graph/layout.h>
#include <sprawl/graph/report.h>
#include <sprawl/jobs/counter.h>
#include <sprawl/memory/containers.h>
#include <sprawl/render/inset.h>
#include <sprawl/render/layer.h>
#include <sprawl/render/sensor.h>
#include <sprawl/render/settings.h>
#include <sprawl/scene/coarse_depth.h>
#include <sprawl/scene/snapshot.h>

#include <cstdint>
#include <optional>
#include <span>

namespace sprawl::gpu {
class Pipelines;
}

namespace sprawl::render {

/// Where a frame goes.
struct FrameOutput {
    gpu::Presenter* presenter = nullptr;
    /// Layers to read back. Such a frame takes its samples at the pixels' centres,
    std::span<const Layer> layers{};
    bool keeps_jitter = false;        ///< unless it is to be just what a player would see.
    std::span<const Inset> insets{};  ///< At most kMaxInsets, with different names.
    bool keeps_depth = false;         ///< For Renderer::read_depth().
    /// With different numbers, and in the order of the snapshot's Effects::of_sensors.
    std::span<const Sensor> sensors{};
    /// Without the main view there are no insets, layers or depth, nothing is presented, and its histories end.
    bool draws_view = true;
};

/// Rows from the top, with each pixel's channels together.
struct LayerPixels {
    uint2 size;
    uint channels;
    std::span<const float> values;
};

/// Draws one scene's snapshots, with up to two frames on the GPU at a time.
///
///     scheduler.run_until(renderer->ready());
///     scene.capture(snapshot);
///     SPRAWL_TRY(renderer->draw(snapshot, {.presenter = presenter}));
///
/// Threads: one job at a time. Ownership: the device outlives it. Destroy it on the main thread: that waits for its
/// jobs and the GPU.
class Renderer {
public:
    /// Makes every pipeline, on all workers. Call it from the main thread, outside any job.
    /// Those in `made` are not made again: they are from a renderer with the same device and extensions.
    [[nodiscard]] static Result<Unique<Renderer>> create(gpu::Device& device, const Settings& settings,
                                                         Unique<gpu::Pipelines> made = {});
    virtual ~Renderer() = default;

    /// Done once draw() may be called, when the last frame is submitted, and the GPU has finished the one before.
    [[nodiscard]] virtual jobs::Counter ready() = 0;
    /// Done once the GPU has finished every frame.
    [[nodiscard]] virtual jobs::Counter idle() = 0;

    /// Done once the jobs of the last frame have recorded and submitted it.
    [[nodiscard]] virtual jobs::Counter submitted() = 0;
    /// Of the last frame, once it is submitted. The next draw() fails with the same error.
    [[nodiscard]] virtual Result<> status() const = 0;

    /// Uploads the snapshot's changes, prepares a frame, and starts the jobs that record it. It does not wait, and they
    /// do not read the snapshot. Fails with `device` if the GPU is lost or out of memory.
    [[nodiscard]] virtual Result<> draw(const scene::Snapshot& snapshot, const FrameOutput& output = {}) = 0;

    /// Uploads the snapshot's changes and draws nothing, so that a large first load need not be in memory at once.
    /// It counts as a frame for ready() and idle().
    [[nodiscard]] virtual Result<> upload(const scene::Snapshot& snapshot) = 0;

    /// From the next frame on. Makes no pipeline.
    virtual void resize(uint2 size) = 0;
    /// The same for the quality, the render scale and the effects. Rays stay off if it was made without them, and the
    /// size, the extensions, the placeholders, the limits, `aliasing` and `async_compute` stay as they are. Call it
    /// once submitted().
    [[nodiscard]] virtual Result<> change(const Settings& settings) = 0;

    /// A layer that the last frame asked for, of the main view or of the sensor with that number. Call it once idle();
    /// the values last until the next draw().
    [[nodiscard]] virtual LayerPixels read(Layer layer, uint sensor = 0) = 0;

    /// Of the last frame but one, or empty unless that kept its depth and no cut came after. Call it after ready().
    virtual void read_depth(scene::CoarseDepth& depth) const = 0;

    /// The GPU times of the oldest drawn frame that has finished and was not yet taken. Call it after ready(): the
    /// times of a frame are dropped when the second frame after it is drawn.
    [[nodiscard]] virtual std::optional<graph::FrameTimes> take_times() = 0;

    /// The last frame that was drawn. Call it once idle(), before any other frame.
    [[nodiscard]] virtual graph::Layout layout() const = 0;
    [[nodiscard]] virtual graph::MemoryUse transient_memory() const = 0;
    [[nodiscard]] virtual std::uint32_t pipelines_after_start() const = 0;
    /// For in_use() and edit() alone, which reload shaders. Threads: any thread, beside any call.
    [[nodiscard]] virtual gpu::Pipelines& pipelines() = 0;
    /// For the next renderer. This one can then only be destroyed, and they must outlive it.
    [[nodiscard]] virtual Unique<gpu::Pipelines> give_up_pipelines() = 0;
};

}  // namespace sprawl::render
