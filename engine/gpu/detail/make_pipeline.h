#pragma once

#include <sprawl/gpu/buffer.h>
#include <sprawl/shader/program.h>

namespace sprawl::gpu::detail {

/// Its owner destroys the handle.
struct MadePipeline {
    VkPipeline handle = VK_NULL_HANDLE;
    Buffer ray_table;  ///< One record each for generation, a miss and a hit.
};

/// Fails with `unsupported` for a program that traces rays on a device that cannot. Threads: any job.
[[nodiscard]] Result<MadePipeline> make_pipeline(Device& device, const shader::Program& program);

}  // namespace sprawl::gpu::detail
