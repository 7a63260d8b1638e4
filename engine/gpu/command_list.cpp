#include <sprawl/core/assert.h>
#include <sprawl/gpu/bindings.h>
#include <sprawl/gpu/command_list.h>
#include <sprawl/gpu/detail/context.h>
#include <sprawl/gpu/detail/make_pipeline.h>
#include <sprawl/gpu/detail/structure_info.h>
#include <sprawl/memory/containers.h>
#include <sprawl/shader/texture.h>

#include <algorithm>

namespace sprawl::gpu {
namespace {

constexpr VkPipelineStageFlags2 kStages = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT |
                                          VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT | VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT;
constexpr VkAccessFlags2 kWrites = VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT | VK_ACCESS_2_TRANSFER_WRITE_BIT;
constexpr VkAccessFlags2 kAccesses = kWrites | VK_ACCESS_2_SHADER_STORAGE_READ_BIT |
                                     VK_ACCESS_2_SHADER_SAMPLED_READ_BIT | VK_ACCESS_2_INDIRECT_COMMAND_READ_BIT |
                                     VK_ACCESS_2_TRANSFER_READ_BIT;

VkImageMemoryBarrier2 first_use(VkImage image, VkPipelineStageFlags2 stages, VkAccessFlags2 before,
                                VkAccessFlags2 after) {
    return {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
            .srcStageMask = stages,
            .srcAccessMask = before,
            .dstStageMask = stages,
            .dstAccessMask = after,
            .oldLayout = VK_IMAGE_LAYOUT_UNDEFINED,
            .newLayout = VK_IMAGE_LAYOUT_GENERAL,
            .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
            .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
            .image = image,
            .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, VK_REMAINING_MIP_LEVELS, 0, VK_REMAINING_ARRAY_LAYERS}};
}

constexpr VkPipelineStageFlags2 kRayStages =
    VK_PIPELINE_STAGE_2_RAY_TRACING_SHADER_BIT_KHR | VK_PIPELINE_STAGE_2_ACCELERATION_STRUCTURE_BUILD_BIT_KHR;
/// Vulkan does not allow the flags for structures beside the compute stage, unless ray queries are on.
constexpr VkAccessFlags2 kRayWrites = VK_ACCESS_2_MEMORY_WRITE_BIT;
constexpr VkAccessFlags2 kRayAccesses = kRayWrites | VK_ACCESS_2_MEMORY_READ_BIT;

void record_barrier(VkCommandBuffer commands, const VkMemoryBarrier2& all,
                    std::span<const VkImageMemoryBarrier2> transitions) {
    const VkDependencyInfo dependency{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                      .memoryBarrierCount = 1,
                                      .pMemoryBarriers = &all,
                                      .imageMemoryBarrierCount = static_cast<std::uint32_t>(transitions.size()),
                                      .pImageMemoryBarriers = transitions.data()};
    vkCmdPipelineBarrier2(commands, &dependency);
}

/// For generation, a miss, a hit and callable shaders, of which there are none.
std::array<VkStridedDeviceAddressRegionKHR, 4> records_of(Pipeline pipeline, std::uint64_t stride) {
    return {{{pipeline.ray_table, stride, stride},
             {pipeline.ray_table + stride, stride, stride},
             {pipeline.ray_table + 2 * stride, stride, stride},
             {}}};
}

}  // namespace

CommandList::CommandList(VkCommandBuffer commands, const detail::Context& context)
    : commands_{commands},
      layout_{context.bindless->pipeline_layout()},
      context_{&context},
      rays_{context.rays ? &*context.rays : nullptr} {}

void CommandList::push(VkPipelineBindPoint point, VkPipelineLayout layout, const Bindings& bindings, uint first) {
    if (!bindings.args.empty())
        vkCmdPushConstants(commands_, layout_, VK_SHADER_STAGE_ALL, 0, uint(bindings.args.size()),
                           bindings.args.data());
    if (bindings.descriptors.empty()) return;
    StaticVector<VkDescriptorImageInfo, shader::kMaxResources> images;
    StaticVector<VkWriteDescriptorSet, shader::kMaxResources> writes;
    for (const Bindings::Descriptor& descriptor : bindings.descriptors) {
        SPRAWL_CHECK(descriptor.sampler < kSamplerCount, "a bound sampler does not exist");
        images.push_back({context_->bindless->sampler(descriptor.sampler), descriptor.image, VK_IMAGE_LAYOUT_GENERAL});
        writes.push_back({.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                          .dstBinding = first++,
                          .descriptorCount = 1,
                          .descriptorType = detail::descriptor_type(descriptor.kind),
                          .pImageInfo = &images.back(),
                          .pBufferInfo = &descriptor.buffer});
    }
    context_->push_descriptors(commands_, point, layout, 1, uint(writes.size()), writes.data());
}

void CommandList::dispatch(Pipeline pipeline, const Bindings& bindings, uint3 groups) {
    SPRAWL_CHECK(std::max({groups.x, groups.y, groups.z}) <= kMaxGroups, "too many groups in one dispatch");
    vkCmdBindPipeline(commands_, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.handle);
    push(VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.layout, bindings, 0);
    vkCmdDispatch(commands_, groups.x, groups.y, groups.z);
}

void CommandList::bind(Pipeline pipeline, std::span<const std::byte> arguments) {
    SPRAWL_CHECK(pipeline.layout == VK_NULL_HANDLE, "a shader that takes resources needs gpu::bind()");
    vkCmdBindPipeline(commands_,
                      pipeline.ray_table != 0 ? VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR : VK_PIPELINE_BIND_POINT_COMPUTE,
                      pipeline.handle);
    vkCmdPushConstants(commands_, layout_, VK_SHADER_STAGE_ALL, 0, static_cast<std::uint32_t>(arguments.size()),
                       arguments.data());
}

void CommandList::dispatch(Pipeline pipeline, std::span<const std::byte> arguments, uint3 groups) {
    bind(pipeline, arguments);
    if (pipeline.ray_table != 0) {
        const auto [generation, miss, hit, callable] = records_of(pipeline, rays_->record_stride);
        return rays_->trace(commands_, &generation, &miss, &hit, &callable, groups.x, groups.y, groups.z);
    }
    SPRAWL_CHECK(std::max({groups.x, groups.y, groups.z}) <= kMaxGroups, "too many groups in one dispatch");
    vkCmdDispatch(commands_, groups.x, groups.y, groups.z);
}

void CommandList::dispatch_indirect(Pipeline pipeline, std::span<const std::byte> arguments,
                                    const BufferRange& groups) {
    bind(pipeline, arguments);
    if (pipeline.ray_table == 0) return vkCmdDispatchIndirect(commands_, groups.buffer, groups.offset);
    const auto [generation, miss, hit, callable] = records_of(pipeline, rays_->record_stride);
    rays_->trace_indirect(commands_, &generation, &miss, &hit, &callable, groups.address);
}

void CommandList::build(std::span<const StructureBuild> builds) {
    // A driver runs the builds of one call side by side.
    constexpr std::size_t kBuildsACall = 256;
    while (!builds.empty()) {
        if (builds.front().reuses_scratch) barrier();
        StaticVector<detail::StructureInfo, kBuildsACall> infos;
        StaticVector<VkAccelerationStructureBuildGeometryInfoKHR, kBuildsACall> wholes;
        StaticVector<const VkAccelerationStructureBuildRangeInfoKHR*, kBuildsACall> ranges;
        for (const StructureBuild& build : builds) {
            if (infos.size() == kBuildsACall || (build.reuses_scratch && !infos.empty())) break;
            ranges.push_back(infos.emplace_back(build.source).ranges.data());
            wholes.push_back(infos.back().whole());
            wholes.back().dstAccelerationStructure = build.target;
            wholes.back().scratchData.deviceAddress = build.scratch;
        }
        rays_->build(commands_, static_cast<std::uint32_t>(wholes.size()), wholes.data(), ranges.data());
        builds = builds.subspan(wholes.size());
    }
}

void CommandList::fill(const BufferRange& buffer, std::uint32_t word) {
    vkCmdFillBuffer(commands_, buffer.buffer, buffer.offset, buffer.bytes, word);
}

void CommandList::update(const BufferRange& buffer, std::span<const std::byte> bytes) {
    vkCmdUpdateBuffer(commands_, buffer.buffer, buffer.offset, bytes.size(), bytes.data());
}

void CommandList::copy(const BufferRange& from, const BufferRange& to) {
    const VkBufferCopy region{from.offset, to.offset, from.bytes};
    vkCmdCopyBuffer(commands_, from.buffer, to.buffer, 1, &region);
}

void CommandList::copy(const BufferRange& from, const Image& to, std::uint32_t mip) {
    const VkBufferImageCopy region = to.region(mip, from.offset);
    vkCmdCopyBufferToImage(commands_, from.buffer, to.handle(), VK_IMAGE_LAYOUT_GENERAL, 1, &region);
}

void CommandList::copy(const Image& from, const BufferRange& to, std::uint32_t mip) {
    const VkBufferImageCopy region = from.region(mip, to.offset);
    vkCmdCopyImageToBuffer(commands_, from.handle(), VK_IMAGE_LAYOUT_GENERAL, to.buffer, 1, &region);
}

void CommandList::prepare_for_copies(const Image& image) {
    // The memory's last user is ordered before this by a semaphore, whose wait covers the copy stage.
    const VkImageMemoryBarrier2 transition = first_use(image.handle(), VK_PIPELINE_STAGE_2_COPY_BIT,
                                                       VK_ACCESS_2_TRANSFER_WRITE_BIT, VK_ACCESS_2_TRANSFER_WRITE_BIT);
    const VkDependencyInfo dependency{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .imageMemoryBarrierCount = 1, .pImageMemoryBarriers = &transition};
    vkCmdPipelineBarrier2(commands_, &dependency);
}

void CommandList::full_barrier(std::span<const VkImageMemoryBarrier2> transitions) {
    const VkMemoryBarrier2 all{
        VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,   nullptr,
        VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, VK_ACCESS_2_MEMORY_WRITE_BIT,
        VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT};
    record_barrier(commands_, all, transitions);
}

void CommandList::barrier() { discard({}); }

void CommandList::discard(std::span<const VkImage> images) {
    StaticVector<VkImageMemoryBarrier2, 64> transitions;
    for (; images.size() > transitions.capacity(); images = images.subspan(transitions.capacity())) {
        discard(images.first(transitions.capacity()));
    }
    const VkPipelineStageFlags2 stages = kStages | (rays_ != nullptr ? kRayStages : 0);
    const VkAccessFlags2 writes = kWrites | (rays_ != nullptr ? kRayWrites : 0);
    const VkAccessFlags2 accesses = kAccesses | (rays_ != nullptr ? kRayAccesses : 0);
    for (VkImage image : images) transitions.push_back(first_use(image, stages, writes, accesses));
    const VkMemoryBarrier2 all{VK_STRUCTURE_TYPE_MEMORY_BARRIER_2, nullptr, stages, writes, stages, accesses};
    record_barrier(commands_, all, transitions);
}

}  // namespace sprawl::gpu
