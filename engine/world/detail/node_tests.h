#pragma once

#include <sprawl/world/detail/residency.h>

namespace sprawl::world::detail {

/// Finds the nodes in range. A sector is tested with a margin, and then left alone until an observer has travelled
/// that.
class NodeTests {
public:
    explicit NodeTests(std::span<const format::SectorInfo> sectors);

    void move_to(std::span<const Observer> observers);
    void forget_observers();
    /// Metres so far, by whichever observer moved most in each update.
    [[nodiscard]] double travelled() const { return travelled_; }

    /// Lists the sectors that are due, and returns how many jobs they make.
    std::size_t plan(Residency& residency, const DistanceScales& scales);
    /// Threads: all of a plan's jobs may run at once.
    void run(std::size_t job, const Attacher& attacher, const DistanceScales& scales);
    void mark_changed(Attacher& attacher) const;

private:
    struct Test {
        std::uint32_t sector;
        bool has_changed = false;
        float margin = 0;
    };
    struct Appointment {
        double due_at;  ///< In metres travelled.
        std::uint32_t sector;
    };

    void enrol(std::uint32_t sector);

    std::span<const format::SectorInfo> sectors_;
    StaticVector<Probe, kMaxObservers> probes_;
    double travelled_ = 0;
    std::uint32_t scales_version_ = 0;  ///< Of the last plan; 0 if every sector is due.
    /// Packed, so that a frame reads no more of it in a larger world. An inactive sector leaves when it falls due.
    Vector<Appointment> schedule_{memory::pools::streaming};
    BitSet scheduled_;
    Vector<Test> tests_{memory::pools::streaming};
    Vector<std::uint32_t> job_starts_{memory::pools::streaming};  ///< Into `tests_`, and last its size.
};

/// Where an observer will be after `seconds`, relative to where it is.
[[nodiscard]] float3 look_ahead(const Observer& observer, float seconds);

}  // namespace sprawl::world::detail
