#include <sprawl/memory/detail/default_allocator.h>
#include <sprawl/memory/detail/os_pages.h>
#include <sprawl/memory/detail/thread_state.h>
#include <sprawl/memory/threads.h>

namespace sprawl::memory {

using namespace detail;

constinit thread_local ThreadState* detail::this_thread = nullptr;
constinit thread_local bool detail::in_background = false;

ThreadRegistration::ThreadRegistration() : outermost_{this_thread == nullptr} {
    if (!outermost_) return;
    const SlabHeap& heap = DefaultAllocator::get().slabs();
    this_thread = new (reserve_pages(sizeof(ThreadState))) ThreadState;
    this_thread->slabs = heap.bytes();
    this_thread->size_classes = heap.size_classes();
    const std::scoped_lock lock{registry_mutex};
    this_thread->next = std::exchange(first_thread, this_thread);
    update_posting_limits();
}

ThreadRegistration::~ThreadRegistration() {
    if (!outermost_) return;
    ThreadState* thread = std::exchange(this_thread, nullptr);
    DefaultAllocator::get().slabs().drain(thread->cache);
    const std::scoped_lock lock{registry_mutex};
    for (std::uint32_t slot = 0; slot < slots_touched; ++slot) post_quietly(slot, take_unposted(*thread, slot));
    ThreadState** link = &first_thread;
    while (*link != thread) link = &(*link)->next;
    *link = thread->next;
    unmap_pages(reinterpret_cast<std::byte*>(thread), sizeof(ThreadState));
}

BackgroundScope::BackgroundScope(bool background) : before_{std::exchange(in_background, background)} {}

BackgroundScope::~BackgroundScope() { in_background = before_; }

std::uint64_t large_allocations() { return DefaultAllocator::get().large_allocations(); }

}  // namespace sprawl::memory
