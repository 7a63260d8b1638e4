#include <sprawl/gpu/detail/vulkan_result.h>

namespace sprawl::gpu::detail {
namespace {

std::string_view cause_of(VkResult result) {
    switch (result) {
        case VK_ERROR_OUT_OF_HOST_MEMORY:
            return "the machine is out of memory";
        case VK_ERROR_OUT_OF_DEVICE_MEMORY:
            return "the GPU is out of memory";
        case VK_ERROR_DEVICE_LOST:
            return "the device was lost";
        case VK_ERROR_SURFACE_LOST_KHR:
            return "the window is gone";
        case VK_ERROR_EXTENSION_NOT_PRESENT:
            return "the driver lacks an extension";
        default:
            return "the driver refused";
    }
}

}  // namespace

Result<> checked(VkResult result, std::string_view action) {
    if (result >= VK_SUCCESS) return {};
    return fail(ErrorCode::device, "Vulkan could not ", action, ": ", cause_of(result), " (VkResult ",
                static_cast<int>(result), ")");
}

}  // namespace sprawl::gpu::detail
