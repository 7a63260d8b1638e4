#pragma once

#include <sprawl/cook/cook.h>
#include <sprawl/memory/pool.h>

#include <map>
#include <mutex>

namespace sprawl::cook::detail {

/// Pays for what the cook and its readers ask of format/. It has no budget.
memory::Pool& pool();

/// Runs `work` for every index on the job system, starting them in order, and returns when all are done.
/// After a failure it starts no more, and gives the error of the lowest index, which is the same in every run.
[[nodiscard]] Result<> for_each_index(std::size_t count, const std::function<Result<>(std::size_t)>& work,
                                      std::string_view stage = {}, const ProgressCallback& progress = {});

/// Passes on results that come from many jobs one at a time, in the order of their indices.
template <class T>
class InOrder {
public:
    explicit InOrder(std::function<Result<>(T)> consume) : consume_(std::move(consume)) {}

    [[nodiscard]] Result<> deliver(std::size_t index, T result) {
        const std::scoped_lock lock{mutex_};
        waiting_.emplace(index, std::move(result));
        while (auto next = waiting_.extract(next_index_)) {
            SPRAWL_TRY(consume_(std::move(next.mapped())));
            ++next_index_;
        }
        return {};
    }

private:
    std::function<Result<>(T)> consume_;
    std::mutex mutex_;
    std::map<std::size_t, T> waiting_;
    std::size_t next_index_ = 0;
};

/// Makes `count` results side by side, and consumes each as soon as those before it have been.
template <class Make, class Consume>
[[nodiscard]] Result<> make_in_order(std::size_t count, std::string_view stage, const ProgressCallback& progress,
                                     Make make, Consume consume) {
    InOrder<typename std::invoke_result_t<Make, std::size_t>::value_type> queue{consume};
    const auto work = [&](std::size_t index) -> Result<> { return queue.deliver(index, SPRAWL_TRY(make(index))); };
    return for_each_index(count, work, stage, progress);
}

/// Makes `count` results side by side.
template <class Make, class T = std::invoke_result_t<Make, std::size_t>::value_type>
[[nodiscard]] Result<std::vector<T>> make_all(std::size_t count, std::string_view stage,
                                              const ProgressCallback& progress, Make make) {
    std::vector<T> made(count);
    const auto work = [&](std::size_t index) -> Result<> {
        made[index] = SPRAWL_TRY(make(index));
        return {};
    };
    SPRAWL_TRY(for_each_index(count, work, stage, progress));
    return made;
}

}  // namespace sprawl::cook::detail
