#include "benchmarks.h"

#include <sprawl/core/hash.h>
#include <sprawl/jobs/builder.h>
#include <sprawl/jobs/scheduler.h>

#include <taskflow/taskflow.hpp>
#include <tbb/flow_graph.h>
#include <tbb/parallel_for.h>
#include <tbb/task_group.h>

#include <deque>
#include <numeric>

namespace sprawl::bench {
namespace {

constexpr std::size_t kJobs = 100'000;

/// The work itself, the same for every scheduler.
class Work {
public:
    auto tiny_job(std::size_t index) {
        return [this, index] { results_[index] = index; };
    }
    /// Gives the right sum only if the jobs run in order.
    auto chained_job(std::size_t index) {
        return [this, index] { results_[index + 1] = results_[index] + 1; };
    }

    /// Most items take a few steps, one in 64 takes up to a thousand, and the first tenth are four times as slow.
    [[gnu::noinline]] void uneven_item(std::size_t index) {
        std::uint64_t value = hash_mix(index);
        const std::size_t steps = (value % 64 == 0 ? value >> 54 : value >> 60) * (index < kJobs / 10 ? 4 : 1);
        for (std::size_t step = 0; step < steps; ++step) value = hash_mix(value);
        results_[index] = value;
    }

    std::function<std::uint64_t()> checked(auto run) {
        return [this, run] {
            std::ranges::fill(results_, 0);
            run();
            return std::reduce(results_.begin(), results_.end());
        };
    }

private:
    std::vector<std::uint64_t> results_ = std::vector<std::uint64_t>(kJobs + 1);
};

void run(jobs::Builder& chain) { jobs::Scheduler::current().run_until(chain.finish()); }

void compare_fan_out(Comparisons& comparisons, Work& work, tf::Executor& executor) {
    const auto ours = [&] {
        jobs::Builder chain;
        for (std::size_t index = 0; index < kJobs; ++index) chain.add_parallel("tiny", work.tiny_job(index));
        run(chain);
    };
    const auto task_group = [&] {
        tbb::task_group group;
        for (std::size_t index = 0; index < kJobs; ++index) group.run(work.tiny_job(index));
        group.wait();
    };
    const auto graph = [&] {
        tf::Taskflow flow;
        for (std::size_t index = 0; index < kJobs; ++index) flow.emplace(work.tiny_job(index));
        executor.run(flow).wait();
    };
    const auto async = [&] {
        executor.silent_async([&] {  // From a worker, tasks go to its own queue.
            for (std::size_t index = 0; index < kJobs; ++index) executor.silent_async(work.tiny_job(index));
        });
        executor.wait_for_all();
    };
    comparisons.compare("jobs_fan_out", kJobs, work.checked(ours),
                        {{"oneTBB", work.checked(task_group)},
                         {"Taskflow", work.checked(graph)},
                         {"Taskflow async", work.checked(async)}});
}

void compare_chain(Comparisons& comparisons, Work& work, tf::Executor& executor) {
    const auto ours = [&] {
        jobs::Builder chain;
        for (std::size_t index = 0; index < kJobs; ++index) chain.add("tiny", work.chained_job(index));
        run(chain);
    };
    const auto flow_graph = [&] {
        using tbb::flow::continue_msg;
        tbb::flow::graph graph;
        std::deque<tbb::flow::continue_node<continue_msg>> nodes;
        for (std::size_t index = 0; index < kJobs; ++index) {
            nodes.emplace_back(graph, [job = work.chained_job(index)](continue_msg) { job(); });
            if (index > 0) tbb::flow::make_edge(nodes[index - 1], nodes[index]);
        }
        nodes.front().try_put({});
        graph.wait_for_all();
    };
    const auto graph = [&] {
        tf::Taskflow flow;
        tf::Task last = flow.emplace(work.chained_job(0));
        for (std::size_t index = 1; index < kJobs; ++index) last = flow.emplace(work.chained_job(index)).succeed(last);
        executor.run(flow).wait();
    };
    comparisons.compare("jobs_chain", kJobs, work.checked(ours),
                        {{"oneTBB", work.checked(flow_graph)}, {"Taskflow", work.checked(graph)}});
}

void compare_parallel_for(Comparisons& comparisons, Work& work) {
    const auto ours = [&] {
        jobs::Builder chain;
        chain.parallel_for("uneven", kJobs, [&](std::size_t index) { work.uneven_item(index); });
        run(chain);
    };
    const auto peer = [&] { tbb::parallel_for(0uz, kJobs, [&](std::size_t index) { work.uneven_item(index); }); };
    comparisons.compare("jobs_parallel_for", kJobs, work.checked(ours), {{"oneTBB", work.checked(peer)}});
}

}  // namespace

void compare_jobs(Comparisons& comparisons) {
    const jobs::Scheduler scheduler;
    tf::Executor executor{scheduler.worker_count()};
    tbb::task_arena arena{static_cast<int>(scheduler.worker_count())};
    Work work;
    arena.execute([&] {
        compare_fan_out(comparisons, work, executor);
        compare_chain(comparisons, work, executor);
        compare_parallel_for(comparisons, work);
    });
}

}  // namespace sprawl::bench
