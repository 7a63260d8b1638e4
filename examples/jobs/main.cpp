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

    Vector<int> heights{memory::pools::streaming};
    int tallest = 0;
    int total = 0;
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
            [&] { std::println("converted {} buildings", heights.size()); });
    });

    // These two write separate variables, so they may overlap.
    chain.add_parallel("tallest", [&] { tallest = std::ranges::max(heights); });
    chain.add_parallel("total", [&] { total = std::accumulate(heights.begin(), heights.end(), 0); });
    chain.fence();
    chain.add("publish", [&, cancel] {
        if (!cancel.is_cancelled()) std::println("the tallest is {} m, and all together {} m", tallest, total);
    });

    scheduler.run_until(chain.finish());

    if (argument_count < 2) return 0;
    const Result<> written = trace::write(arguments[1]);
    if (!written) trace::error(written.error().message);
    return written ? 0 : 1;
}
