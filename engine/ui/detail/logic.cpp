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

void Logic::start(jobs::Script<> script) { scripts_.start(report_failure(std::move(script)), turns_); }

void Logic::run(double seconds) {
    clock_.advance_here(std::chrono::duration<double>{seconds});
    turns_->run_waiting();
}

}  // namespace sprawl::ui::detail
