#include <sprawl/core/hash.h>
#include <sprawl/jobs/detail/job_runner.h>
#include <sprawl/jobs/detail/workers.h>
#include <sprawl/trace/log.h>

namespace sprawl::jobs::detail {

using namespace std::chrono_literals;

constinit thread_local Worker* this_worker = nullptr;

namespace {

constexpr auto kRelaxed = std::memory_order_relaxed;
constexpr auto kLongestBackgroundWait = 10ms;
/// For this long after a frame, another is expected, and half of the workers are kept free for it.
constexpr auto kFrameMemory = 100ms;
/// Waking a thread takes about this long, so spinning for less would lose time.
constexpr auto kSpinTime = 20us;
constexpr unsigned kJobsBetweenStarvationChecks = 16;

#ifdef NDEBUG
constexpr auto kDefaultLongJobLimit = 0ms;
#else
constexpr auto kDefaultLongJobLimit = 4ms;
#endif

}  // namespace

Workers::Workers(unsigned count) : long_job_limit_{kDefaultLongJobLimit} {
    workers_ = {static_cast<Worker*>(memory::pools::jobs.allocate(count * sizeof(Worker), alignof(Worker))), count};
    std::ranges::uninitialized_default_construct(workers_);
    this_worker = &workers_.front();
    trace::name_thread("main");
    for (unsigned index = 1; index < count; ++index) {
        Worker& worker = workers_[index];
        worker.index = index;
        worker.thread = std::jthread{[this, &worker] {
            trace::name_thread(Text<31>{"worker ", worker.index});
            const memory::ThreadRegistration registration;
            this_worker = &worker;
            work({worker, kFrameBits | kBackgroundBit, stopping_});
        }};
    }
}

void Workers::finish() {
    {
        const std::scoped_lock lock{sleep_mutex_};
        stopping_ = true;
        for (Worker& worker : workers_) wake_locked(worker);
    }
    for (Worker& worker : workers_.subspan(1)) worker.thread.join();
    const Shift last{.worker = workers_.front(), .lanes = ~0u, .over = stopping_, .ignores_background_limit = true};
    while (ready_.load() != 0) {
        if (Job* job = find_job(last, last.lanes)) JobRunner{*this, last}.run(job);
    }
}

Workers::~Workers() {
    this_worker = nullptr;
    std::ranges::destroy(workers_);
    memory::pools::jobs.free(workers_.data());
}

void Workers::announce(unsigned lane, unsigned jobs) {
    // Pairs with the clearing in `take` and the count in `idle`: they see the job, or we see what they did.
    std::atomic_thread_fence(std::memory_order_seq_cst);
    const Lanes bit = 1u << lane;
    if ((ready_.load() & bit) == 0) {
        if (lane == kBackgroundLane) background_served_at_.store(Clock::now(), kRelaxed);
        ready_.fetch_or(bit);
    }
    wake(bit, jobs);
}

Job* Workers::scan(Worker& worker, unsigned lane) {
    if (!has_deque(lane)) return shared_[lane].pop();
    if (Job* job = worker.deques[lane - 1].pop()) return job;
    if (Job* job = shared_[lane].pop()) return job;
    for (unsigned step = 1; step < count(); ++step) {
        if (Job* job = workers_[(worker.index + step) % count()].deques[lane - 1].steal()) return job;
    }
    return nullptr;
}

Job* Workers::take(Worker& worker, unsigned lane) {
    if (Job* job = scan(worker, lane)) return job;
    ready_.fetch_and(~(1u << lane));
    // A job that was pushed during the first scan found the lane still marked.
    Job* job = scan(worker, lane);
    if (job) announce(lane, count());
    return job;
}

unsigned Workers::background_limit(const Shift& shift) const {
    const bool frames_run = Clock::now() < frame_waited_at_.load(kRelaxed) + kFrameMemory;
    return shift.ignores_background_limit ? ~0u : frames_run ? std::max(count() / 2, 1u) : count();
}

Job* Workers::take_background(unsigned limit) {
    unsigned busy = in_background_.load();
    do {
        if (busy >= limit) return nullptr;
    } while (!in_background_.compare_exchange_weak(busy, busy + 1));
    Job* job = take(*this_worker, kBackgroundLane);
    if (!job) {
        --in_background_;
        // Another worker may have gone to sleep because of the place that was held just now.
        wake(ready_.load() & kBackgroundBit, 1);
        return nullptr;
    }
    background_served_at_.store(Clock::now(), kRelaxed);
    if (busy + 1 < limit) wake(kBackgroundBit, 1);
    return job;
}

void Workers::end_background() { --in_background_; }

Job* Workers::take_starving_background(const Shift& shift) {
    if ((ready_.load(kRelaxed) & shift.lanes & kBackgroundBit) == 0) return nullptr;
    return Clock::now() > background_served_at_.load(kRelaxed) + kLongestBackgroundWait ? take_background(1) : nullptr;
}

Job* Workers::find_job(const Shift& shift, Lanes lanes) {
    for (Lanes ready = ready_.load() & lanes; ready != 0; ready &= ready - 1) {
        const auto lane = static_cast<unsigned>(std::countr_zero(ready));
        Job* job = lane == kBackgroundLane ? take_background(background_limit(shift)) : take(shift.worker, lane);
        if (job) return job;
    }
    return nullptr;
}

bool Workers::has_work_for(const Shift& shift) const {
    const Lanes ready = ready_.load() & shift.lanes;
    return ready == kBackgroundBit ? in_background_.load() < background_limit(shift) : ready != 0;
}

void Workers::work(const Shift& shift) {
    {
        JobRunner runner{*this, shift};
        for (unsigned round = 0; !shift.is_over(); ++round) {
            Job* job = round % kJobsBetweenStarvationChecks == 0 ? take_starving_background(shift) : nullptr;
            if (!job) job = runner.take_successor();
            if (!job) job = find_job(shift, shift.lanes & ~kBackgroundBit);
            if (!job && runner.count_off()) continue;
            if (!job) job = find_job(shift, shift.lanes);
            job ? runner.run(job) : idle(shift);
        }
    }
    // This worker may have been woken for a job that it now leaves behind.
    wake(ready_.load(), 1);
}

void Workers::idle(const Shift& shift) {
    for (const auto end = Clock::now() + kSpinTime; Clock::now() < end; __builtin_ia32_pause()) {
        if (has_work_for(shift) || shift.is_over()) return;
    }
    Worker& worker = shift.worker;
    std::unique_lock lock{sleep_mutex_};
    worker.sleeps_on = shift.lanes;
    ++sleepers_;
    if (!has_work_for(shift) && !shift.is_over()) {
        const auto is_woken = [&] { return worker.sleeps_on == 0; };
        // Some kernels overflow on the largest time, and return at once.
        if (shift.deadline == Clock::time_point::max()) {
            worker.alarm.wait(lock, is_woken);
        } else {
            worker.alarm.wait_until(lock, shift.deadline, is_woken);
        }
    }
    if (std::exchange(worker.sleeps_on, 0) != 0) --sleepers_;
}

void Workers::wake_locked(Worker& worker) {
    if (std::exchange(worker.sleeps_on, 0) == 0) return;
    --sleepers_;
    worker.alarm.notify_one();
}

void Workers::wake(Lanes lanes, unsigned most) {
    if (lanes == 0 || sleepers_.load() == 0) return;
    const std::scoped_lock lock{sleep_mutex_};
    for (Worker& worker : workers_) {
        if ((worker.sleeps_on & lanes) == 0) continue;
        wake_locked(worker);
        if (--most == 0) return;
    }
}

void Workers::run_until(const Counter& counter, Clock::time_point deadline, Priority waiting) {
    struct Alarm : Waiter {
        Workers& workers;
        Worker* worker;
        std::atomic<bool> rung{false};
    } alarm{{}, *this, this_worker};
    alarm.wake = [](Waiter& waiter) {
        auto& self = static_cast<Alarm&>(waiter);
        self.rung = true;
        if (!self.worker) return self.rung.notify_one();
        const std::scoped_lock lock{self.workers.sleep_mutex_};
        self.workers.wake_locked(*self.worker);
    };

    const RunningJob* inside = running_job();
    flag_blocking_wait("waits in run_until; use wait_for or children");
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): a job may assign to the caller's.
    const Counter kept = counter;
    if (kept.state() && !kept.state()->add_waiter(alarm)) return;
    if (this_worker) {
        const bool helps_background = waiting == Priority::background || count() == 1 || inside;
        if (waiting != Priority::background) frame_waited_at_.store(Clock::now(), kRelaxed);
        const Lanes lanes =
            kFrameBits | (this_worker->index == 0 ? kMainBit : 0) | (helps_background ? kBackgroundBit : 0);
        work({*this_worker, lanes, alarm.rung, deadline, helps_background});
    } else {
        kept.state() ? alarm.rung.wait(false) : std::this_thread::sleep_until(deadline);
    }
    if (kept.state()) kept.state()->remove_waiter(alarm);
}

void Workers::flag_blocking_wait(std::string_view fault) {
    if (running_job() && long_job_limit_.load(kRelaxed) != 0s) flag_once(running_job()->name, fault);
}

void Workers::flag_once(const char* name, std::string_view fault) {
    const memory::BackgroundScope uncounted;
    const std::scoped_lock lock{flagged_mutex_};
    const std::uint64_t key = hash_combine(hash_name(name), hash_name(fault.substr(0, fault.find(' '))));
    if (flagged_.insert(key).second) trace::warn("job '", name, "' ", fault);
}

}  // namespace sprawl::jobs::detail
