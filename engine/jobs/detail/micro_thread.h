#pragma once

#include <sprawl/jobs/detail/counter_state.h>
#include <sprawl/jobs/future.h>
#include <sprawl/jobs/script_context.h>

#include <boost/intrusive/set_hook.hpp>

#include <coroutine>
#include <source_location>

namespace sprawl::jobs::detail {

struct ClockState;
struct GroupState;
struct HostThread;

/// What a script asks for when it suspends.
enum class Request : std::uint8_t { next_frame, delay, counter, children, move, finish };

/// When a script that awaits several children cancels the rest.
enum class StopAt : bool { first_failure, first_end };

struct PromiseBase {
    MicroThread* thread;
    /// Every other awaiter changes it, so that awaiting the next frame writes nothing.
    Request request = Request::next_frame;
};

using ScriptFrame = std::coroutine_handle<PromiseBase>;

/// The record of one script, which outlives its coroutine frame. Its `ListHook<MicroThread>` is in its parent's
/// children or in its group, and its other two hooks are for its clock.
struct MicroThread : ListHook<MicroThread>, ListHook<ClockState>, boost::intrusive::set_base_hook<> {
    enum class State : std::uint8_t {
        queued,   ///< A turn for it exists.
        busy,     ///< `host` is running or destroying it.
        waiting,  ///< For a counter, its children, a timer or a seat in the next frame.
        seated,   ///< Its clock runs it each frame, without the lock.
        ended,
    };

    ScriptFrame frame;
    std::source_location site;
    Deferral finished;
    bool is_started = false;

    // Written by the script as it suspends, and read once it has.
    bool succeeded = false;
    StopAt stop_at = StopAt::first_failure;
    const char* next_wait = "";
    double next_delay = 0;

    // Guarded by the scripts' lock.
    State state = State::queued;
    bool is_cancelled = false;
    bool is_woken = false;  ///< Its counter was done before it had quite suspended.
    const char* wait = "";
    double due = 0;
    std::size_t seat = 0;
    std::uint64_t id = 0;
    HostThread* host = nullptr;
    ClockState* clock = nullptr;
    GroupState* group = nullptr;
    MicroThread* parent = nullptr;
    MicroThread* deciding_child = nullptr;  ///< The child that met `stop_at`.
    List<MicroThread> children;
    Shared<ScriptContext> context;
    Shared<MicroThread> self;  ///< From its start to its end.
};

template <class T>
struct MicroThreadOf : MicroThread {
    Outcome<T> outcome;
};

// For the awaiters of a running script.
void adopt_script(MicroThread& parent, Shared<MicroThread> child);
void move_script(MicroThread& thread, Shared<ScriptContext> context);

// For anyone.
void wake_script(MicroThread& thread);
void cancel_script(MicroThread& thread);

}  // namespace sprawl::jobs::detail
