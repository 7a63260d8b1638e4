#include <sprawl/core/assert.h>
#include <sprawl/memory/detail/overflow.h>
#include <sprawl/memory/frame_allocator.h>

namespace sprawl::memory {

using namespace detail;

struct alignas(kCacheLine) FrameAllocator::Frame {
    std::byte* bytes = nullptr;
    std::atomic<std::size_t> asked{0};
    Overflow* overflow = nullptr;
};

FrameAllocator::FrameAllocator(Pool& pool, std::size_t bytes_per_frame, std::uint32_t frames)
    : pool_{pool}, bytes_per_frame_{align_up(bytes_per_frame, kCacheLine)} {
    SPRAWL_CHECK(frames > 0, "a frame allocator needs at least one frame");
    current_ = static_cast<Frame*>(pool.allocate(frames * (sizeof(Frame) + bytes_per_frame_), kCacheLine));
    frames_ = {current_, frames};
    auto* bytes = reinterpret_cast<std::byte*>(current_ + frames);
    poison(bytes, frames * bytes_per_frame_);
    for (std::size_t index = 0; index < frames; ++index) new (current_ + index) Frame{bytes + index * bytes_per_frame_};
}

FrameAllocator::~FrameAllocator() {
    for (Frame& frame : frames_) Overflow::free_all(frame.overflow, pool_);
    pool_.free(frames_.data());
}

void* FrameAllocator::allocate(std::size_t size, std::size_t alignment, CallSite site) {
    // Every reservation is a multiple of the default alignment, so only a stricter one needs padding.
    const std::size_t padding = std::max(alignment, kDefaultAlignment) - kDefaultAlignment;
    const std::size_t reserved = align_up(std::min(size, kImpossibleSize), kDefaultAlignment) + padding + kRedZone;
    const std::size_t start = current_->asked.fetch_add(reserved, std::memory_order_relaxed);
    if (start + reserved > bytes_per_frame_)
        return Overflow::allocate(current_->overflow, pool_, size, alignment, site);
    return unpoison(align_up(current_->bytes + start, alignment), size);
}

void FrameAllocator::next_frame() {
    peak_ = std::max(peak_, current_->asked.load(std::memory_order_relaxed));
    current_ = current_ == &frames_.back() ? frames_.data() : current_ + 1;
    poison(current_->bytes, std::min(current_->asked.exchange(0, std::memory_order_relaxed), bytes_per_frame_));
    Overflow::free_all(current_->overflow, pool_);
}

}  // namespace sprawl::memory
