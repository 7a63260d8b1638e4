#pragma once

#include <sprawl/trace/log.h>

#include <algorithm>
#include <string_view>
#include <utility>

namespace sprawl::world::detail {

/// The share of the streaming distances that there is room for. It falls at once, and rises only as observers travel.
class DetailLevel {
public:
    /// Below this share of every limit, there is room to grow.
    static constexpr double kShareUsedToGrow = 0.6;

    [[nodiscard]] float share() const { return share_; }

    /// Returns false if distances, which are also multiplied by `asked_scale`, are already as short as they may be.
    bool shrink(std::string_view what_is_full, float asked_scale, double travelled) {
        if (!std::exchange(has_warned_, true)) {
            trace::warn(what_is_full, " too small for all that is in range, so distant things are left out");
        }
        resized_at_ = travelled;
        if (share_ * asked_scale <= kSmallestDistanceScale) return false;
        share_ *= kShrinkFactor;
        return true;
    }

    [[nodiscard]] bool may_grow(double travelled) const {
        return share_ < 1 && travelled >= resized_at_ + kMetresBetweenGrowth;
    }
    void grow(double travelled) {
        resized_at_ = travelled;
        share_ = std::min(share_ * kGrowthFactor, 1.0f);
    }
    void reset() {
        share_ = 1;
        resized_at_ = 0;
    }

private:
    static constexpr float kShrinkFactor = 0.8f;
    static constexpr float kGrowthFactor = 1.1f;
    static constexpr float kSmallestDistanceScale = 1.0f / 64;
    static constexpr double kMetresBetweenGrowth = 50;

    float share_ = 1;
    double resized_at_ = 0;
    bool has_warned_ = false;
};

}  // namespace sprawl::world::detail
