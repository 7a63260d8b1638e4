#pragma once

#include <sprawl/jobs/detail/micro_thread.h>

#include <boost/intrusive/set.hpp>

namespace sprawl::jobs::detail {

/// Guards the records of all scripts, groups and clocks. No script, destructor or context runs under it.
extern constinit std::mutex scripts_mutex;

/// Stands for an OS thread that runs or destroys scripts.
struct HostThread {
    const GroupState* waits_for = nullptr;  ///< Set while it is blocked in a group's destructor.
    bool is_visited = false;
};

extern constinit thread_local HostThread this_host;

struct GroupState : ListHook<GroupState> {
    explicit GroupState(ClockState& of_scripts) : clock{of_scripts} {}

    ClockState& clock;
    List<MicroThread> scripts;
};

/// A stretch of seats that one thread is running through.
struct SeatRun : ListHook<SeatRun> {
    SeatRun(std::size_t first, std::size_t last) : begin{first}, end{last}, at{first} {}

    std::size_t begin;
    std::size_t end;
    HostThread* host = &this_host;
    /// Written with no fence, so another thread may see it lag. Earlier seats are surely finished with.
    std::atomic<std::size_t> at;
};

/// Scripts that await frame after frame keep a seat in a row, which jobs run through with no lock and no atomic
/// read-modify-write. Emptying a seat keeps its script from being resumed again.
struct ClockState {
    struct ByDueTime {
        bool operator()(const MicroThread& first, const MicroThread& second) const { return first.due < second.due; }
    };

    void empty_seat(const MicroThread& thread) { std::atomic_ref{seats[thread.seat]}.store(nullptr); }
    /// The thread that is running a seated script, or may be about to. Null if none can be.
    [[nodiscard]] HostThread* possible_host(const MicroThread& thread) const;
    void vacate(const MicroThread& thread) {
        seated[thread.seat] = nullptr;
        first_vacancy = std::min(first_vacancy, thread.seat);
    }

    double now = 0;
    std::size_t users = 0;  ///< Groups and live scripts.
    bool is_advancing = false;
    Shared<Deferral> turns_between_frames;  ///< Posted since the last frame started. The next one waits for them.
    List<SeatRun> runs;
    Vector<void*> seats{memory::pools::scripts};  ///< Coroutine frames.
    Vector<MicroThread*> seated{memory::pools::scripts};
    std::size_t first_vacancy = SIZE_MAX;
    List<MicroThread, ClockState> arrivals;  ///< They get seats when the next frame starts.
    Vector<Shared<MicroThread>> cancelled_in_seat{memory::pools::scripts};  ///< They may have been running.
    boost::intrusive::multiset<MicroThread, boost::intrusive::compare<ByDueTime>> timers;
};

/// Moves scripts from state to state. Its methods decide under the lock, and note down what must be done outside it:
/// running, posting and destroying scripts. The destructor does all that, so a driver is declared before the lock.
class ScriptDriver {
public:
    /// Scripts of `context` that become ready are run on this thread; others are posted.
    explicit ScriptDriver(const ScriptContext* context = nullptr) : context_{context} {}
    ScriptDriver(const ScriptDriver&) = delete;
    ~ScriptDriver();

    /// Takes the lock itself.
    void run_turn(Shared<MicroThread> thread);

    // These need the lock.
    static void enlist(Shared<MicroThread> thread, ClockState& clock, Shared<ScriptContext> context);
    void make_ready(MicroThread& thread, Shared<Deferral> frame = {});
    /// Acts on what a script that this thread has just run asked for.
    void settle(MicroThread& thread);
    void cancel(MicroThread& thread);

private:
    enum class Action : std::uint8_t { run, post, destroy };

    struct Task {
        Action action;
        Shared<MicroThread> thread;
        Shared<ScriptContext> context;
        Shared<Deferral> frame;
    };

    void post(MicroThread& thread, Shared<Deferral> frame);
    void wait_on_clock(MicroThread& thread, Request request);
    bool claim(MicroThread& thread);
    void doom(MicroThread& thread);
    void destroy(MicroThread& thread);
    void tell_parent(MicroThread& child);

    const ScriptContext* context_;
    SmallVector<Task, 8> tasks_{memory::pools::scripts};
};

}  // namespace sprawl::jobs::detail
