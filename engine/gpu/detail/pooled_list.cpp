#include <sprawl/gpu/detail/context.h>
#include <sprawl/gpu/detail/pooled_list.h>
#include <sprawl/gpu/detail/vulkan_result.h>

namespace sprawl::gpu::detail {

Result<> PooledList::create(const Context& context) {
    device_ = context.device;
    const VkCommandPoolCreateInfo info{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr,
                                       VK_COMMAND_POOL_CREATE_TRANSIENT_BIT, context.adapter.family_of(role_)};
    SPRAWL_TRY(checked(vkCreateCommandPool(device_, &info, nullptr, &pool_), "make a command pool"));
    const VkCommandBufferAllocateInfo list{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, pool_,
                                           VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    VkCommandBuffer commands = VK_NULL_HANDLE;
    SPRAWL_TRY(checked(vkAllocateCommandBuffers(device_, &list, &commands), "make a command list"));
    commands_ = {commands, context};
    return {};
}

void PooledList::destroy() {
    if (pool_ != VK_NULL_HANDLE) vkDestroyCommandPool(device_, std::exchange(pool_, VK_NULL_HANDLE), nullptr);
    commands_ = {};
}

Result<> PooledList::begin(const Context& context, QueueRole role) {
    if (std::exchange(role_, role) != role || commands_.handle() == VK_NULL_HANDLE) {
        destroy();
        SPRAWL_TRY(create(context));
    }
    SPRAWL_TRY(checked(vkResetCommandPool(device_, pool_, 0), "reset a command list"));
    const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    SPRAWL_TRY(checked(vkBeginCommandBuffer(commands_.handle(), &info), "begin a command list"));
    if (role == QueueRole::transfer) return {};
    VkDescriptorSet set = context.bindless->set();
    const auto bind = [&](VkPipelineBindPoint point) {
        vkCmdBindDescriptorSets(commands_.handle(), point, context.bindless->pipeline_layout(), 0, 1, &set, 0, nullptr);
    };
    bind(VK_PIPELINE_BIND_POINT_COMPUTE);
    if (context.rays) bind(VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR);
    return {};
}

Result<> PooledList::end() { return checked(vkEndCommandBuffer(commands_.handle()), "end a command list"); }

}  // namespace sprawl::gpu::detail
