// Two systems, one of which finds the other, on a display of 120 Hz: there is a step in every second frame.

#include <sprawl/frame/systems.h>
#include <sprawl/jobs/scheduler.h>

#include <print>

using namespace sprawl;

class Weather final : public frame::WorldSystem, public frame::ThreadSafe {
public:
    Weather() : WorldSystem{"weather", {frame::Stage::ai}} { provide<Weather>(*this); }
    void run(frame::Stage, const frame::Time& time, jobs::Builder&) override { rain = rain + 6 * time.seconds; }

    std::atomic<float> rain = 0;  // In millimetres.
};

int main() {
    jobs::Scheduler scheduler;
    frame::Systems systems;
    frame::StepClock clock;
    systems.add<Weather>();

    int shown = 0;
    systems.add_function<frame::GameSystem>("gauge", frame::Stage::present, [&](const frame::Time& time, auto&) {
        if (++shown % 120 != 0) return;
        std::println("frame {}: {} steps, {:.0f} mm", shown, time.step, systems.find<Weather>()->rain.load());
    });

    const frame::Seconds since_last_frame{1.0 / 120};
    for (int count = 0; count < 360; ++count) {
        jobs::Builder chain;
        systems.add_frame(chain, clock.advance(since_last_frame));
        scheduler.run_until(chain.finish());
    }
}
