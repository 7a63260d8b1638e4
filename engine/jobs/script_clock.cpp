#include <sprawl/jobs/builder.h>
#include <sprawl/jobs/detail/script_driver.h>
#include <sprawl/jobs/script_group.h>

namespace sprawl::jobs {

using namespace detail;

namespace {

/// Sixty steps of a sixtieth can add up to a hair under one second.
constexpr double kTimeSlack = 1e-7;
constexpr std::size_t kPrefetchDistance = 48;

void take_seat(ClockState& clock, MicroThread& thread, std::size_t seat) {
    thread.state = MicroThread::State::seated;
    thread.seat = seat;
    clock.seated[seat] = &thread;
    clock.seats[seat] = thread.frame.address();
}

/// Gives the empty seats to the arrivals, or else to the scripts at the end of the row.
void fill_seats(ClockState& clock) {
    auto& seated = clock.seated;
    for (std::size_t seat = std::min(std::exchange(clock.first_vacancy, SIZE_MAX), seated.size());; ++seat) {
        while (seated.size() > seat && !seated.back()) seated.pop_back();
        if (seat < seated.size() && seated[seat]) continue;
        MicroThread* thread = nullptr;
        if (!clock.arrivals.empty()) {
            thread = &clock.arrivals.front();
            clock.arrivals.pop_front();
        } else if (seat < seated.size()) {
            thread = std::exchange(seated.back(), nullptr);
        } else {
            break;
        }
        seated.resize(std::max(seated.size(), seat + 1));
        clock.seats.resize(seated.size());
        take_seat(clock, *thread, seat);
    }
    clock.seats.resize(seated.size());
}

[[gnu::noinline]] void leave_seat(MicroThread& thread) {
    ScriptDriver driver{any_worker().get()};
    const std::scoped_lock lock{scripts_mutex};
    thread.clock->empty_seat(thread);
    thread.clock->vacate(thread);
    driver.settle(thread);
}

void resume_seated(ClockState& clock, std::size_t begin, std::size_t end) {
    SeatRun run{begin, end};
    std::unique_lock lock{scripts_mutex};
    clock.runs.push_back(run);
    lock.unlock();
    const auto frame_in = [seats = clock.seats.data()](std::size_t seat) {
        return std::atomic_ref{seats[seat]}.load(std::memory_order_relaxed);
    };
    for (std::size_t seat = begin; seat < end; run.at.store(++seat, std::memory_order_release)) {
        __builtin_prefetch(frame_in(std::min(seat + kPrefetchDistance, end - 1)), 1);
        const ScriptFrame frame = ScriptFrame::from_address(frame_in(seat));
        if (!frame) continue;
        frame.resume();
        if (frame.promise().request != Request::next_frame) [[unlikely]]
            leave_seat(*frame.promise().thread);
    }
    lock.lock();
    clock.runs.erase(clock.runs.iterator_to(run));
}

void end_advance(ClockState& clock) {
    ScriptDriver driver;
    Vector<Shared<MicroThread>> cancelled{memory::pools::scripts};
    const std::scoped_lock lock{scripts_mutex};
    cancelled.swap(clock.cancelled_in_seat);
    for (const Shared<MicroThread>& thread : cancelled) driver.cancel(*thread);
    clock.is_advancing = false;
}

void pass_time(ClockState& clock, double seconds, ScriptDriver& driver, const Shared<Deferral>& turns) {
    clock.now += seconds;
    while (!clock.timers.empty() && clock.timers.begin()->due <= clock.now + kTimeSlack) {
        MicroThread& thread = *clock.timers.begin();
        clock.timers.erase(clock.timers.begin());
        driver.make_ready(thread, turns);
    }
}

void run_frame(ClockState& clock, double seconds) {
    const auto turns = make_shared_in<Deferral>(memory::pools::scripts);
    {
        ScriptDriver driver;
        const std::scoped_lock lock{scripts_mutex};
        fill_seats(clock);
        pass_time(clock, seconds, driver, turns);
    }
    Builder frame = Builder::children();
    frame.parallel_for_batches("scripts.frame", clock.seats.size(), 0,
                               [&clock](std::size_t begin, std::size_t end) { resume_seated(clock, begin, end); });
    frame.add("scripts.frame_end", [&clock] { end_advance(clock); });
    frame.wait_for(turns->counter());
}

}  // namespace

ScriptClock::ScriptClock() : state_{make_unique_in<ClockState>(memory::pools::scripts)} {}

ScriptClock::~ScriptClock() {
    const std::scoped_lock lock{scripts_mutex};
    SPRAWL_CHECK(state_->users == 0 && !state_->is_advancing, "a script clock must outlive its groups and its frames");
}

Counter ScriptClock::advance(std::chrono::duration<double> step) {
    SPRAWL_CHECK(step.count() >= 0, "game time cannot go back");
    ClockState& clock = *state_;
    Shared<Deferral> earlier_turns;
    {
        const std::scoped_lock lock{scripts_mutex};
        SPRAWL_CHECK(!std::exchange(clock.is_advancing, true),
                     "a script clock was advanced before its last frame ended");
        earlier_turns = std::move(clock.turns_between_frames);
    }
    Builder frame;
    // Otherwise it would be a matter of timing which frame a script that was just started or woken first sees.
    if (earlier_turns) frame.wait_for(earlier_turns->counter());
    frame.add("scripts.frame_start", [&clock, step] { run_frame(clock, step.count()); });
    return frame.finish();
}

void ScriptClock::advance_here(std::chrono::duration<double> step) {
    SPRAWL_CHECK(step.count() >= 0, "game time cannot go back");
    ScriptDriver driver;
    const std::scoped_lock lock{scripts_mutex};
    SPRAWL_CHECK(state_->arrivals.empty() && state_->seated.empty(), "scripts on any worker need ScriptClock::advance");
    pass_time(*state_, step.count(), driver, {});
}

std::chrono::duration<double> ScriptClock::now() const {
    const std::scoped_lock lock{scripts_mutex};
    return std::chrono::duration<double>{state_->now};
}

}  // namespace sprawl::jobs
