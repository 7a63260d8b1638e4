#pragma once

#include <sprawl/jobs/script_context.h>
#include <sprawl/memory/pools.h>

#include <boost/container/list.hpp>

#include <mutex>

namespace sprawl::jobs {

/// A context whose scripts run only when its owner says, even if what they await is ready sooner.
/// Threads: `post` is safe from any thread, and `run_waiting` is for one at a time.
class TurnQueue final : public ScriptContext {
public:
    void post(ScriptTurn turn) override;
    /// Runs them here, in the order of posting. Those posted meanwhile wait for the next call. False if none waited.
    bool run_waiting();

private:
    /// A list, so that a frame never makes a large allocation for it.
    using Turns = boost::container::list<ScriptTurn, memory::ContainerAllocator<ScriptTurn>>;

    std::mutex mutex_;
    Turns waiting_{memory::pools::scripts};
};

}  // namespace sprawl::jobs
