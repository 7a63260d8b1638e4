#pragma once

#include <sprawl/ai/detail/surroundings.h>

namespace sprawl::ai::detail {

/// How much there is to see of an agent. Far off but in view, one takes a second to come or go.
class Presence {
public:
    void arrive(const Surroundings& around, WorldPosition position) { whole_at_ = end_of_fade(around, position); }
    void leave(const Surroundings& around, WorldPosition position) {
        is_leaving_ = true;
        gone_at_ = end_of_fade(around, position);
    }

    [[nodiscard]] bool is_leaving() const { return is_leaving_; }
    [[nodiscard]] bool has_gone(std::uint32_t step) const { return is_leaving_ && step >= gone_at_; }
    /// From 0 to 1, `blend` of the way through a step.
    [[nodiscard]] float at(std::uint32_t step, float blend) const {
        const auto until = [&](std::uint32_t then) { return (float(std::int32_t(then - step)) - blend) / kSteps; };
        return saturate(min(1 - until(whole_at_), is_leaving_ ? until(gone_at_) : 1));
    }

private:
    static constexpr std::uint32_t kSteps = 60;

    static std::uint32_t end_of_fade(const Surroundings& around, WorldPosition position) {
        return around.step + (around.is_in_view(position) ? kSteps : 0);
    }

    std::uint32_t whole_at_ = 0;
    std::uint32_t gone_at_ = 0;
    bool is_leaving_ = false;
};

}  // namespace sprawl::ai::detail
