#pragma once

#include <sprawl/core/result.h>
#include <sprawl/gpu/detail/made_pipeline.h>
#include <sprawl/gpu/device.h>
#include <sprawl/memory/containers.h>
#include <sprawl/shader/program.h>

#include <cstdint>
#include <mutex>
#include <span>

namespace sprawl::gpu {

class Frame;

/// The pipeline of each compute and ray-tracing program.
/// Threads: one job at a time. Ownership: the GPU must have finished with them before this is destroyed.
class Pipelines {
public:
    explicit Pipelines(Device& device);

    /// Makes them on all workers, and returns when they are ready. For start-up: the main thread, outside any job.
    /// One that is marked SL_REPLACES runs wherever the other is dispatched; it fails with `bad_input` unless it comes
    /// before that one and before any other replacement. Vertex and fragment shaders are passed over.
    [[nodiscard]] Result<> prepare(std::span<const shader::Program* const> programs);

    /// A program that was not prepared is made on the spot, which stalls the frame, and is counted.
    [[nodiscard]] Result<Pipeline> get(const shader::Program& program);
    /// Its handle is null unless it has been made. Threads: any number of jobs, while none calls another of these.
    [[nodiscard]] Pipeline find(const shader::Program& program) const;
    [[nodiscard]] std::uint32_t made_late() const { return made_late_; }

    /// What the pipelines were made from. Threads: any thread, beside any call.
    [[nodiscard]] Vector<const shader::Program*> in_use() const;
    /// Makes the pipeline of one of those again, from `edited`, which has the same interface. It is slow, and takes
    /// effect at the next adopt_edits(). Threads: any thread, beside any call.
    [[nodiscard]] Result<> edit(const shader::Program& program, const shader::Program& edited);
    /// Says whether any changed. Call it before `frame` records a dispatch: that frame keeps the old pipelines alive.
    bool adopt_edits(Frame& frame);

private:
    struct Slot {
        const shader::Program* source;
        detail::MadePipeline made;
    };

    Device& device_;
    HashMap<const shader::Program*, Slot> slots_;
    std::uint32_t made_late_ = 0;
    mutable std::mutex mutex_;  ///< For what edits touch.
    Vector<Slot> edits_;
};

}  // namespace sprawl::gpu
