#include <sprawl/core/assert.h>
#include <sprawl/memory/detail/default_allocator.h>
#include <sprawl/memory/detail/thread_state.h>
#include <sprawl/memory/detail/tracker.h>
#include <sprawl/memory/pool.h>

namespace sprawl::memory {

using namespace detail;
using std::to_underlying;

namespace {

constexpr auto kRelaxed = std::memory_order_relaxed;

PoolSlot open_account(Pool& pool, std::string_view name, std::uint32_t parent, std::size_t budget,
                      AllocatorRef allocator) {
    const std::scoped_lock lock{registry_mutex};
    const auto account = std::ranges::find(accounts, nullptr, &Account::pool);
    SPRAWL_CHECK(account != accounts.end(), "too many memory pools exist at once");
    std::construct_at(&*account);
    account->pool = &pool;
    name.copy(account->name.data(), kLongestPoolName);
    account->parent = parent;
    account->allocator = allocator;
    account->budget = budget;
    const auto slot = static_cast<std::uint32_t>(account - accounts.begin());
    slots_touched = std::max(slots_touched, slot + 1);
    update_posting_limits();
    return PoolSlot{slot};
}

template <class Action>
auto with_allocator(std::uint32_t slot, Action action) {
    Account& account = accounts[slot];
    if (!account.allocator) return action(DefaultAllocator::get());
    const std::scoped_lock lock{account.allocator_mutex};
    return action(account.allocator);
}

/// Adds a block to one of this thread's tallies, and posts them once they are large. False if it cannot be held back.
bool tally(std::uint32_t slot, std::atomic<Tally> Unposted::* side, std::size_t size) {
    if (!this_thread || size > kLargestSlabBlock) return false;
    std::atomic<Tally>& sum = this_thread->unposted[slot].*side;
    const Tally raised = sum.load(kRelaxed) + tally_of_block(size);
    sum.store(raised, kRelaxed);
    if (raised >= posting_limits[slot].load(kRelaxed)) post(slot, take_unposted(*this_thread, slot));
    return true;
}

void count_allocated(std::uint32_t slot, std::size_t size) {
    if (tally(slot, &Unposted::allocated, size)) return;
    post(slot, {.allocated_bytes = static_cast<std::int64_t>(size), .allocated_blocks = 1});
}

void count_freed(std::uint32_t slot, std::size_t size) {
    if (tally(slot, &Unposted::freed, size)) return;
    post(slot, {.freed_bytes = static_cast<std::int64_t>(size), .freed_blocks = 1});
}

struct Taken {
    void* block;
    std::size_t size;
};

Taken take(std::uint32_t slot, void* old_block, std::size_t size, std::size_t alignment) {
    SPRAWL_ASSERT(std::has_single_bit(alignment), "an alignment must be a power of two");
    return with_allocator(slot, [&](auto& allocator) {
        void* block =
            old_block ? allocator.reallocate(old_block, size, alignment) : allocator.allocate(size, alignment);
        return Taken{block, block ? allocator.block_size(block) : 0};
    });
}

std::size_t give_back(std::uint32_t slot, void* block) {
    return with_allocator(slot, [&](auto& allocator) {
        const std::size_t size = allocator.block_size(block);
        allocator.free(block);
        return size;
    });
}

std::unexpected<Error> no_room(std::uint32_t slot, std::size_t size) {
    return fail(ErrorCode::full, "the allocator of memory pool '", accounts[slot].name.data(), "' has no room for ",
                size, " bytes");
}

[[noreturn, gnu::noinline]] void out_of_memory(std::uint32_t slot, std::size_t size, CallSite site) {
    panic(no_room(slot, size).error().message, site);
}

[[gnu::noinline]] void* allocate_slowly(std::uint32_t slot, std::size_t size, std::size_t alignment, CallSite site,
                                        void* old_block = nullptr) {
    const Taken taken = take(slot, old_block, size, alignment);
    if (!taken.block) out_of_memory(slot, size, site);
    count_allocated(slot, taken.size);
    if (is_tracking()) track(slot, taken.block, size, taken.size, site);
    return taken.block;
}

[[gnu::noinline]] void free_slowly(std::uint32_t slot, void* block) {
    if (!block) return;
    if (is_tracking()) untrack(slot, block);
    count_freed(slot, give_back(slot, block));
}

}  // namespace

Pool::Pool(std::string_view name, std::size_t budget) : slot_{open_account(*this, name, kNoParent, budget, {})} {}

Pool::Pool(std::string_view name, Pool& parent, std::size_t budget, AllocatorRef allocator)
    : slot_{open_account(*this, name, to_underlying(parent.slot_), budget, allocator)} {}

Pool::~Pool() {
    const std::uint32_t slot = to_underlying(slot_);
    report_leaks_of(slot);
    const std::scoped_lock lock{registry_mutex};
    for (const Account& other : accounts) {
        SPRAWL_CHECK(!other.pool || other.parent != slot, "a memory pool was destroyed before its child");
    }
    for (ThreadState* thread = first_thread; thread; thread = thread->next)
        post_quietly(slot, take_unposted(*thread, slot));
    post_quietly(slot, {.freed_bytes = exact_totals(slot).live_bytes()});
    accounts[slot].pool = nullptr;
}

void* Pool::allocate(std::size_t size, std::size_t alignment, CallSite site) {
    const std::uint32_t slot = to_underlying(slot_);
    const std::size_t size_class = size_class_for(size, alignment);
    ThreadState* thread = this_thread;
    if (thread && size_class < kSizeClasses) [[likely]] {
        const std::uint32_t count = thread->cache.counts[size_class];
        std::atomic<Tally>& allocated = thread->unposted[slot].allocated;
        const Tally raised = allocated.load(kRelaxed) + tally_of_block(size_of_class(size_class));
        if (count > 0 && raised < posting_limits[slot].load(kRelaxed)) [[likely]] {
            allocated.store(raised, kRelaxed);
            thread->cache.counts[size_class] = count - 1;
            return thread->slabs.data() + thread->cache.blocks[size_class][count - 1];
        }
    }
    return allocate_slowly(slot, size, alignment, site);
}

void Pool::free(void* block) {
    const std::uint32_t slot = to_underlying(slot_);
    ThreadState* thread = this_thread;
    if (!thread) [[unlikely]]
        return free_slowly(slot, block);
    const std::size_t offset =
        reinterpret_cast<std::uintptr_t>(block) - reinterpret_cast<std::uintptr_t>(thread->slabs.data());
    if (offset < thread->slabs.size()) [[likely]] {
        const std::size_t size_class = thread->size_classes[offset / kSlabBytes];
        const std::uint32_t count = thread->cache.counts[size_class];
        std::atomic<Tally>& freed = thread->unposted[slot].freed;
        const Tally raised = freed.load(kRelaxed) + tally_of_block(size_of_class(size_class));
        if (count < SlabCache::kCapacity && raised < posting_limits[slot].load(kRelaxed)) [[likely]] {
            freed.store(raised, kRelaxed);
            thread->cache.counts[size_class] = count + 1;
            thread->cache.blocks[size_class][count] = static_cast<std::uint32_t>(offset);
            return;
        }
    }
    free_slowly(slot, block);
}

Result<void*> Pool::try_allocate(std::size_t size, std::size_t alignment, CallSite site) {
    const std::uint32_t slot = to_underlying(slot_);
    // What a block takes up is known only once it exists. Until it is touched, even a huge one costs nothing.
    const Taken taken = take(slot, nullptr, size, alignment);
    if (!taken.block) return no_room(slot, size);
    if (Result<> posted = try_post(slot, taken.size); !posted) {
        give_back(slot, taken.block);
        return std::unexpected{posted.error()};
    }
    if (is_tracking()) track(slot, taken.block, size, taken.size, site);
    return taken.block;
}

void* Pool::reallocate(void* block, std::size_t size, std::size_t alignment, CallSite site) {
    const std::uint32_t slot = to_underlying(slot_);
    if (size == 0) {
        free(block);
        return nullptr;
    }
    if (block) {
        if (is_tracking()) untrack(slot, block);
        count_freed(slot, block_size(block));
    }
    return allocate_slowly(slot, size, alignment, site, block);
}

std::size_t Pool::block_size(void* block) const {
    return with_allocator(to_underlying(slot_), [&](auto& allocator) { return allocator.block_size(block); });
}

void Pool::charge(std::size_t size) {
    post(to_underlying(slot_), {.allocated_bytes = static_cast<std::int64_t>(size), .allocated_blocks = 1});
}

Result<> Pool::try_charge(std::size_t size) { return try_post(to_underlying(slot_), size); }

void Pool::release(std::size_t size) {
    post(to_underlying(slot_), {.freed_bytes = static_cast<std::int64_t>(size), .freed_blocks = 1});
}

std::string_view Pool::name() const { return accounts[to_underlying(slot_)].name.data(); }

Pool* Pool::parent() const {
    const std::uint32_t parent = accounts[to_underlying(slot_)].parent;
    return parent == kNoParent ? nullptr : accounts[parent].pool;
}

std::size_t Pool::budget() const { return accounts[to_underlying(slot_)].budget.load(kRelaxed); }

void Pool::set_budget(std::size_t budget) {
    const std::scoped_lock lock{registry_mutex};
    accounts[to_underlying(slot_)].budget.store(budget, kRelaxed);
    update_posting_limits();
}

std::size_t Pool::used() const {
    const std::scoped_lock lock{registry_mutex};
    return static_cast<std::size_t>(exact_inclusive_bytes(to_underlying(slot_)));
}

std::size_t Pool::peak() const {
    return std::max(used(), static_cast<std::size_t>(accounts[to_underlying(slot_)].peak.load(kRelaxed)));
}

}  // namespace sprawl::memory
