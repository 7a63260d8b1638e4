#pragma once

#include <sprawl/jobs/cancel_token.h>
#include <sprawl/jobs/counter.h>
#include <sprawl/jobs/detail/job.h>

namespace sprawl::jobs {

/// Describes a chain of jobs, which starts on the process's `Scheduler` at `finish` or when the builder is destroyed.
///
///     Builder chain{Priority::background};
///     chain.wait_for(token.ready());
///     chain.add_parallel("sector.meshes", [this] { decode_meshes(); });
///     chain.add_parallel("sector.shapes", [this] { build_shapes(); });
///     chain.fence();
///     chain.add("sector.publish", [this] { publish(); });
///
/// Names are string literals. Functions may be move-only, and are destroyed before the next step starts.
/// Threads: any thread may build, but a builder belongs to one. No call waits or fails.
class Builder {
public:
    explicit Builder(Priority priority = Priority::normal) : priority_{priority} {}
    Builder(const Builder&) = delete;
    ~Builder() { finish(); }

    /// Inside a job, a builder with that job's priority. The job counts as finished, and its captures are destroyed,
    /// only when these children are. The builder must finish before the job returns.
    [[nodiscard]] static Builder children();

    /// Runs after everything added before, and before everything added after.
    template <class Function>
    void add(const char* name, Function&& function) {
        // Most chains have one job, which needs no room for more.
        add_step(chain_ ? packer_.make(name, std::forward<Function>(function))
                        : detail::make_job<detail::Job>(name, std::forward<Function>(function)));
    }

    /// Runs side by side with its neighbours from `add_parallel`, up to the next `fence` or any other call.
    template <class Function>
    void add_parallel(const char* name, Function&& function) {
        add_beside(detail::make_job<detail::Job>(name, std::forward<Function>(function)));
    }

    /// What is added next runs after everything added so far.
    void fence() { leader_ = nullptr; }

    /// As `add`, on the thread that made the scheduler, while that thread is in `run_until`.
    template <class Function>
    void add_on_main_thread(const char* name, Function&& function) {
        add(name, std::forward<Function>(function));
        last_step_->on_main_thread = true;
    }

    /// As `add`, but calls `body(index)` for each index below `count`, on many workers at once.
    template <class Body>
    void parallel_for(const char* name, std::size_t count, Body body) {
        parallel_for_batches(name, count, 0, [body = std::move(body)](std::size_t begin, std::size_t end) {
            for (std::size_t index = begin; index < end; ++index) body(index);
        });
    }

    /// The same, and then calls `epilogue()` once, even if `count` is zero.
    template <class Body, class Epilogue>
    void parallel_for(const char* name, std::size_t count, Body body, Epilogue&& epilogue) {
        parallel_for(name, count, std::move(body));
        add(name, std::forward<Epilogue>(epilogue));
    }

    /// Calls `body(begin, end)` for each run of `batch` indices: the same runs at any worker count.
    /// A batch of zero lets the scheduler choose them.
    template <class Body>
    void parallel_for_batches(const char* name, std::size_t count, std::size_t batch, Body&& body) {
        add_loop(detail::make_job<detail::Loop>(name, std::forward<Body>(body)), count, batch);
    }

    /// What is added next also runs after `counter` is done. No worker is held up meanwhile.
    void wait_for(Counter counter);
    /// What is added next also runs after the returned deferral is completed.
    [[nodiscard]] Deferral defer();

    /// Starts the chain and leaves the builder empty. Drop the counter to fire and forget.
    Counter finish();

private:
    Builder(Priority priority, detail::Chain* parent) : priority_{priority}, parent_{parent} {}

    void adopt(detail::Job* job);
    void add_step(detail::Job* job);
    void add_beside(detail::Job* job);
    void add_loop(detail::Loop* loop, std::size_t count, std::size_t batch);

    Priority priority_;
    detail::Chain* parent_ = nullptr;
    detail::Chain* chain_ = nullptr;
    detail::StepPacker packer_;
    detail::Job* last_step_ = nullptr;
    detail::Job* leader_ = nullptr;  ///< Of the open run of parallel jobs.
};

}  // namespace sprawl::jobs
