#include <sprawl/world/detail/node_tests.h>

namespace sprawl::world::detail {
namespace {

constexpr float kLookAheadSeconds = 0.5f;
constexpr float kFastestMetresPerSecond = 250;
constexpr std::size_t kNodesInAJob = 16384;

constexpr float kMarginShareOfDistance = 1.0f / 64;
constexpr float kLeastMarginMetres = 2, kMostMarginMetres = 32;

}  // namespace

float3 look_ahead(const Observer& observer, float seconds) {
    return observer.velocity * (seconds / max(length(observer.velocity) / kFastestMetresPerSecond, 1.0f));
}

NodeTests::NodeTests(std::span<const format::SectorInfo> sectors)
    : sectors_{sectors}, scheduled_{sectors.size(), memory::pools::streaming} {
    schedule_.reserve(sectors.size());
    tests_.reserve(sectors.size());
    job_starts_.reserve(sectors.size() + 1);
}

void NodeTests::move_to(std::span<const Observer> observers) {
    const bool are_new = probes_.size() != observers.size();
    probes_.resize(observers.size());
    float farthest = 0;
    for (std::size_t index = 0; index < observers.size(); ++index) {
        const float3 half_way = look_ahead(observers[index], kLookAheadSeconds / 2);
        const Probe after{translated(observers[index].position, half_way), length(half_way)};
        const Probe before = std::exchange(probes_[index], after);
        farthest =
            max(farthest, length(offset_between(before.centre, after.centre)) + abs(after.radius - before.radius));
    }
    if (are_new) scales_version_ = 0;
    travelled_ += are_new ? 0 : farthest;
}

void NodeTests::forget_observers() {
    probes_.clear();
    travelled_ = 0;
}

void NodeTests::enrol(std::uint32_t sector) {
    if (scheduled_.test(sector)) {
        std::ranges::find(schedule_, sector, &Appointment::sector)->due_at = 0;
    } else {
        scheduled_.set(sector);
        schedule_.push_back({0, sector});
    }
}

std::size_t NodeTests::plan(Residency& residency, const DistanceScales& scales) {
    const bool are_all_due = std::exchange(scales_version_, scales.version()) != scales.version();
    residency.newly_active().for_each([this](std::uint32_t sector) { enrol(sector); });
    residency.newly_active().clear();

    tests_.clear();
    job_starts_.clear();
    std::size_t nodes_in_job = kNodesInAJob;
    for (std::size_t index = schedule_.size(); index-- > 0;) {
        auto& [due_at, sector] = schedule_[index];
        if (!are_all_due && travelled_ < due_at) continue;
        if (!residency.active().test(sector)) {
            scheduled_.reset(sector);
            schedule_[index] = schedule_.back();
            schedule_.pop_back();
            continue;
        }
        if (nodes_in_job >= kNodesInAJob) {
            job_starts_.push_back(std::uint32_t(tests_.size()));
            nodes_in_job = 0;
        }
        const format::SectorInfo& info = sectors_[sector];
        nodes_in_job += info.has_proxy() ? 1 : info.node_count();
        const float distance = info.streaming_distance * scales.overall();
        const float margin = clamp(distance * kMarginShareOfDistance, kLeastMarginMetres, kMostMarginMetres);
        tests_.push_back({.sector = sector, .margin = margin});
        // Sectors that arrived together would otherwise fall due together ever after.
        float rest = margin * (1 - float(sector % 16) / 64);
        // A skyline sector comes and goes whole, so nothing can change until an observer reaches its border.
        if (info.has_proxy()) rest = max(rest, abs(metres_out_of_range(info, probes_, margin, scales)));
        due_at = travelled_ + rest;
    }
    job_starts_.push_back(std::uint32_t(tests_.size()));
    return job_starts_.size() - 1;
}

void NodeTests::run(std::size_t job, const Attacher& attacher, const DistanceScales& scales) {
    for (Test& test : std::span{tests_}.subspan(job_starts_[job], job_starts_[job + 1] - job_starts_[job])) {
        test.has_changed = attacher.resident(test.sector)->test_ranges(probes_, test.margin, scales);
    }
}

void NodeTests::mark_changed(Attacher& attacher) const {
    for (const Test& test : tests_) {
        if (test.has_changed) attacher.mark_changed(test.sector);
    }
}

}  // namespace sprawl::world::detail
