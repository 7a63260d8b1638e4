#pragma once

#include <cstdint>

namespace sprawl::memory {

/// While this lives, its thread has slabs of its own and takes no lock for blocks of up to 512 bytes.
/// The scheduler registers its threads. Others work too, through slabs that they share under a lock. May be nested.
class ThreadRegistration {
public:
    ThreadRegistration();
    ThreadRegistration(const ThreadRegistration&) = delete;
    ~ThreadRegistration();

private:
    bool outermost_;
};

/// While this lives, its thread does work that no frame waits for, and may make large allocations.
/// The scheduler opens one round each background job.
class BackgroundScope {
public:
    explicit BackgroundScope(bool background = true);
    BackgroundScope(const BackgroundScope&) = delete;
    ~BackgroundScope();

private:
    bool before_;
};

/// How many blocks of more than 512 bytes the default allocator has given out outside a `BackgroundScope`.
/// It must not rise during a steady frame. Safe from any thread.
[[nodiscard]] std::uint64_t large_allocations();

}  // namespace sprawl::memory
