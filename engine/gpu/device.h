#pragma once

#include <sprawl/core/result.h>
#include <sprawl/gpu/queue_role.h>
#include <sprawl/jobs/counter.h>
#include <sprawl/memory/containers.h>

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <span>
#include <string_view>

namespace sprawl::gpu {

namespace detail {
struct Context;
}

struct DeviceOptions {
    bool validate = false;  ///< Runs under the validation layer, with its synchronisation checks.
    /// The instance extensions that a window needs. With none, the device cannot present.
    std::span<const char* const> window_extensions{};
    bool ray_tracing = false;  ///< Turns ray-tracing pipelines on, if the device has them.
};

/// The best Vulkan 1.3 device that has bindless textures, buffer addresses and 64-bit atomics: a real GPU if there is
/// one. Threads: any job. Ownership: it outlives everything made from it.
class Device {
public:
    /// Fails with `unsupported`, saying what each device lacks.
    [[nodiscard]] static Result<Unique<Device>> create(const DeviceOptions& options = {});
    explicit Device(Unique<detail::Context> context);
    ~Device();

    [[nodiscard]] std::string_view name() const;
    [[nodiscard]] bool is_software() const;
    /// Whether the options asked for it, and it can.
    [[nodiscard]] bool can_trace_rays() const;
    /// How often a caller has had to wait for the driver to allocate memory. It must not rise during a steady frame.
    [[nodiscard]] std::uint64_t slow_allocations() const;
    /// For making a window's surface.
    [[nodiscard]] VkInstance instance() const;

    /// Done once the GPU has finished all that was submitted before this call.
    [[nodiscard]] jobs::Counter idle();
    /// Blocks until then. For destructors, which cannot attach a continuation.
    void wait_until_idle();
    /// The first failure of submitted work, such as a lost device.
    [[nodiscard]] Result<> status() const;

    /// For the classes of this folder.
    [[nodiscard]] detail::Context& context() const { return *context_; }

private:
    Unique<detail::Context> context_;
};

/// Warnings and errors that the validation layer has logged in this process. Read it after the device is destroyed,
/// when the layer has reported leaks as well.
[[nodiscard]] std::uint32_t validation_message_count();

}  // namespace sprawl::gpu
