#include <sprawl/gpu/detail/instance.h>
#include <sprawl/gpu/detail/vulkan_result.h>
#include <sprawl/trace/log.h>

#include <atomic>

namespace sprawl::gpu {
namespace {

constexpr const char* kValidationLayer = "VK_LAYER_KHRONOS_validation";

std::atomic<std::uint32_t> validation_messages{0};

VKAPI_ATTR VkBool32 VKAPI_CALL log_message(VkDebugUtilsMessageSeverityFlagBitsEXT, VkDebugUtilsMessageTypeFlagsEXT,
                                           const VkDebugUtilsMessengerCallbackDataEXT* data, void*) {
    validation_messages.fetch_add(1, std::memory_order_relaxed);
    trace::error("Vulkan validation: ", data->pMessage);
    return VK_FALSE;
}

// General messages are left out: they are the loader's remarks on the machine's other drivers.
constexpr VkDebugUtilsMessengerCreateInfoEXT kMessenger{
    .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
    .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
    .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
    .pfnUserCallback = log_message};

template <class Function>
Function find_function(VkInstance instance, const char* name) {
    return reinterpret_cast<Function>(vkGetInstanceProcAddr(instance, name));
}

}  // namespace

std::uint32_t validation_message_count() { return validation_messages.load(std::memory_order_relaxed); }

Result<> detail::Instance::open(const DeviceOptions& options) {
    StaticVector<const char*, 16> extensions{options.window_extensions.begin(), options.window_extensions.end()};
    const VkApplicationInfo application{
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "Sprawl", .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};

    const VkBool32 on = VK_TRUE;
    const VkLayerSettingEXT check_synchronisation{kValidationLayer, "validate_sync", VK_LAYER_SETTING_TYPE_BOOL32_EXT,
                                                  1, &on};
    const VkLayerSettingsCreateInfoEXT settings{VK_STRUCTURE_TYPE_LAYER_SETTINGS_CREATE_INFO_EXT, &kMessenger, 1,
                                                &check_synchronisation};
    if (options.validate) {
        extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
        extensions.push_back(VK_EXT_LAYER_SETTINGS_EXTENSION_NAME);
        info.pNext = &settings;
        info.enabledLayerCount = 1;
        info.ppEnabledLayerNames = &kValidationLayer;
    }
    info.enabledExtensionCount = static_cast<std::uint32_t>(extensions.size());
    info.ppEnabledExtensionNames = extensions.data();

    const VkResult result = vkCreateInstance(&info, nullptr, &instance_);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER) {
        return fail(ErrorCode::unsupported, "no usable Vulkan device: no Vulkan driver is installed");
    }
    if (result == VK_ERROR_LAYER_NOT_PRESENT) {
        return fail(ErrorCode::unsupported, "cannot validate: the layer ", kValidationLayer, " is not installed");
    }
    SPRAWL_TRY(checked(result, "start"));
    if (!options.validate) return {};
    const auto listen = find_function<PFN_vkCreateDebugUtilsMessengerEXT>(instance_, "vkCreateDebugUtilsMessengerEXT");
    return checked(listen(instance_, &kMessenger, nullptr, &messenger_), "listen to the validation layer");
}

detail::Instance::~Instance() {
    if (messenger_ != VK_NULL_HANDLE) {
        find_function<PFN_vkDestroyDebugUtilsMessengerEXT>(instance_, "vkDestroyDebugUtilsMessengerEXT")(
            instance_, messenger_, nullptr);
    }
    vkDestroyInstance(instance_, nullptr);
}

}  // namespace sprawl::gpu
