#include <sprawl/trace/log.h>
#include <sprawl/ui/detail/logic.h>

namespace sprawl::ui::detail {
namespace {

jobs::Script<> report_failure(jobs::Script<> script) {
    if (const Result<> result = co_await std::move(script); !result)
        trace::warn("a movie's logic has failed: ", result.error().message);
    co_return {};
}

}  // namespace

class Logic::Turns final : public jobs::ScriptContext {
public:
    /// From any thread, since a script may await a job.
    void post(jobs::ScriptTurn turn) override {
        const std::scoped_lock lock{mutex_};
        waiting_.push_back(std::move(turn));
    }

    void run() {
        {
            const std::scoped_lock lock{mutex_};
            running_.swap(waiting_);
        }
        for (jobs::ScriptTurn& turn : running_) turn.run();
        running_.clear();
    }

private:
    std::mutex mutex_;
    Vector<jobs::ScriptTurn> waiting_{memory::pools::ui};
    Vector<jobs::ScriptTurn> running_{memory::pools::ui};
};

Logic::Logic() : turns_{make_shared_in<Turns>(memory::pools::ui)} {}
Logic::~Logic() = default;

void Logic::start(jobs::Script<> script) { scripts_.start(report_failure(std::move(script)), turns_); }

void Logic::run(double seconds) {
    clock_.advance_here(std::chrono::duration<double>{seconds});
    turns_->run();
}

}  // namespace sprawl::ui::detail
