#include <sprawl/jobs/builder.h>
#include <sprawl/jobs/detail/script_driver.h>
#include <sprawl/jobs/detail/workers.h>
#include <sprawl/jobs/script_group.h>

namespace sprawl::jobs {

using namespace detail;
using State = MicroThread::State;

namespace {

List<GroupState>& all_groups() {
    [[clang::no_destroy]] static List<GroupState> groups;
    return groups;
}

/// The thread that may be running or destroying the script just now, or null.
HostThread* host_of(const MicroThread& thread) {
    if (thread.state == State::seated) return thread.clock->possible_host(thread);
    return thread.state == State::busy ? thread.host : nullptr;
}

template <class Test>
bool any_leaf(const List<MicroThread>& scripts, Test test) {
    return std::ranges::any_of(scripts, [&](const MicroThread& script) {
        return script.children.empty() ? test(script) : any_leaf(script.children, test);
    });
}

/// Whether the script is running on this thread, or on one that waits for this one. To wait for it would be a deadlock.
bool is_held_up_by_this_thread(const MicroThread& thread) {
    HostThread* host = host_of(thread);
    if (host == &this_host) return true;
    if (!host || !host->waits_for || host->is_visited) return false;
    host->is_visited = true;
    const bool held_up = any_leaf(host->waits_for->scripts, is_held_up_by_this_thread);
    host->is_visited = false;
    return held_up;
}

/// Cancels the group's scripts, and lets go of the group if none is left to wait for.
bool try_to_close(GroupState& group) {
    {
        ScriptDriver driver;
        const std::scoped_lock lock{scripts_mutex};
        for (MicroThread& script : group.scripts) driver.cancel(script);
    }
    const std::scoped_lock lock{scripts_mutex};
    if (any_leaf(group.scripts,
                 [](const MicroThread& leaf) { return !leaf.is_cancelled || !is_held_up_by_this_thread(leaf); })) {
        this_host.waits_for = &group;
        return false;
    }
    this_host.waits_for = nullptr;
    group.scripts.clear_and_dispose([](MicroThread* script) { script->group = nullptr; });
    all_groups().erase(all_groups().iterator_to(group));
    --group.clock.users;
    return true;
}

void report_scripts(const List<MicroThread>& scripts, Vector<ScriptReport>& reports) {
    for (const MicroThread& script : scripts) {
        const char* awaits = host_of(script) ? "" : script.state == State::queued ? "its turn" : script.wait;
        const double seconds_left = script.set_base_hook::is_linked() ? script.due - script.clock->now : 0;
        reports.push_back({script.id, script.parent ? script.parent->id : 0, script.site, awaits, seconds_left});
        report_scripts(script.children, reports);
    }
}

}  // namespace

ScriptGroup::ScriptGroup(ScriptClock& clock)
    : state_{make_unique_in<GroupState>(memory::pools::scripts, *clock.state_)} {
    const std::scoped_lock lock{scripts_mutex};
    all_groups().push_back(*state_);
    ++state_->clock.users;
}

ScriptGroup::~ScriptGroup() {
    if (try_to_close(*state_)) return;
    flag_blocking_wait("waits for a running script to destroy its group; wait for ScriptGroup::cancel first");
    while (!try_to_close(*state_)) std::this_thread::yield();
}

void ScriptGroup::launch(Shared<MicroThread> thread, Shared<ScriptContext> context) {
    SPRAWL_CHECK(context, "a script cannot start in a null context");
    ScriptDriver driver;
    const std::scoped_lock lock{scripts_mutex};
    ScriptDriver::enlist(thread, state_->clock, std::move(context));
    thread->group = state_.get();
    state_->scripts.push_back(*thread);
    driver.make_ready(*thread);
}

Counter ScriptGroup::cancel() {
    Vector<Counter> ends{memory::pools::scripts};
    {
        ScriptDriver driver;
        const std::scoped_lock lock{scripts_mutex};
        for (MicroThread& script : state_->scripts) {
            driver.cancel(script);
            ends.push_back(script.finished.counter());
        }
    }
    Builder all;
    for (Counter& end : ends) {
        if (!end.is_done()) all.wait_for(std::move(end));
    }
    return all.finish();
}

Vector<ScriptReport> live_scripts() {
    const memory::BackgroundScope uncounted;
    Vector<ScriptReport> reports{memory::pools::trace};
    const std::scoped_lock lock{scripts_mutex};
    for (const GroupState& group : all_groups()) report_scripts(group.scripts, reports);
    return reports;
}

}  // namespace sprawl::jobs
