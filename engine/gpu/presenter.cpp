#include <sprawl/gpu/detail/swapchain.h>
#include <sprawl/gpu/presenter.h>
#include <sprawl/memory/pools.h>

#include <utility>

namespace sprawl::gpu {

Result<Unique<Presenter>> Presenter::create(Device& device, VkSurfaceKHR surface, uint2 window_size) {
    auto swapchain =
        make_unique_in<detail::Swapchain>(memory::pools::rendering, device.context(), surface, window_size);
    SPRAWL_TRY(swapchain->open());
    return make_unique_in<Presenter>(memory::pools::rendering, device, std::move(swapchain));
}

Presenter::Presenter(Device& device, Unique<detail::Swapchain> swapchain)
    : device_{device}, swapchain_{std::move(swapchain)} {}

Presenter::~Presenter() { device_.wait_until_idle(); }

void Presenter::resize(uint2 window_size) { swapchain_->resize(window_size); }

}  // namespace sprawl::gpu
