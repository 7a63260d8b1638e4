#include <sprawl/jobs/builder.h>
#include <sprawl/jobs/detail/script_driver.h>
#include <sprawl/jobs/script_context.h>

namespace sprawl::jobs {

using namespace detail;

namespace {

auto as_job(ScriptTurn&& turn) {
    return [turn = std::move(turn)]() mutable { turn.run(); };
}

class JobContext : public ScriptContext {
public:
    constexpr JobContext(Priority priority) : priority_{priority} {}

    void post(ScriptTurn turn) override {
        const char* name = turn.name();
        Builder{priority_}.add(name, as_job(std::move(turn)));
    }
    bool is_part_of_frame() const override { return priority_ != Priority::background; }

protected:
    Priority priority_;
};

class MainThread final : public JobContext {
public:
    constexpr MainThread() : JobContext{Priority::normal} {}

    void post(ScriptTurn turn) override {
        const char* name = turn.name();
        Builder{priority_}.add_on_main_thread(name, as_job(std::move(turn)));
    }
};

class SerialLane final : public JobContext {
public:
    using JobContext::JobContext;

    void post(ScriptTurn turn) override {
        const char* name = turn.name();
        const std::scoped_lock lock{mutex_};
        Builder chain{priority_};
        chain.wait_for(std::move(last_));
        chain.add(name, as_job(std::move(turn)));
        last_ = chain.finish();
    }

private:
    std::mutex mutex_;
    Counter last_;
};

[[clang::no_destroy]] constinit std::array<JobContext, 4> worker_contexts{Priority::critical, Priority::high,
                                                                          Priority::normal, Priority::background};
[[clang::no_destroy]] constinit MainThread main_context;

Shared<ScriptContext> uncounted(ScriptContext& context) { return {Shared<void>{}, &context}; }

}  // namespace

Shared<ScriptContext> any_worker(Priority priority) { return uncounted(worker_contexts[std::to_underlying(priority)]); }

Shared<ScriptContext> main_thread() { return uncounted(main_context); }

Shared<ScriptContext> make_serial_lane(Priority priority) {
    return make_shared_in<SerialLane>(memory::pools::scripts, priority);
}

ScriptTurn::ScriptTurn(Shared<MicroThread> thread, Shared<Deferral> frame)
    : thread_{std::move(thread)}, frame_{std::move(frame)}, name_{thread_->site.function_name()} {}

ScriptTurn& ScriptTurn::operator=(ScriptTurn other) noexcept {
    std::swap(thread_, other.thread_);
    std::swap(frame_, other.frame_);
    std::swap(name_, other.name_);
    return *this;
}

ScriptTurn::~ScriptTurn() {
    if (!thread_ || thread_->finished.counter().is_done()) return;
    // Not here: the caller may be inside `post`, or hold a lock that the script's destructors need.
    Builder{}.add("script.cancel", [thread = std::move(thread_)] { cancel_script(*thread); });
}

void ScriptTurn::run() {
    if (thread_) ScriptDriver{}.run_turn(std::move(thread_));
    frame_.reset();
}

}  // namespace sprawl::jobs
