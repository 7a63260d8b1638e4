#pragma once

#include <sprawl/memory/pool.h>

// Functions in the shapes that C libraries ask for. In each, `pool` is the library's user pointer: a `Pool*`.
//
//     ZSTD_customMem{hooks::allocate, hooks::free, &pool}
//     VkAllocationCallbacks{&pool, hooks::allocate_aligned, hooks::reallocate_aligned, hooks::free}

namespace sprawl::memory::hooks {

inline void* allocate(void* pool, std::size_t size) { return static_cast<Pool*>(pool)->allocate(size); }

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
