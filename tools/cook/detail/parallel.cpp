#include <sprawl/cook/detail/parallel.h>
#include <sprawl/jobs/builder.h>
#include <sprawl/jobs/scheduler.h>

namespace sprawl::cook::detail {
namespace {

/// An exception must not leave a job.
Result<> call(const std::function<Result<>(std::size_t)>& work, std::size_t index) {
    try {
        return work(index);
    } catch (const prefab::SourceFailure& failure) {
        return std::unexpected{failure.error};
    } catch (const std::bad_alloc&) {
        return fail(ErrorCode::over_budget, "out of memory");
    }
}

}  // namespace

memory::Pool& pool() {
    static memory::Pool cook{"cook"};
    return cook;
}

Result<> for_each_index(std::size_t count, const std::function<Result<>(std::size_t)>& work, std::string_view stage,
                        const ProgressCallback& progress) {
    if (count == 0) return {};
    if (progress) progress({stage, 0, count});
    std::atomic<std::size_t> next = 0;
    std::mutex mutex;
    std::size_t done = 0;
    std::map<std::size_t, Error> errors;
    const auto take_indices = [&] {
        for (std::size_t index = next++; index < count; index = next++) {
            const Result<> result = call(work, index);
            const std::scoped_lock lock{mutex};
            if (!result) {
                errors.emplace(index, result.error());
                next = count;
            } else if (progress) {
                progress({stage, ++done, count});
            }
        }
    };

    // A parallel loop over the indices would give each worker a far-off run, whose results would pile up in memory.
    jobs::Scheduler& scheduler = jobs::Scheduler::current();
    jobs::Builder chain{jobs::Priority::background};
    for (std::size_t worker = 0; worker < std::min<std::size_t>(count, scheduler.worker_count()); ++worker) {
        chain.add_parallel("cook", [&take_indices] { take_indices(); });
    }
    scheduler.run_until(chain.finish());
    if (!errors.empty()) return std::unexpected{errors.begin()->second};
    return {};
}

}  // namespace sprawl::cook::detail
