#include <sprawl/gpu/detail/context.h>
#include <sprawl/gpu/detail/vulkan_result.h>
#include <sprawl/gpu/pipelines.h>
#include <sprawl/jobs/builder.h>
#include <sprawl/jobs/scheduler.h>
#include <sprawl/memory/pools.h>

namespace sprawl::gpu {
namespace {

Result<VkPipeline> make_pipeline(const detail::Context& context, const shader::Program& program) {
    const Text<128> action{"compile the shader ", program.name};
    const VkShaderModuleCreateInfo code{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                        .codeSize = program.spirv.size_bytes(),
                                        .pCode = program.spirv.data()};
    VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                     .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                               .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                               .pName = "main"},
                                     .layout = context.bindless->pipeline_layout()};
    SPRAWL_TRY(detail::checked(vkCreateShaderModule(context.device, &code, nullptr, &info.stage.module), action));
    VkPipeline pipeline = VK_NULL_HANDLE;
    const VkResult result = vkCreateComputePipelines(context.device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline);
    vkDestroyShaderModule(context.device, info.stage.module, nullptr);
    SPRAWL_TRY(detail::checked(result, action));
    return pipeline;
}

}  // namespace

Pipelines::Pipelines(Device& device) : device_{device}, pipelines_{memory::pools::rendering} {}

Pipelines::~Pipelines() {
    for (const auto& [program, pipeline] : pipelines_) vkDestroyPipeline(device_.context().device, pipeline, nullptr);
}

Result<> Pipelines::prepare(std::span<const shader::Program* const> programs) {
    Vector<Result<VkPipeline>> made{memory::pools::rendering};
    made.resize(programs.size());
    jobs::Builder chain{jobs::Priority::background};
    for (std::size_t index = 0; index < programs.size(); ++index) {
        chain.add_parallel("gpu.pipeline",
                           [&, index] { made[index] = make_pipeline(device_.context(), *programs[index]); });
    }
    jobs::Scheduler::current().run_until(chain.finish());

    Result<> outcome;
    for (std::size_t index = 0; index < programs.size(); ++index) {
        if (!made[index]) {
            outcome = std::unexpected{made[index].error()};
        } else if (!pipelines_.emplace(programs[index], *made[index]).second) {
            vkDestroyPipeline(device_.context().device, *made[index], nullptr);
        }
    }
    return outcome;
}

VkPipeline Pipelines::find(const shader::Program& program) const {
    const auto found = pipelines_.find(&program);
    return found != pipelines_.end() ? found->second : VK_NULL_HANDLE;
}

Result<VkPipeline> Pipelines::get(const shader::Program& program) {
    if (VkPipeline found = find(program)) return found;
    ++made_late_;
    VkPipeline pipeline = SPRAWL_TRY(make_pipeline(device_.context(), program));
    pipelines_.emplace(&program, pipeline);
    return pipeline;
}

}  // namespace sprawl::gpu
