#pragma once

#include <sprawl/memory/pool.h>

// Functions in the shapes that Vulkan and VMA ask for. In each, `pool` is their user pointer: a `Pool*`.
//
//     VkAllocationCallbacks{&pool, hooks::allocate_aligned, hooks::reallocate_aligned, hooks::free}

namespace sprawl::memory::hooks {

inline void free(void* pool, void* block) { static_cast<Pool*>(pool)->free(block); }

template <class Scope>
void* allocate_aligned(void* pool, std::size_t size, std::size_t alignment, Scope) {
    return static_cast<Pool*>(pool)->allocate(size, alignment);
}

template <class Scope>
void* reallocate_aligned(void* pool, void* block, std::size_t size, std::size_t alignment, Scope) {
    return static_cast<Pool*>(pool)->reallocate(block, size, alignment);
}

}  // namespace sprawl::memory::hooks
