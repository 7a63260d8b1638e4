// The Vulkan Memory Allocator's own code.
#define VMA_IMPLEMENTATION
#define VMA_STATS_STRING_ENABLED 0
#include <vma/vk_mem_alloc.h>
