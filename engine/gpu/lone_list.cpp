#include <sprawl/gpu/detail/context.h>
#include <sprawl/gpu/lone_list.h>

namespace sprawl::gpu {

void LoneList::wait_for_all(VkPipelineStageFlags2 stages) {
    const VkMemoryBarrier2 all{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                               .srcStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                               .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
                               .dstStageMask = stages,
                               .dstAccessMask = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT};
    const VkDependencyInfo dependency{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .memoryBarrierCount = 1, .pMemoryBarriers = &all};
    vkCmdPipelineBarrier2(commands().handle(), &dependency);
}

Result<> LoneList::begin() {
    SPRAWL_TRY(device_.status());
    SPRAWL_TRY(list_.begin(device_.context(), QueueRole::main));
    wait_for_all(VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT);
    return {};
}

Result<> LoneList::end() {
    wait_for_all(VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_2_HOST_BIT);
    return list_.end();
}

jobs::Counter LoneList::submit() { return device_.context().queue->submit({.lists = {commands().handle()}}).finished; }

NativeHandles native_handles(const Device& device) {
    const detail::Context& context = device.context();
    NativeHandles handles{context.adapter.handle, context.device, nullptr, context.adapter.family_of(QueueRole::main)};
    vkGetDeviceQueue(context.device, handles.main_family, 0, &handles.main_queue);
    return handles;
}

}  // namespace sprawl::gpu
