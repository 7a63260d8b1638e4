#include <sprawl/gpu/detail/context.h>
#include <sprawl/gpu/detail/make_pipeline.h>
#include <sprawl/gpu/detail/vulkan_result.h>
#include <sprawl/memory/pools.h>

namespace sprawl::gpu::detail {
namespace {

Result<MadePipeline> make_compute(const Context& context, const shader::Program& program, std::string_view action) {
    Stages stages{context.device};
    SPRAWL_TRY(checked(stages.add(VK_SHADER_STAGE_COMPUTE_BIT, program.spirv), action));
    MadePipeline made{context.device};
    const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                           .stage = stages.infos[0],
                                           .layout = SPRAWL_TRY(lay_out(context, {&program}, made))};
    SPRAWL_TRY(
        checked(vkCreateComputePipelines(context.device, VK_NULL_HANDLE, 1, &info, nullptr, &made.handle), action));
    return made;
}

constexpr VkRayTracingShaderGroupCreateInfoKHR ray_group(std::uint32_t general, std::uint32_t closest_hit,
                                                         std::uint32_t any_hit) {
    return {.sType = VK_STRUCTURE_TYPE_RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR,
            .type = general == VK_SHADER_UNUSED_KHR ? VK_RAY_TRACING_SHADER_GROUP_TYPE_TRIANGLES_HIT_GROUP_KHR
                                                    : VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR,
            .generalShader = general,
            .closestHitShader = closest_hit,
            .anyHitShader = any_hit,
            .intersectionShader = VK_SHADER_UNUSED_KHR};
}

Result<MadePipeline> make_for_rays(Device& device, const shader::Program& program, std::string_view action) {
    constexpr std::uint32_t kNone = VK_SHADER_UNUSED_KHR;
    constexpr std::array kGroups{ray_group(0, kNone, kNone), ray_group(1, kNone, kNone), ray_group(kNone, 2, 3)};
    const Context& context = device.context();
    const RayFunctions& rays = *context.rays;
    Stages stages{context.device};
    SPRAWL_TRY(checked(stages.add(VK_SHADER_STAGE_RAYGEN_BIT_KHR, program.spirv), action));
    SPRAWL_TRY(checked(stages.add(VK_SHADER_STAGE_MISS_BIT_KHR, program.miss), action));
    SPRAWL_TRY(checked(stages.add(VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR, program.closest_hit), action));
    SPRAWL_TRY(checked(stages.add(VK_SHADER_STAGE_ANY_HIT_BIT_KHR, program.any_hit), action));
    const VkRayTracingPipelineCreateInfoKHR info{.sType = VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR,
                                                 .stageCount = static_cast<std::uint32_t>(stages.infos.size()),
                                                 .pStages = stages.infos.data(),
                                                 .groupCount = kGroups.size(),
                                                 .pGroups = kGroups.data(),
                                                 .maxPipelineRayRecursionDepth = 1,
                                                 .layout = context.bindless->pipeline_layout()};
    MadePipeline made{context.device};
    made.ray_table = SPRAWL_TRY(Buffer::create(device, memory::pools::gpu_ray_tracing,
                                               kGroups.size() * rays.record_stride, Placement::written_once));
    SPRAWL_TRY(
        checked(rays.create_pipelines(context.device, VK_NULL_HANDLE, VK_NULL_HANDLE, 1, &info, nullptr, &made.handle),
                action));
    VkResult result = VK_SUCCESS;
    for (std::uint32_t group = 0; group < kGroups.size() && result == VK_SUCCESS; ++group) {
        result = rays.get_handles(context.device, made.handle, group, 1, rays.handle_bytes,
                                  made.ray_table.range().host + std::size_t{group} * rays.record_stride);
    }
    SPRAWL_TRY(checked(result, action));
    return made;
}

}  // namespace

Stages::~Stages() {
    for (const VkPipelineShaderStageCreateInfo& info : infos) vkDestroyShaderModule(device_, info.module, nullptr);
}

VkResult Stages::add(VkShaderStageFlagBits stage, std::span<const std::uint32_t> spirv) {
    const VkShaderModuleCreateInfo code{
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = spirv.size_bytes(), .pCode = spirv.data()};
    infos.push_back({.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = stage, .pName = "main"});
    return vkCreateShaderModule(device_, &code, nullptr, &infos.back().module);
}

VkDescriptorType descriptor_type(shader::ResourceKind kind) {
    constexpr std::array kTypes{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                VK_DESCRIPTOR_TYPE_SAMPLER, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
                                VK_DESCRIPTOR_TYPE_STORAGE_IMAGE};
    return kTypes[std::to_underlying(kind)];
}

Result<VkPipelineLayout> lay_out(const Context& context, std::initializer_list<const shader::Program*> programs,
                                 MadePipeline& made) {
    StaticVector<VkDescriptorSetLayoutBinding, 2 * shader::kMaxResources> bindings;
    for (const shader::Program* program : programs) {
        constexpr std::array kStages{VK_SHADER_STAGE_COMPUTE_BIT, VK_SHADER_STAGE_RAYGEN_BIT_KHR,
                                     VK_SHADER_STAGE_VERTEX_BIT, VK_SHADER_STAGE_FRAGMENT_BIT};
        uint binding = program->stage == shader::Stage::fragment ? shader::kMaxResources : 0;
        for (const shader::ResourceKind kind : program->resources)
            bindings.push_back({binding++, descriptor_type(kind), 1,
                                VkShaderStageFlags(kStages[std::to_underlying(program->stage)]), nullptr});
    }
    if (bindings.empty()) return context.bindless->pipeline_layout();
    if (context.push_descriptors == nullptr) {
        return fail(ErrorCode::unsupported, "the shader ", (*programs.begin())->name,
                    " binds resources, but this device lacks VK_KHR_push_descriptor");
    }
    const VkDescriptorSetLayoutCreateInfo set{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr,
                                              VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR,
                                              uint(bindings.size()), bindings.data()};
    SPRAWL_TRY(
        checked(vkCreateDescriptorSetLayout(context.device, &set, nullptr, &made.resources), "lay out resources"));
    const std::array sets{context.bindless->set_layout(), made.resources};
    const VkPushConstantRange arguments{VK_SHADER_STAGE_ALL, 0, Bindless::kPushConstantBytes};
    const VkPipelineLayoutCreateInfo info{
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, sets.size(), sets.data(), 1, &arguments};
    SPRAWL_TRY(checked(vkCreatePipelineLayout(context.device, &info, nullptr, &made.layout), "lay out a pipeline"));
    return made.layout;
}

Result<MadePipeline> make_pipeline(Device& device, const shader::Program& program) {
    if (program.stage == shader::Stage::vertex || program.stage == shader::Stage::fragment)
        return fail(ErrorCode::bad_input, "the shader ", program.name, " cannot be dispatched; make a DrawPipeline");
    const Text<128> action{"compile the shader ", program.name};
    if (!program.traces_rays()) return make_compute(device.context(), program, action.view());
    if (device.can_trace_rays()) return make_for_rays(device, program, action.view());
    return fail(ErrorCode::unsupported, "the shader ", program.name, " traces rays, which this device does not");
}

}  // namespace sprawl::gpu::detail
