// Stands between a program and Vulkan, and loses the device after LOSE_DEVICE_AFTER submissions.
#include <dlfcn.h>

#include <atomic>
#include <cstdint>
#include <cstdlib>

extern "C" int vkQueueSubmit2(void* queue, std::uint32_t count, const void* submissions, void* fence) {
    constexpr int kDeviceLost = -4;
    static std::atomic<int> left = std::atoi(std::getenv("LOSE_DEVICE_AFTER"));
    if (--left < 0) return kDeviceLost;
    return reinterpret_cast<decltype(&vkQueueSubmit2)>(dlsym(RTLD_NEXT, "vkQueueSubmit2"))(queue, count, submissions,
                                                                                           fence);
}
