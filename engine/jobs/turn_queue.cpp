#include <sprawl/jobs/turn_queue.h>

namespace sprawl::jobs {

void TurnQueue::post(ScriptTurn turn) {
    const std::scoped_lock lock{mutex_};
    waiting_.push_back(std::move(turn));
}

bool TurnQueue::run_waiting() {
    Turns turns{memory::pools::scripts};
    {
        const std::scoped_lock lock{mutex_};
        turns.swap(waiting_);
    }
    for (ScriptTurn& turn : turns) turn.run();
    return !turns.empty();
}

}  // namespace sprawl::jobs
