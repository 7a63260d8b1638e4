#include <sprawl/core/hash.h>
#include <sprawl/memory/pools.h>
#include <sprawl/resource/detail/disk.h>

namespace sprawl::resource::detail {

Disk::Disk(Unique<File> file, std::size_t part_count)
    : file_{std::move(file)}, simulated_loads_(part_count, 0u, memory::pools::archives) {}

void Disk::simulate(const DiskSimulation& simulation) {
    const std::scoped_lock lock{mutex_};
    simulation_ = simulation;
}

DiskTraffic Disk::traffic() {
    const std::scoped_lock lock{mutex_};
    return traffic_;
}

void Disk::close() {
    const std::scoped_lock lock{mutex_};
    is_closed_ = true;
    closed_.notify_one();
}

bool Disk::start_load(std::uint32_t part) {
    const std::scoped_lock lock{mutex_};
    ++traffic_.parts;
    if (simulation_.error_share == 0) return false;
    const std::uint64_t dice = hash_combine(part, simulated_loads_[part]++);
    return static_cast<double>(dice >> 32) * 0x1p-32 < simulation_.error_share;
}

Disk::Plan Disk::start(std::span<const Extent> extents) {
    const std::scoped_lock lock{mutex_};
    if (is_closed_) return {.is_cancelled = true};
    const double speed = simulation_.megabytes_per_second * 1_MB;
    const DiskCosts simulated{simulation_.seek_milliseconds / 1000, speed > 0 ? 1 / speed : 0};
    Plan plan;
    for (const auto& [offset, into] : extents) {
        plan.seeks += std::exchange(head_, offset + into.size()) != offset ? 1 : 0;
        plan.bytes += into.size();
        if (simulated.seconds(1, 1) == 0) continue;
        constexpr double kLongestSeconds = 1e9;  // More would overflow the clock.
        const std::chrono::duration<double> busy{std::min(simulated.seconds(plan.seeks, plan.bytes), kLongestSeconds)};
        plan.ends.push_back(plan.start + std::chrono::ceil<Clock::duration>(busy));
    }
    traffic_.reads += extents.size();
    traffic_.seeks += plan.seeks;
    traffic_.bytes += plan.bytes;
    return plan;
}

bool Disk::sleep_until(Clock::time_point time) {
    std::unique_lock lock{mutex_};
    return !closed_.wait_until(lock, time, [this] { return is_closed_; });
}

}  // namespace sprawl::resource::detail
