#include <sprawl/gpu/detail/context.h>
#include <sprawl/gpu/detail/make_pipeline.h>
#include <sprawl/gpu/detail/vulkan_result.h>
#include <sprawl/gpu/drawing.h>

#include <algorithm>

namespace sprawl::gpu {
namespace {

constexpr std::size_t kMostStreams = 16;
constexpr std::size_t kMostTargets = 8;

struct VertexInput {
    Result<> match(const shader::Program& vertex, std::span<const Stream> streams) {
        if (streams.size() > kMostStreams)
            return fail(ErrorCode::bad_input, "a draw has at most ", kMostStreams, " streams");
        for (const shader::Field& field : vertex.inputs) {
            const auto stream = std::ranges::find(streams, field.name, &Stream::name);
            if (stream == streams.end())
                return fail(ErrorCode::bad_input, vertex.name, " takes the stream '", field.name,
                            "', which the draw lacks");
            attributes.push_back({field.location, uint(stream - streams.begin()), stream->format, 0});
        }
        for (const Stream& stream : streams) {
            bindings.push_back({uint(bindings.size()), stream.stride,
                                stream.is_per_instance ? VK_VERTEX_INPUT_RATE_INSTANCE : VK_VERTEX_INPUT_RATE_VERTEX});
        }
        return {};
    }

    [[nodiscard]] VkPipelineVertexInputStateCreateInfo info() const {
        return {VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                nullptr,
                0,
                uint(bindings.size()),
                bindings.data(),
                uint(attributes.size()),
                attributes.data()};
    }

    StaticVector<VkVertexInputBindingDescription, kMostStreams> bindings;
    StaticVector<VkVertexInputAttributeDescription, kMostStreams> attributes;
};

VkResult make_graphics(const detail::Stages& stages, const VkPipelineVertexInputStateCreateInfo& input,
                       const DrawDesc& desc, VkPipelineLayout layout, detail::MadePipeline& made) {
    constexpr std::array kDynamic{VK_DYNAMIC_STATE_VIEWPORT_WITH_COUNT, VK_DYNAMIC_STATE_SCISSOR_WITH_COUNT};
    constexpr VkColorComponentFlags kAllChannels = 15;
    const StaticVector<VkPipelineColorBlendAttachmentState, kMostTargets> blends(desc.targets.size(),
                                                                                 {.colorWriteMask = kAllChannels});
    const VkPipelineRenderingCreateInfo formats{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                .colorAttachmentCount = uint(desc.targets.size()),
                                                .pColorAttachmentFormats = desc.targets.data(),
                                                .depthAttachmentFormat = desc.depth};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport{.sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .cullMode = VkCullModeFlags(desc.culls_back ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE),
        .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
        .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VkSampleCountFlagBits(desc.samples)};
    const VkPipelineDepthStencilStateCreateInfo depth{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = VK_TRUE,
        .depthWriteEnable = VK_TRUE,
        .depthCompareOp = VK_COMPARE_OP_GREATER};
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = uint(blends.size()),
                                                    .pAttachments = blends.data()};
    const VkPipelineDynamicStateCreateInfo dynamic{VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, nullptr, 0,
                                                   kDynamic.size(), kDynamic.data()};
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .pNext = &formats,
                                            .stageCount = uint(stages.infos.size()),
                                            .pStages = stages.infos.data(),
                                            .pVertexInputState = &input,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &viewport,
                                            .pRasterizationState = &raster,
                                            .pMultisampleState = &samples,
                                            .pDepthStencilState = &depth,
                                            .pColorBlendState = &blend,
                                            .pDynamicState = &dynamic,
                                            .layout = layout};
    return vkCreateGraphicsPipelines(made.device, VK_NULL_HANDLE, 1, &info, nullptr, &made.handle);
}

}  // namespace

Result<DrawPipeline> DrawPipeline::create(Device& device, const shader::Program& vertex,
                                          const shader::Program& fragment, const DrawDesc& desc) {
    if (vertex.stage != shader::Stage::vertex || fragment.stage != shader::Stage::fragment)
        return fail(ErrorCode::bad_input, "a draw takes a vertex shader and then a fragment shader");
    const auto results =
        std::size_t(std::ranges::count(fragment.outputs, shader::Field::Role::plain, &shader::Field::role));
    if (results != desc.targets.size())
        return fail(ErrorCode::bad_input, fragment.name, " writes ", results, " targets, but the draw has ",
                    desc.targets.size());
    VertexInput input;
    SPRAWL_TRY(input.match(vertex, desc.streams));

    const detail::Context& context = device.context();
    const Text<160> action{"compile the shaders ", vertex.name, " and ", fragment.name};
    detail::Stages stages{context.device};
    SPRAWL_TRY(detail::checked(stages.add(VK_SHADER_STAGE_VERTEX_BIT, vertex.spirv), action));
    SPRAWL_TRY(detail::checked(stages.add(VK_SHADER_STAGE_FRAGMENT_BIT, fragment.spirv), action));
    DrawPipeline pipeline;
    pipeline.made_.device = context.device;
    VkPipelineLayout layout = SPRAWL_TRY(detail::lay_out(context, {&vertex, &fragment}, pipeline.made_));
    SPRAWL_TRY(detail::checked(make_graphics(stages, input.info(), desc, layout, pipeline.made_), action));
    return pipeline;
}

Drawing::Drawing(CommandList& commands, std::span<const Image* const> targets, const Image* depth,
                 std::optional<float4> clear)
    : commands_{commands} {
    SPRAWL_CHECK(targets.size() <= kMostTargets && (!targets.empty() || depth != nullptr),
                 "a drawing needs from 1 to 8 targets, or a depth");
    const uint2 size = (targets.empty() ? depth : targets[0])->desc().size;
    StaticVector<VkImageMemoryBarrier2, kMostTargets + 1> transitions;
    StaticVector<VkRenderingAttachmentInfo, kMostTargets + 1> attachments;
    const auto attach = [&](const Image& image, float4 start) {
        SPRAWL_CHECK(image.desc().is_target && image.desc().size == size, "a drawing takes targets of one size");
        transitions.push_back({VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2, nullptr, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                               VK_ACCESS_2_MEMORY_WRITE_BIT, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                               VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT,
                               clear ? VK_IMAGE_LAYOUT_UNDEFINED : VK_IMAGE_LAYOUT_GENERAL, VK_IMAGE_LAYOUT_GENERAL,
                               VK_QUEUE_FAMILY_IGNORED, VK_QUEUE_FAMILY_IGNORED, image.handle(), image.whole()});
        attachments.push_back({.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                               .imageView = image.view(),
                               .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                               .loadOp = clear ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
                               .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                               .clearValue = std::bit_cast<VkClearValue>(start)});
    };
    for (const Image* target : targets) attach(*target, clear.value_or(float4{}));
    if (depth != nullptr) attach(*depth, {});
    commands.full_barrier(transitions);

    const VkRect2D area{{}, {size.x, size.y}};
    const VkViewport viewport{0, 0, float(size.x), float(size.y), 0, 1};
    const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                               .renderArea = area,
                               .layerCount = 1,
                               .colorAttachmentCount = uint(targets.size()),
                               .pColorAttachments = attachments.data(),
                               .pDepthAttachment = depth != nullptr ? &attachments.back() : nullptr};
    vkCmdBeginRendering(commands.handle(), &info);
    vkCmdSetViewportWithCount(commands.handle(), 1, &viewport);
    vkCmdSetScissorWithCount(commands.handle(), 1, &area);
    VkDescriptorSet tables = commands.context_->bindless->set();
    vkCmdBindDescriptorSets(commands.handle(), VK_PIPELINE_BIND_POINT_GRAPHICS, commands.layout_, 0, 1, &tables, 0,
                            nullptr);
}

Drawing::~Drawing() {
    vkCmdEndRendering(commands_.handle());
    commands_.full_barrier();
}

void Drawing::draw(const DrawPipeline& pipeline, const Draw& draw, const Bindings& vertex, const Bindings& fragment) {
    SPRAWL_CHECK(vertex.args.empty() || fragment.args.empty() || vertex.args.size() == fragment.args.size(),
                 "the stages of a draw share their push constants");
    VkCommandBuffer handle = commands_.handle();
    vkCmdBindPipeline(handle, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline.made_.handle);
    commands_.push(VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline.made_.layout, vertex, 0);
    commands_.push(VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline.made_.layout, fragment, shader::kMaxResources);
    for (uint binding = 0; const BufferRange& stream : draw.streams)
        vkCmdBindVertexBuffers(handle, binding++, 1, &stream.buffer, &stream.offset);
    if (draw.indices.buffer == VK_NULL_HANDLE) return vkCmdDraw(handle, draw.count, draw.instances, 0, 0);
    vkCmdBindIndexBuffer(handle, draw.indices.buffer, draw.indices.offset, VK_INDEX_TYPE_UINT32);
    vkCmdDrawIndexed(handle, draw.count, draw.instances, 0, 0, 0);
}

}  // namespace sprawl::gpu
