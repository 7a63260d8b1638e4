#pragma once

#include <sprawl/ai/detail/street_map.h>
#include <sprawl/ai/route.h>

namespace sprawl::ai::detail {

/// Which lanes and junctions lie on the route ahead of a focus, and how soon it could be there.
/// Threads: follow() and restart() run alone, and the rest may run together.
class ClearWay {
public:
    ClearWay(const StreetMap& map, memory::Pool& pool);

    /// In each step. With no route, nothing is in the way.
    void follow(const Route* route, float metres_per_second);
    void restart() { route_ = nullptr; }

    /// How far along the route a lane or a turn is first touched; kFar if it is not, and 0 if the focus is on it.
    [[nodiscard]] float metres_to(std::uint32_t lane) const { return metres_to(lanes_[lane]); }
    [[nodiscard]] bool is_reserved(std::uint32_t lane) const { return metres_to(lane) < kFar; }
    /// Whether a car that took this turn now, or someone who started to cross here, might meet the focus.
    [[nodiscard]] bool holds_turn(std::uint32_t turn) const { return metres_to(turn) < 30 + 8 * speed_; }
    [[nodiscard]] bool holds_crossings(std::uint32_t junction) const {
        return metres_to(junctions_[junction]) < 30 + 11 * speed_;
    }

private:
    /// Readings of an odometer that never runs backwards, so that old marks lapse by themselves.
    struct Mark {
        std::uint32_t first = 0;
        std::uint32_t last = 0;
    };

    [[nodiscard]] float metres_to(Mark mark) const {
        return mark.last < here_ ? kFar : float(max(mark.first, here_) - here_);
    }
    void mark_at(std::uint32_t reading);

    const StreetMap& map_;
    Vector<Mark> lanes_;
    Vector<Mark> junctions_;
    const Route* route_ = nullptr;
    std::uint32_t starts_ = 0;
    std::uint32_t at_start_ = 0;
    std::uint32_t here_ = 1;
    std::uint32_t marked_to_ = 0;
    float speed_ = 0;
};

}  // namespace sprawl::ai::detail
