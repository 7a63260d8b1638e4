#pragma once

#include <sprawl/memory/containers.h>
#include <sprawl/memory/pools.h>

#include <atomic>

namespace sprawl::jobs {

/// A flag that jobs check, to skip work that nobody wants any more. Copies share it. A cancelled chain still runs every
/// job and finishes its counter, so cleaning up needs no second path.
/// Threads: safe from any thread.
class CancelToken {
public:
    void cancel() const { flag_->store(true, std::memory_order_release); }
    [[nodiscard]] bool is_cancelled() const { return flag_->load(std::memory_order_acquire); }

private:
    Shared<std::atomic<bool>> flag_ = make_shared_in<std::atomic<bool>>(memory::pools::jobs, false);
};

}  // namespace sprawl::jobs
