#pragma once

#include <sprawl/memory/arena.h>

namespace sprawl::memory {

namespace detail {
struct Overflow;
}

/// Temporary memory for one job, from a stack of 8 MiB that belongs to its thread. Gone at the end of the scope.
///
///     memory::Scratch scratch;
///     Vector<Hit> hits{scratch};
///
/// Scopes nest. What does not fit, or is asked of an outer scope while an inner one lives, comes from the general heap.
/// Threads: only the thread that made it may allocate. A script may not hold one across a `co_await`.
class Scratch final : public Arena {
public:
    Scratch();
    ~Scratch();

    [[nodiscard]] void* allocate(std::size_t size, std::size_t alignment = kDefaultAlignment,
                                 CallSite site = CallSite::current()) override;

private:
    Scratch* outer_;
    std::size_t start_;
    detail::Overflow* overflow_ = nullptr;
};

}  // namespace sprawl::memory
