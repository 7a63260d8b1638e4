// An allocator written outside the library. Under a pool it gains a budget, containers, tracking and reports.

#include <sprawl/memory/pools.h>
#include <sprawl/memory/tracking.h>

#include <bitset>
#include <print>

using namespace sprawl;

/// Sixteen slots of 1 KiB, such as a sound device might offer.
class SlotAllocator {
public:
    void* allocate(std::size_t size, std::size_t alignment) {
        if (!fits(size, alignment) || taken_.all()) return nullptr;
        const int slot = std::countr_one(taken_.to_ulong());
        taken_.set(slot);
        return &slots_[slot];
    }
    void* reallocate(void* block, std::size_t size, std::size_t alignment) {
        return fits(size, alignment) ? block : nullptr;
    }
    void free(void* block) { taken_.reset(static_cast<Slot*>(block) - slots_.data()); }
    std::size_t block_size(void*) const { return sizeof(Slot); }
    memory::AllocatorMetrics metrics() const { return {sizeof(slots_), taken_.count() * sizeof(Slot), taken_.count()}; }

private:
    struct alignas(64) Slot {
        std::array<std::byte, 1_KiB> bytes;
    };
    static bool fits(std::size_t size, std::size_t alignment) {
        return size <= sizeof(Slot) && alignment <= alignof(Slot);
    }

    std::array<Slot, 16> slots_;
    std::bitset<16> taken_;
};
static_assert(memory::Allocator<SlotAllocator>);

int main() {
    memory::set_tracking(true);
    SlotAllocator slots;
    memory::Pool voices{"voices", memory::pools::audio, 3_KiB, slots};

    const Vector<float> horn(200, 0.0f, voices);
    const Vector<float> siren(100, 0.0f, voices);
    Vector<float> siren_echo = siren;
    siren_echo[0] = 0.5f;
    std::println("{}", voices.try_allocate(10).error().message.view());

    for (const memory::PoolReport& pool : memory::pool_reports()) {
        if (pool.name.view() != voices.name()) continue;
        std::println("{} under {}: {} bytes in {} blocks, from an allocator of {} bytes", pool.name.view(),
                     pool.parent.view(), pool.exclusive.bytes, pool.exclusive.blocks, pool.allocator.capacity);
    }
    for (const memory::SiteReport& site : memory::live_sites()) {
        std::println("{} bytes from a line in {}", site.live.bytes, site.site.function_name());
    }
}
