#include <sprawl/gpu/detail/context.h>
#include <sprawl/gpu/device.h>
#include <sprawl/memory/pools.h>

#include <utility>

namespace sprawl::gpu {

Result<Unique<Device>> Device::create(const DeviceOptions& options) {
    Unique<detail::Context> context = make_unique_in<detail::Context>(memory::pools::rendering);
    SPRAWL_TRY(context->open(options));
    return make_unique_in<Device>(memory::pools::rendering, std::move(context));
}

Device::Device(Unique<detail::Context> context) : context_{std::move(context)} {}
Device::~Device() = default;

std::string_view Device::name() const { return context_->adapter.properties.deviceName; }
bool Device::is_software() const { return context_->adapter.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU; }
bool Device::can_trace_rays() const { return context_->rays.has_value(); }
std::uint64_t Device::slow_allocations() const { return context_->allocations_waited_for; }
VkInstance Device::instance() const { return context_->instance.handle(); }

jobs::Counter Device::idle() { return context_->queue->last_submitted(); }
void Device::wait_until_idle() { context_->queue->wait_until_idle(); }
Result<> Device::status() const { return context_->queue->status(); }

}  // namespace sprawl::gpu
