#include <sprawl/gpu/detail/context.h>
#include <sprawl/gpu/detail/page_supply.h>
#include <sprawl/gpu/detail/vulkan_result.h>
#include <sprawl/memory/pools.h>

#include <vma/vk_mem_alloc.h>

#include <algorithm>

namespace sprawl::gpu::detail {
namespace {

/// The reserve and the half-filled pages must fit in what the streamer leaves of a budget.
constexpr std::uint64_t kPagesInABudget = 20;

std::uint64_t page_bytes_for(const memory::Pool& pool) {
    std::uint64_t bytes = 32_MiB;
    for (const memory::Pool* level = &pool; level != nullptr; level = level->parent()) {
        if (level->budget() != memory::kNoBudget) bytes = std::min(bytes, level->budget() / kPagesInABudget);
    }
    return std::max<std::uint64_t>(bytes / 256_KiB, 1) * 256_KiB;
}

bool has_room(const memory::Pool& pool, std::uint64_t bytes) {
    const bool fits = pool.budget() == memory::kNoBudget || pool.used() + bytes <= pool.budget();
    return fits && (pool.parent() == nullptr || has_room(*pool.parent(), bytes));
}

/// VMA's lists grow with the number of ranges and never shrink, so growing them now spares the frames.
void grow_bookkeeping(VmaVirtualBlock block, std::uint64_t ranges) {
    const VmaVirtualAllocationCreateInfo request{.size = 16};
    VmaVirtualAllocation allocation = nullptr;
    for (std::uint64_t count = 0; count < ranges; ++count) vmaVirtualAllocate(block, &request, &allocation, nullptr);
    vmaClearVirtualBlock(block);
}

}  // namespace

Page::~Page() { vmaDestroyVirtualBlock(ranges); }

PageSupply::PageSupply(Device& device, memory::Pool& pool, std::uint32_t type_bits)
    : device_{device},
      pool_{pool},
      type_bits_{type_bits},
      page_bytes_{page_bytes_for(pool)},
      unwanted_{memory::pools::rendering} {
    unwanted_.reserve(256);
    thread_.emplace("gpu memory", [this] { run(); });
}

PageSupply::~PageSupply() {
    const std::scoped_lock lock{mutex_};
    is_closing_ = true;
    changed_.notify_all();
}

Result<Unique<Page>> PageSupply::make(std::uint64_t bytes) const {
    const trace::Zone zone{"gpu.new_page"};
    Unique<Page> page = make_unique_in<Page>(memory::pools::rendering);
    page->buffer = SPRAWL_TRY(Buffer::create_heap(device_, pool_, {.bytes = bytes, .type_bits = type_bits_}));
    const VmaVirtualBlockCreateInfo info{.size = bytes, .pAllocationCallbacks = &kHostAllocator};
    SPRAWL_TRY(checked(vmaCreateVirtualBlock(&info, &page->ranges), "make a heap"));
    if (bytes == page_bytes_) grow_bookkeeping(page->ranges, bytes / 4_KiB);
    return page;
}

Result<Unique<Page>> PageSupply::take(std::uint64_t bytes) {
    if (bytes > page_bytes_) return make(bytes);
    std::unique_lock lock{mutex_};
    if (reserve_.empty() && is_making_) {
        ++device_.context().allocations_waited_for;
        changed_.wait(lock, [this] { return !is_making_; });
    }
    Result<Unique<Page>> page = reserve_.empty() ? make(page_bytes_) : std::move(reserve_.back());
    if (!reserve_.empty()) reserve_.pop_back();
    has_work_ = true;
    changed_.notify_all();
    return page;
}

void PageSupply::give_back(Unique<Page> page) {
    const bool is_worth_keeping = page->buffer.range().bytes == page_bytes_ && has_room(pool_, 0);
    const std::scoped_lock lock{mutex_};
    if (is_worth_keeping && reserve_.size() + (is_making_ ? 1 : 0) < reserve_.capacity()) {
        return reserve_.push_back(std::move(page));
    }
    unwanted_.push_back(std::move(page));
    has_work_ = true;
    changed_.notify_all();
}

bool PageSupply::has_reserve() {
    const std::scoped_lock lock{mutex_};
    return !reserve_.empty();
}

void PageSupply::run() {
    allocates_ahead = true;
    std::unique_lock lock{mutex_};
    while (true) {
        changed_.wait(lock, [this] { return has_work_ || is_closing_; });
        if (is_closing_) return;
        if (!unwanted_.empty()) {
            Unique<Page> page = std::move(unwanted_.back());
            unwanted_.pop_back();
            lock.unlock();
            page.reset();
            lock.lock();
            continue;
        }
        has_work_ = false;
        if (!reserve_.empty() || !has_room(pool_, page_bytes_)) continue;
        is_making_ = true;
        lock.unlock();
        // A failure is left for take() to meet again, and report.
        Result<Unique<Page>> page = make(page_bytes_);
        lock.lock();
        if (page) reserve_.push_back(*std::move(page));
        is_making_ = false;
        changed_.notify_all();
    }
}

}  // namespace sprawl::gpu::detail
