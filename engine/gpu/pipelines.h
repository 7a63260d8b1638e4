#pragma once

#include <sprawl/core/result.h>
#include <sprawl/gpu/detail/make_pipeline.h>
#include <sprawl/gpu/device.h>
#include <sprawl/gpu/pipeline.h>
#include <sprawl/memory/containers.h>
#include <sprawl/shader/program.h>

#include <cstdint>
#include <span>

namespace sprawl::gpu {

/// The pipeline of each shader program.
/// Threads: one job at a time. Ownership: the GPU must have finished with them before this is destroyed.
class Pipelines {
public:
    explicit Pipelines(Device& device);
    Pipelines(const Pipelines&) = delete;
    Pipelines& operator=(const Pipelines&) = delete;
    ~Pipelines();

    /// Makes them on all workers, and returns when they are ready. For start-up: the main thread, outside any job.
    [[nodiscard]] Result<> prepare(std::span<const shader::Program* const> programs);

    /// A program that was not prepared is made on the spot, which stalls the frame, and is counted.
    [[nodiscard]] Result<Pipeline> get(const shader::Program& program);
    /// Its handle is null unless it has been made. Threads: any number of jobs, while none calls the above.
    [[nodiscard]] Pipeline find(const shader::Program& program) const;
    [[nodiscard]] std::uint32_t made_late() const { return made_late_; }

private:
    Device& device_;
    HashMap<const shader::Program*, detail::MadePipeline> pipelines_;
    std::uint32_t made_late_ = 0;
};

}  // namespace sprawl::gpu
