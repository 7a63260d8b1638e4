// A chain that waits for a read, decodes in parallel and publishes. Give it a path, and it writes a trace there.

#include <sprawl/jobs/blocking_thread.h>
#include <sprawl/jobs/builder.h>
#include <sprawl/jobs/scheduler.h>
#include <sprawl/trace/log.h>

#include <numeric>
#include <print>

using namespace sprawl;

int main(int argument_count, char** arguments) {
    jobs::Scheduler scheduler;
    trace::start();
    trace::set_log_sink([](trace::Level level, std::string_view message) {
        std::println(level == trace::Level::info ? stdout : stderr, "{}", message);
    });

    Vector<int> heights{memory::pools::streaming};
    int tallest = 0;
    Vector<int> totals(scheduler.worker_count(), 0, memory::pools::streaming);
    const jobs::CancelToken cancel;

    jobs::Builder chain{jobs::Priority::background};

    // No job may block, so a thread of its own reads, and completes the deferral.
    const jobs::BlockingThread reader{"reader", [&heights, read = chain.defer()]() mutable {
                                          heights.resize(1000);
                                          std::iota(heights.begin(), heights.end(), 1);
                                          read.complete();
                                      }};

    // Only now is the count known, so this job builds the loop as its child.
    chain.add("storeys.to_metres", [&] {
        jobs::Builder::children().parallel_for(
            "building", heights.size(), [&](std::size_t index) { heights[index] *= 3; },
            [&] { trace::info("converted ", heights.size(), " buildings"); });
    });

    // These two write separate variables, so they may overlap.
    chain.add_parallel("tallest", [&] { tallest = std::ranges::max(heights); });
    chain.add_parallel("total", [&] {
        jobs::Builder::children().parallel_for("building", heights.size(), [&](std::size_t index) {
            totals[jobs::Scheduler::worker_index()] += heights[index];
        });
    });
    chain.fence();
    chain.add("publish", [&, cancel] {
        if (cancel.is_cancelled()) return;
        trace::info("the tallest is ", tallest, " m, and all together ", std::reduce(totals.begin(), totals.end()),
                    " m");
    });

    scheduler.run_until(chain.finish());

    if (argument_count < 2) return 0;
    const Result<> written = trace::write(arguments[1]);
    if (!written) trace::error(written.error().message);
    return written ? 0 : 1;
}
