#include "benchmarks.h"

#include <sprawl/core/assert.h>
#include <sprawl/core/hash.h>
#include <sprawl/jobs/builder.h>
#include <sprawl/jobs/scheduler.h>

#include <mimalloc.h>

namespace sprawl::bench {
namespace {

constexpr std::size_t kLiveBlocks = 4096;
constexpr std::size_t kPairs = 1 << 20;
constexpr std::size_t kBlocksPerHandOver = 256;

struct Step {
    std::uint16_t slot;
    std::uint16_t size;
};

/// Drawn beforehand, so that only the allocators are timed.
std::vector<Step> random_steps() {
    constexpr std::size_t kSmallest = 8;
    constexpr std::size_t kLargest = 512;
    std::vector<Step> steps(kPairs);
    for (std::size_t index = 0; index < kPairs; ++index) {
        const std::uint64_t bits = hash_mix(index);
        steps[index] = {static_cast<std::uint16_t>(bits % kLiveBlocks),
                        static_cast<std::uint16_t>(kSmallest + (bits >> 32) % (kLargest - kSmallest + 1))};
    }
    return steps;
}

struct Mimalloc {
    static void* allocate(std::size_t size) { return mi_malloc(size); }
    static void free(void* block) { mi_free(block); }
};

// Each block is written when it is allocated, and read before it is freed.

std::uint64_t* allocate_and_write(auto& heap, Step step) {
    return new (heap.allocate(step.size)) std::uint64_t{step.size};
}

std::uint64_t read_and_free(auto& heap, std::uint64_t* block) {
    const std::uint64_t value = *block;
    heap.free(block);
    return value;
}

std::uint64_t churn(auto& heap, const std::vector<Step>& steps) {
    std::array<std::uint64_t*, kLiveBlocks> live;
    std::uint64_t sum = 0;
    for (std::size_t slot = 0; slot < kLiveBlocks; ++slot) live[slot] = allocate_and_write(heap, steps[slot]);
    for (const Step step : steps) {
        sum += read_and_free(heap, live[step.slot]);
        live[step.slot] = allocate_and_write(heap, step);
    }
    for (std::uint64_t* block : live) sum += read_and_free(heap, block);
    return sum;
}

/// One worker fills a ring with new blocks while another frees them.
std::uint64_t hand_over(auto& heap, const std::vector<Step>& steps) {
    std::array<std::uint64_t*, kLiveBlocks> ring;
    alignas(64) std::atomic<std::size_t> made = 0;
    alignas(64) std::atomic<std::size_t> freed = 0;
    std::uint64_t sum = 0;
    jobs::Builder both;
    both.add_parallel("allocate", [&] {
        for (std::size_t index = 0; index < kPairs; made.store(index, std::memory_order_release)) {
            while (index - freed.load(std::memory_order_acquire) == kLiveBlocks) std::this_thread::yield();
            for (const std::size_t end = index + kBlocksPerHandOver; index < end; ++index) {
                ring[index % kLiveBlocks] = allocate_and_write(heap, steps[index]);
            }
        }
    });
    both.add_parallel("free", [&] {
        std::uint64_t own_sum = 0;
        for (std::size_t index = 0; index < kPairs; freed.store(index, std::memory_order_release)) {
            while (made.load(std::memory_order_acquire) == index) std::this_thread::yield();
            for (const std::size_t end = index + kBlocksPerHandOver; index < end; ++index) {
                own_sum += read_and_free(heap, ring[index % kLiveBlocks]);
            }
        }
        sum = own_sum;
    });
    jobs::Scheduler::current().run_until(both.finish());
    return sum;
}

}  // namespace

void compare_allocation(Comparisons& comparisons) {
    const jobs::Scheduler scheduler{2};
    const std::vector<Step> steps = random_steps();
    SPRAWL_CHECK(!mi_is_in_heap_region(steps.data()), "mimalloc has replaced the system's allocator");
    memory::Pool pool{"bench", memory::pools::gameplay, 100_MB};
    Mimalloc mimalloc;
    comparisons.compare("alloc_small", kPairs, [&] { return churn(pool, steps); },
                        {{"mimalloc", [&] { return churn(mimalloc, steps); }}});
    comparisons.compare("alloc_cross_thread", kPairs, [&] { return hand_over(pool, steps); },
                        {{"mimalloc", [&] { return hand_over(mimalloc, steps); }}});
}

}  // namespace sprawl::bench
