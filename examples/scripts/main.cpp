// Three deliveries: one is answered, one times out, and one is cancelled when its owner goes.

#include <sprawl/jobs/scheduler.h>
#include <sprawl/jobs/script_group.h>

#include <print>

using namespace sprawl;
using namespace std::chrono_literals;

struct Van {
    ~Van() { std::println("the van leaves {}", street); }
    const char* street;
};

jobs::Script<int> drive(int metres) {
    int frames = 0;
    for (; metres > 0; metres -= 100, ++frames) co_await jobs::next_frame();
    co_return frames;
}

jobs::Script<> deliver(const char* street, int metres, jobs::Event<>& door_opens) {
    const Van van{street};
    const int frames = SPRAWL_CO_TRY(co_await drive(metres));
    co_await jobs::move_to(jobs::main_thread());  // The rest needs no lock.
    std::println("reached {} in {} frames", street, frames);
    if (co_await jobs::first_of(door_opens, jobs::delay(3s)) != 0uz)
        co_return fail(ErrorCode::not_found, "nobody is home");
    co_return {};
}

int main() {
    jobs::Scheduler scheduler;
    jobs::ScriptClock clock;
    jobs::Event<> answered, ignored;
    jobs::ScriptGroup quests{clock};

    const std::array deliveries{quests.start(deliver("Mill Lane", 200, answered)),
                                quests.start(deliver("Dock Road", 300, ignored)),
                                quests.start(deliver("Far Street", 90'000, ignored), jobs::make_serial_lane())};
    for (int frame = 1; frame <= 10; ++frame) {
        if (frame == 5) answered.fire();
        scheduler.run_until(clock.advance(1s));
    }

    for (const jobs::ScriptReport& script : jobs::live_scripts()) std::println("a script awaits {}", script.awaits);
    scheduler.run_until(quests.cancel());

    for (const jobs::ScriptHandle<>& delivery : deliveries) {
        const Result<> result = delivery.result();
        std::println("{}", result ? "delivered" : result.error().message.view());
    }
}
