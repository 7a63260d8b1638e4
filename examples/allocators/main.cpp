// What each allocator makes of one buffer: how many blocks of 100 bytes fit, and whether freeing the first makes room.

#include <sprawl/core/units.h>
#include <sprawl/memory/allocators/buddy.h>
#include <sprawl/memory/allocators/fixed.h>
#include <sprawl/memory/allocators/linear.h>
#include <sprawl/memory/allocators/slab.h>
#include <sprawl/memory/allocators/stack.h>
#include <sprawl/memory/allocators/tlsf.h>

#include <print>

using namespace sprawl;

template <memory::Allocator Allocator>
void fill(const char* name, auto... options) {
    alignas(16_KiB) static std::array<std::byte, 256_KiB> buffer;
    Allocator allocator{buffer, options...};
    void* const first = allocator.allocate(100, 8);
    while (allocator.allocate(100, 8) != nullptr) continue;
    const std::size_t blocks = allocator.metrics().blocks;
    allocator.free(first);
    std::println("{:6} {} blocks, then {}", name, blocks, allocator.allocate(100, 8) != nullptr ? "room" : "no room");
}

int main() {
    fill<memory::FixedAllocator>("fixed", 100uz, 8uz);
    fill<memory::SlabAllocator>("slab");
    fill<memory::LinearAllocator>("linear");
    fill<memory::StackAllocator>("stack");
    fill<memory::TlsfAllocator>("tlsf");
    fill<memory::BuddyAllocator>("buddy");
}
