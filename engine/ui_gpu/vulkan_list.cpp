#include <sprawl/core/assert.h>
#include <sprawl/ui_gpu/detail/dispatch.h>
#include <sprawl/ui_gpu/vulkan_list.h>

namespace sprawl::ui {

VulkanList::VulkanList(GpuStore& store, const gpu::Pipelines& pipelines, const Target& target)
    : store_{store},
      pipeline_{pipelines.find(shader::program_of<detail::draw_tiles>())},
      target_{target},
      list_{store.device()},
      dispatches_{memory::pools::ui} {
    SPRAWL_CHECK(pipeline_.handle != VK_NULL_HANDLE, "the pipelines of ui::programs() have not been prepared");
}

VulkanList::~VulkanList() {
    if (!finished_.is_done()) store_.device().wait_until_idle();
}

Result<> VulkanList::begin() {
    if (!finished_.is_done()) return fail(ErrorCode::full, "the GPU is still drawing this list's last scene");
    dispatches_.clear();
    SPRAWL_TRY(list_.begin());
    if (!target_.clears) return {};
    list_.commands().discard(std::array{target_.image->handle()});
    constexpr VkClearColorValue kClear{};
    constexpr VkImageSubresourceRange kWhole{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
    vkCmdClearColorImage(command_buffer(), target_.image->handle(), VK_IMAGE_LAYOUT_GENERAL, &kClear, 1, &kWhole);
    return {};
}

Result<> VulkanList::draw(const Shared<const Batch>& batch) {
    const detail::Dispatch& dispatch = dispatches_.emplace_back(SPRAWL_TRY(store_.dispatch_for(batch)));
    const detail::TileArgs args =
        dispatch.args_for(target_.image->index(), target_.image->desc().size, target_.is_linear);
    list_.commands().barrier();
    list_.commands().dispatch(pipeline_, std::as_bytes(std::span{&args, 1}), {dispatch.groups(), 1u});
    return {};
}

Result<> VulkanList::submit() {
    finished_ = list_.submit();
    return {};
}

}  // namespace sprawl::ui
