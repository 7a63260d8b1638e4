#include <sprawl/gpu/detail/adapter.h>
#include <sprawl/gpu/detail/vulkan_result.h>
#include <sprawl/memory/containers.h>
#include <sprawl/memory/pools.h>

#include <array>
#include <optional>
#include <span>
#include <string_view>

namespace sprawl::gpu::detail {
namespace {

constexpr const char* kSwapchainExtension = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
constexpr std::array kRayExtensions{VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME,
                                    VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME,
                                    VK_KHR_DEFERRED_HOST_OPERATIONS_EXTENSION_NAME};

struct RayFeatures {
    RayFeatures() = default;
    RayFeatures(const RayFeatures&) = delete;

    std::array<VkBool32*, 3> needed() {
        return {&structures.accelerationStructure, &pipelines.rayTracingPipeline,
                &pipelines.rayTracingPipelineTraceRaysIndirect};
    }

    VkPhysicalDeviceAccelerationStructureFeaturesKHR structures{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR};
    VkPhysicalDeviceRayTracingPipelineFeaturesKHR pipelines{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_FEATURES_KHR, .pNext = &structures};
};

struct Features {
    Features() = default;
    Features(const Features&) = delete;

    /// Calls `visit(name, flag)` for each feature that the engine needs.
    void for_each_needed(auto visit) {
#define SPRAWL_NEED(group, feature) visit(#feature, (group).feature)
        SPRAWL_NEED(all.features, shaderInt64);
        SPRAWL_NEED(all.features, samplerAnisotropy);
        SPRAWL_NEED(all.features, textureCompressionBC);
        SPRAWL_NEED(all.features, shaderStorageImageExtendedFormats);
        SPRAWL_NEED(all.features, shaderStorageImageReadWithoutFormat);
        SPRAWL_NEED(all.features, shaderStorageImageWriteWithoutFormat);
        SPRAWL_NEED(all.features, shaderSampledImageArrayDynamicIndexing);
        SPRAWL_NEED(all.features, shaderStorageImageArrayDynamicIndexing);
        SPRAWL_NEED(v12, bufferDeviceAddress);
        SPRAWL_NEED(v12, scalarBlockLayout);
        SPRAWL_NEED(v12, shaderBufferInt64Atomics);
        SPRAWL_NEED(v12, shaderSubgroupExtendedTypes);
        SPRAWL_NEED(v12, timelineSemaphore);
        SPRAWL_NEED(v12, runtimeDescriptorArray);
        SPRAWL_NEED(v12, descriptorBindingPartiallyBound);
        SPRAWL_NEED(v12, descriptorBindingUpdateUnusedWhilePending);
        SPRAWL_NEED(v12, descriptorBindingSampledImageUpdateAfterBind);
        SPRAWL_NEED(v12, descriptorBindingStorageImageUpdateAfterBind);
        SPRAWL_NEED(v12, shaderSampledImageArrayNonUniformIndexing);
        SPRAWL_NEED(v12, shaderStorageImageArrayNonUniformIndexing);
        SPRAWL_NEED(v13, synchronization2);
        SPRAWL_NEED(v13, maintenance4);
#undef SPRAWL_NEED
    }

    /// The shader language allows these, though the engine's own shaders do without.
    auto optional() {
        return std::array{&all.features.fragmentStoresAndAtomics,
                          &all.features.vertexPipelineStoresAndAtomics,
                          &all.features.shaderStorageImageMultisample,
                          &v11.storageBuffer16BitAccess,
                          &v11.uniformAndStorageBuffer16BitAccess,
                          &v11.storagePushConstant16,
                          &v12.shaderFloat16,
                          &v12.shaderSharedInt64Atomics,
                          &v12.uniformBufferStandardLayout,
                          &v13.dynamicRendering,
                          &v13.shaderDemoteToHelperInvocation};
    }

    VkPhysicalDeviceVulkan13Features v13{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
    VkPhysicalDeviceVulkan12Features v12{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .pNext = &v13};
    VkPhysicalDeviceVulkan11Features v11{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, .pNext = &v12};
    VkPhysicalDeviceFeatures2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &v11};
};

bool suits(const VkQueueFamilyProperties& family, QueueRole role) {
    constexpr VkQueueFlags kMain = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    if (role == QueueRole::main) return (family.queueFlags & kMain) == kMain && family.timestampValidBits > 0;
    if (role == QueueRole::compute)
        return (family.queueFlags & kMain) == VK_QUEUE_COMPUTE_BIT && family.timestampValidBits > 0;
    // A family that can do nothing else is the copy engine. Video families offer transfers too.
    return (family.queueFlags & ~(VK_QUEUE_SPARSE_BINDING_BIT | VK_QUEUE_PROTECTED_BIT)) == VK_QUEUE_TRANSFER_BIT;
}

std::optional<std::uint32_t> find_queue_family(VkPhysicalDevice device, QueueRole role) {
    std::array<VkQueueFamilyProperties, 16> families{};
    auto count = static_cast<std::uint32_t>(families.size());
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, families.data());
    for (std::uint32_t index = 0; index < count; ++index) {
        if (suits(families[index], role)) return index;
    }
    return std::nullopt;
}

void choose_queue_families(Adapter& adapter) {
    for (std::size_t role = 0; role < kQueueRoles; ++role) {
        const std::optional<std::uint32_t> own = find_queue_family(adapter.handle, QueueRole(role));
        adapter.family_by_role[role] = own.value_or(adapter.family_of(QueueRole::main));
        if (own) adapter.families.push_back(*own);
    }
}

bool has_extension(VkPhysicalDevice device, std::string_view name) {
    std::uint32_t count = 0;
    vkEnumerateDeviceExtensionProperties(device, nullptr, &count, nullptr);
    Vector<VkExtensionProperties> extensions{memory::pools::rendering};
    extensions.resize(count);
    vkEnumerateDeviceExtensionProperties(device, nullptr, &count, extensions.data());
    return std::ranges::any_of(extensions,
                               [&](const VkExtensionProperties& extension) { return extension.extensionName == name; });
}

/// The first thing that the device lacks; empty if it will do.
std::string_view first_lack(const Adapter& adapter, bool must_present) {
    if (adapter.properties.apiVersion < VK_API_VERSION_1_3) return "Vulkan 1.3";
    if (!find_queue_family(adapter.handle, QueueRole::main)) return "a graphics and compute queue with timestamps";
    if (must_present && !has_extension(adapter.handle, kSwapchainExtension)) return kSwapchainExtension;
    Features features;
    vkGetPhysicalDeviceFeatures2(adapter.handle, &features.all);
    std::string_view lack;
    features.for_each_needed([&](std::string_view name, VkBool32 is_present) {
        if (is_present == VK_FALSE && lack.empty()) lack = name;
    });
    return lack;
}

int preference(const Adapter& adapter) {
    switch (adapter.properties.deviceType) {
        case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
            return 2;
        case VK_PHYSICAL_DEVICE_TYPE_CPU:
            return 0;
        default:
            return 1;
    }
}

}  // namespace

Result<Adapter> choose_adapter(VkInstance instance, bool must_present) {
    std::array<VkPhysicalDevice, 32> devices{};
    auto count = static_cast<std::uint32_t>(devices.size());
    if (vkEnumeratePhysicalDevices(instance, &count, devices.data()) < VK_SUCCESS || count == 0) {
        return fail(ErrorCode::unsupported, "no usable Vulkan device: the installed drivers found none");
    }
    std::optional<Adapter> best;
    Text<400> refusals;
    for (VkPhysicalDevice device : std::span{devices}.first(count)) {
        Adapter adapter{.handle = device};
        vkGetPhysicalDeviceProperties(device, &adapter.properties);
        if (const std::string_view lack = first_lack(adapter, must_present); !lack.empty()) {
            refusals.append(
                Text<400>{refusals.view().empty() ? "" : "; ", adapter.properties.deviceName, " lacks ", lack});
        } else if (!best || preference(adapter) > preference(*best)) {
            choose_queue_families(adapter);
            best = adapter;
        }
    }
    if (!best) return fail(ErrorCode::unsupported, "no usable Vulkan device: ", refusals);
    return *best;
}

bool has_ray_tracing(const Adapter& adapter) {
    if (!std::ranges::all_of(kRayExtensions, [&](const char* name) { return has_extension(adapter.handle, name); }))
        return false;
    RayFeatures offered;
    VkPhysicalDeviceFeatures2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &offered.pipelines};
    vkGetPhysicalDeviceFeatures2(adapter.handle, &all);
    return std::ranges::all_of(offered.needed(), [](const VkBool32* is_present) { return *is_present == VK_TRUE; });
}

Result<VkDevice> open_adapter(const Adapter& adapter, bool must_present, bool traces_rays) {
    Features offered;
    vkGetPhysicalDeviceFeatures2(adapter.handle, &offered.all);
    Features features;
    features.for_each_needed([](std::string_view, VkBool32& is_enabled) { is_enabled = VK_TRUE; });
    for (std::size_t index = 0; VkBool32* is_enabled : features.optional()) *is_enabled = *offered.optional()[index++];

    StaticVector<const char*, kRayExtensions.size() + 2> extensions;
    if (must_present) extensions.push_back(kSwapchainExtension);
    if (has_extension(adapter.handle, VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME))
        extensions.push_back(VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME);
    RayFeatures rays;
    if (traces_rays) {
        extensions.insert(extensions.end(), kRayExtensions.begin(), kRayExtensions.end());
        for (VkBool32* is_enabled : rays.needed()) *is_enabled = VK_TRUE;
        features.v13.pNext = &rays.pipelines;
    }

    const float priority = 1;
    StaticVector<VkDeviceQueueCreateInfo, kQueueRoles> queues;
    for (const std::uint32_t family : adapter.families) {
        queues.push_back({.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                          .queueFamilyIndex = family,
                          .queueCount = 1,
                          .pQueuePriorities = &priority});
    }
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &features.all,
                                  .queueCreateInfoCount = static_cast<std::uint32_t>(queues.size()),
                                  .pQueueCreateInfos = queues.data(),
                                  .enabledExtensionCount = static_cast<std::uint32_t>(extensions.size()),
                                  .ppEnabledExtensionNames = extensions.data()};
    VkDevice device = VK_NULL_HANDLE;
    SPRAWL_TRY(checked(vkCreateDevice(adapter.handle, &info, nullptr, &device), "open the device"));
    return device;
}

}  // namespace sprawl::gpu::detail
