#pragma once

#include <sprawl/jobs/script_group.h>
#include <sprawl/jobs/turn_queue.h>

namespace sprawl::ui::detail {

/// A movie's scripts, which run only inside run(). Threads: one at a time.
class Logic {
public:
    void start(jobs::Script<> script);
    void run(double seconds);

private:
    Shared<jobs::TurnQueue> turns_ = make_shared_in<jobs::TurnQueue>(memory::pools::ui);
    jobs::ScriptClock clock_;
    jobs::ScriptGroup scripts_{clock_};
};

}  // namespace sprawl::ui::detail
