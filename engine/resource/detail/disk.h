#pragma once

#include <sprawl/resource/detail/disk_costs.h>
#include <sprawl/resource/detail/file.h>

#include <chrono>
#include <condition_variable>
#include <mutex>

namespace sprawl::resource::detail {

/// The file as the reader meets it. It counts and times the reads. A simulation only holds their results back, so that
/// the reader learns of it as it would of a real disk: by the clock.
/// Threads: simulate(), traffic() and close() from any; the rest from one at a time.
class Disk {
public:
    Disk(Unique<File> file, std::size_t part_count);

    void simulate(const DiskSimulation& simulation);
    [[nodiscard]] DiskTraffic traffic();
    /// Reads fail with `cancelled` from now on, and so do those that the simulation holds back.
    void close();

    /// Call it once for each load. Returns whether the simulation makes the part unreadable this time.
    [[nodiscard]] bool start_load(std::uint32_t part);

    /// As File::read_all().
    template <class OnRead>
    void read_all(std::span<const Extent> extents, OnRead on_read) {
        const Plan plan = start(extents);
        if (plan.is_cancelled) {
            for (std::size_t index = 0; index < extents.size(); ++index) on_read(index, cancelled());
            return;
        }
        if (plan.ends.empty()) {
            file_->read_all(extents, on_read);
        } else {
            std::array<Result<>, kMaxReadsAtOnce> results;
            file_->read_all(extents, [&](std::size_t index, const Result<>& result) { results[index] = result; });
            for (std::size_t index = 0; index < extents.size(); ++index) {
                on_read(index, sleep_until(plan.ends[index]) ? results[index] : cancelled());
            }
        }
        fit_.add(plan.seeks, plan.bytes, std::chrono::duration<double>{Clock::now() - plan.start}.count());
    }

    [[nodiscard]] std::uint64_t head() const { return head_; }
    [[nodiscard]] DiskCosts costs() const { return fit_.costs(); }

private:
    using Clock = std::chrono::steady_clock;

    struct Plan {
        Clock::time_point start = Clock::now();
        std::uint64_t seeks = 0;
        std::uint64_t bytes = 0;
        StaticVector<Clock::time_point, kMaxReadsAtOnce> ends;  ///< Of each read, if a slow disk is simulated.
        bool is_cancelled = false;
    };

    [[nodiscard]] static Result<> cancelled() { return fail(ErrorCode::cancelled, "the file was closed"); }
    [[nodiscard]] Plan start(std::span<const Extent> extents);
    /// Returns false, early, if it is closed.
    [[nodiscard]] bool sleep_until(Clock::time_point time);

    Unique<File> file_;
    std::uint64_t head_ = 0;
    DiskCostFit fit_;
    Vector<std::uint32_t> simulated_loads_;  ///< By part.

    std::mutex mutex_;
    std::condition_variable closed_;
    DiskSimulation simulation_;
    DiskTraffic traffic_;
    bool is_closed_ = false;
};

}  // namespace sprawl::resource::detail
