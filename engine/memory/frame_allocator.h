#pragma once

#include <sprawl/memory/arena.h>
#include <sprawl/memory/pool.h>

#include <atomic>

namespace sprawl::memory {

/// Memory that lasts for a fixed number of frames and is then taken back all at once. No destructors are run.
/// What does not fit in a frame's share comes from the pool, so it shows in `large_allocations` and in `peak`.
/// Threads: any jobs may allocate at the same time, with no lock; `next_frame` runs alone.
class FrameAllocator final : public Arena {
public:
    /// Takes `bytes_per_frame * frames` from `pool` up front. A block outlives `frames - 1` calls of `next_frame`.
    FrameAllocator(Pool& pool, std::size_t bytes_per_frame, std::uint32_t frames = 2);
    ~FrameAllocator();

    [[nodiscard]] void* allocate(std::size_t size, std::size_t alignment = kDefaultAlignment,
                                 CallSite site = CallSite::current()) override;
    void next_frame();
    /// The most that any finished frame asked for.
    [[nodiscard]] std::size_t peak() const { return peak_; }

private:
    struct Frame;

    Pool& pool_;
    std::size_t bytes_per_frame_;
    std::span<Frame> frames_;
    Frame* current_;
    std::size_t peak_ = 0;
};

}  // namespace sprawl::memory
