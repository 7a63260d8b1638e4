#include <sprawl/jobs/detail/script_driver.h>

namespace sprawl::jobs::detail {

using State = MicroThread::State;

constinit std::mutex scripts_mutex;
constinit thread_local HostThread this_host;

namespace {

constinit std::uint64_t scripts_started = 0;

}  // namespace

HostThread* ClockState::possible_host(const MicroThread& thread) const {
    for (const SeatRun& run : runs) {
        if (thread.seat < run.begin || thread.seat >= run.end) continue;
        const std::size_t at = run.at.load(std::memory_order_acquire);
        const bool stands_still = run.host == &this_host || run.host->waits_for;
        return at == thread.seat || (at < thread.seat && !stands_still) ? run.host : nullptr;
    }
    return nullptr;
}

ScriptDriver::~ScriptDriver() {
    for (std::size_t next = 0; next < tasks_.size();) {
        Task task = std::move(tasks_[next++]);
        // Tasks make more, and a script that awaits child after child could go on for long.
        if (next * 2 >= tasks_.size()) tasks_.erase(tasks_.begin(), tasks_.begin() + std::exchange(next, 0));
        switch (task.action) {
            case Action::run:
                run_turn(std::move(task.thread));
                break;
            case Action::post:
                if (!task.context->is_part_of_frame()) task.frame.reset();
                task.context->post({std::move(task.thread), std::move(task.frame)});
                break;
            case Action::destroy:
                destroy(*task.thread);
                break;
        }
    }
}

void ScriptDriver::enlist(Shared<MicroThread> thread, ClockState& clock, Shared<ScriptContext> context) {
    thread->id = ++scripts_started;
    thread->clock = &clock;
    thread->context = std::move(context);
    thread->self = thread;
    ++clock.users;
}

void ScriptDriver::run_turn(Shared<MicroThread> thread) {
    std::unique_lock lock{scripts_mutex};
    if (thread->state != State::queued) return;
    thread->state = State::busy;
    thread->host = &this_host;
    context_ = thread->context.get();
    lock.unlock();
    thread->frame.resume();
    lock.lock();
    settle(*thread);
}

void ScriptDriver::post(MicroThread& thread, Shared<Deferral> frame) {
    thread.state = State::queued;
    if (!frame) {
        Shared<Deferral>& between_frames = thread.clock->turns_between_frames;
        if (!between_frames) between_frames = make_shared_in<Deferral>(memory::pools::scripts);
        frame = between_frames;
    }
    tasks_.push_back({Action::post, thread.self, thread.context, std::move(frame)});
}

void ScriptDriver::make_ready(MicroThread& thread, Shared<Deferral> frame) {
    if (thread.context.get() != context_) return post(thread, std::move(frame));
    thread.state = State::queued;
    tasks_.push_back({.action = Action::run, .thread = thread.self});
}

void ScriptDriver::settle(MicroThread& thread) {
    const Request request = std::exchange(thread.frame.promise().request, Request::next_frame);
    if (request == Request::finish) return doom(thread);
    thread.state = State::waiting;
    thread.wait = thread.next_wait;
    if (thread.is_cancelled) return cancel(thread);
    if (request == Request::move) return post(thread, {});
    if (request == Request::counter) {
        if (std::exchange(thread.is_woken, false)) make_ready(thread);
    } else if (request == Request::children) {
        thread.deciding_child = nullptr;
        for (MicroThread& child : thread.children) make_ready(child);
        if (thread.children.empty()) make_ready(thread);
    } else {
        wait_on_clock(thread, request);
    }
}

void ScriptDriver::wait_on_clock(MicroThread& thread, Request request) {
    ClockState& clock = *thread.clock;
    if (request == Request::next_frame) {
        thread.wait = "the next frame";
        thread.next_delay = 0;
        if (thread.context == any_worker()) return clock.arrivals.push_back(thread);
    }
    thread.due = clock.now + (thread.next_delay > 0 ? thread.next_delay : 0);
    clock.timers.insert(thread);
}

bool ScriptDriver::claim(MicroThread& thread) {
    ClockState& clock = *thread.clock;
    if (thread.state == State::seated) {
        clock.empty_seat(thread);
        if (clock.possible_host(thread)) return false;
        clock.vacate(thread);
    } else if (thread.ListHook<ClockState>::is_linked()) {
        clock.arrivals.erase(clock.arrivals.iterator_to(thread));
    } else if (thread.set_base_hook::is_linked()) {
        clock.timers.erase(clock.timers.iterator_to(thread));
    }
    return thread.state != State::busy;
}

void ScriptDriver::cancel(MicroThread& thread) {
    if (thread.state == State::ended) return;
    const bool was_cancelled = std::exchange(thread.is_cancelled, true);
    // Children may use their parent's variables, so the last of them to go comes back for it.
    for (MicroThread& child : thread.children) cancel(child);
    if (thread.children.empty() && claim(thread)) return doom(thread);
    if (thread.state == State::seated && !was_cancelled) thread.clock->cancelled_in_seat.push_back(thread.self);
}

void ScriptDriver::doom(MicroThread& thread) {
    thread.state = State::busy;
    thread.host = &this_host;
    tasks_.push_back({.action = Action::destroy, .thread = thread.self});
}

void ScriptDriver::destroy(MicroThread& thread) {
    thread.frame.destroy();
    Shared<ScriptContext> context;  // Released outside the lock.
    {
        const std::scoped_lock lock{scripts_mutex};
        thread.state = State::ended;
        context = std::move(thread.context);
        thread.self.reset();
        --thread.clock->users;
        if (thread.group) thread.group->scripts.erase(thread.group->scripts.iterator_to(thread));
        if (thread.parent) tell_parent(thread);
    }
    thread.finished.complete();
}

void ScriptDriver::tell_parent(MicroThread& child) {
    MicroThread& parent = *child.parent;
    parent.children.erase(parent.children.iterator_to(child));
    if (parent.is_cancelled) {
        if (parent.children.empty()) cancel(parent);
        return;
    }
    if (!parent.deciding_child && (parent.stop_at == StopAt::first_end || !child.succeeded)) {
        parent.deciding_child = &child;
        for (MicroThread& sibling : parent.children) cancel(sibling);
    }
    if (parent.children.empty()) make_ready(parent);
}

void adopt_script(MicroThread& parent, Shared<MicroThread> child) {
    const std::scoped_lock lock{scripts_mutex};
    child->parent = &parent;
    parent.children.push_back(*child);
    ScriptDriver::enlist(std::move(child), *parent.clock, parent.context);
}

void move_script(MicroThread& thread, Shared<ScriptContext> context) {
    SPRAWL_CHECK(context, "a script cannot move to a null context");
    const std::scoped_lock lock{scripts_mutex};
    std::swap(thread.context, context);
}

void wake_script(MicroThread& thread) {
    ScriptDriver driver;
    const std::scoped_lock lock{scripts_mutex};
    if (thread.state == State::waiting) return driver.make_ready(thread);
    thread.is_woken = true;
}

void cancel_script(MicroThread& thread) {
    ScriptDriver driver;
    const std::scoped_lock lock{scripts_mutex};
    driver.cancel(thread);
}

}  // namespace sprawl::jobs::detail
