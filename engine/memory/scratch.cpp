#include <sprawl/core/assert.h>
#include <sprawl/memory/detail/os_pages.h>
#include <sprawl/memory/detail/overflow.h>
#include <sprawl/memory/pools.h>
#include <sprawl/memory/scratch.h>

namespace sprawl::memory {

using namespace detail;

namespace {

constexpr std::size_t kStackBytes = 8_MiB;
constexpr std::size_t kChargeStep = 64_KiB;

/// Pages cost nothing until they are touched, so the pool is charged as the stack first grows into them.
struct ThreadStack {
    std::byte* bytes = reserve_pages(kStackBytes);
    std::size_t top = 0;
    std::size_t charged = 0;
    Scratch* innermost = nullptr;

    void grow_to(std::size_t end) {
        for (; charged < end; charged += kChargeStep) {
            pools::scratch.charge(kChargeStep);
            poison(bytes + charged, kChargeStep);
        }
        top = end;
    }

    ~ThreadStack() {
        unpoison(bytes, charged);
        unmap_pages(bytes, kStackBytes);
        for (; charged > 0; charged -= kChargeStep) pools::scratch.release(kChargeStep);
    }
};

thread_local ThreadStack stack;

}  // namespace

Scratch::Scratch() : outer_{std::exchange(stack.innermost, this)}, start_{stack.top} {}

Scratch::~Scratch() {
    SPRAWL_CHECK(stack.innermost == this, "a Scratch must end on its own thread, after those made later");
    poison(stack.bytes + start_, stack.top - start_);
    stack.top = start_;
    stack.innermost = outer_;
    Overflow::free_all(overflow_, pools::scratch);
}

void* Scratch::allocate(std::size_t size, std::size_t alignment, CallSite site) {
    std::byte* block = align_up(stack.bytes + stack.top, std::max(alignment, kPoisonGranule));
    const std::size_t end = static_cast<std::size_t>(block - stack.bytes) + std::min(size, kImpossibleSize) + kRedZone;
    if (stack.innermost != this || end > kStackBytes) {
        return Overflow::allocate(overflow_, pools::scratch, size, alignment, site);
    }
    stack.grow_to(end);
    return unpoison(block, size);
}

}  // namespace sprawl::memory
