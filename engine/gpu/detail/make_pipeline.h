#pragma once

#include <sprawl/gpu/detail/made_pipeline.h>
#include <sprawl/shader/program.h>

namespace sprawl::gpu::detail {

/// The modules of one pipeline, which are needed only while it is made.
class Stages {
public:
    explicit Stages(VkDevice device) : device_{device} {}
    Stages(const Stages&) = delete;
    ~Stages();

    VkResult add(VkShaderStageFlagBits stage, std::span<const std::uint32_t> spirv);

    StaticVector<VkPipelineShaderStageCreateInfo, 4> infos;

private:
    VkDevice device_;
};

[[nodiscard]] VkDescriptorType descriptor_type(shader::ResourceKind kind);

/// Gives the layout for a pipeline of these programs. If they bind resources it is new, and `made` owns it.
[[nodiscard]] Result<VkPipelineLayout> lay_out(const Context& context,
                                               std::initializer_list<const shader::Program*> programs,
                                               MadePipeline& made);

/// Fails with `unsupported` for a program that traces rays or binds resources on a device that cannot. Threads: any.
[[nodiscard]] Result<MadePipeline> make_pipeline(Device& device, const shader::Program& program);

}  // namespace sprawl::gpu::detail
