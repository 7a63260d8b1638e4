#pragma once

#include <sprawl/jobs/script_group.h>

namespace sprawl::ui::detail {

/// A movie's scripts, which run only inside run(). Threads: one at a time.
class Logic {
public:
    Logic();
    ~Logic();

    void start(jobs::Script<> script);
    void run(double seconds);

private:
    class Turns;

    Shared<Turns> turns_;
    jobs::ScriptClock clock_;
    jobs::ScriptGroup scripts_{clock_};
};

}  // namespace sprawl::ui::detail
