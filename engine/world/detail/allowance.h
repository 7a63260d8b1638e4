#pragma once

#include <sprawl/world/streamer.h>

#include <algorithm>

namespace sprawl::world::detail {

/// Spends a budget's work and time during one update.
class Allowance {
public:
    explicit Allowance(Budget& budget) : work_left_{budget.work} {
        if (budget.time) deadline_ = Clock::now() + *budget.time;
    }

    [[nodiscard]] bool is_spent() const { return work_left_ == 0; }

    void spend(std::uint32_t work) {
        work_left_ -= std::min(work, work_left_);
        if (!deadline_ || (work_since_clock_ += work) < kWorkBetweenClocks) return;
        work_since_clock_ = 0;
        if (Clock::now() >= *deadline_) work_left_ = 0;
    }

private:
    using Clock = std::chrono::steady_clock;
    static constexpr std::uint32_t kWorkBetweenClocks = 128;

    std::uint32_t& work_left_;
    std::optional<Clock::time_point> deadline_;
    std::uint32_t work_since_clock_ = 0;
};

}  // namespace sprawl::world::detail
