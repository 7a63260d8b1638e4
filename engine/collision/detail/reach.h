#pragma once

#include <sprawl/math/bounds.h>
#include <sprawl/memory/containers.h>
#include <sprawl/world/observer.h>

#include <span>

namespace sprawl::collision::detail {

/// The boxes round the observers' next seconds of travel, renewed whenever one has moved by some slack. Only level
/// distances count, since bodies fall.
class Reach {
public:
    Reach(float seconds, float slack) : seconds_{seconds}, slack_{slack} {}

    /// Returns whether it was renewed.
    bool follow(std::span<const world::Observer> observers) {
        constexpr float kFarthestAhead = 300;
        StaticVector<Aabb, world::kMaxObservers> boxes;
        for (const world::Observer& observer : observers) {
            const float3 place = offset_between({}, observer.position), ahead = observer.velocity * seconds_;
            boxes.push_back({place, place});
            if (!is_nan(ahead)) boxes.back().grow(place + clamp(ahead, -kFarthestAhead, kFarthestAhead));
        }
        const auto is_near = [this](const Aabb& a, const Aabb& b) {
            return max_lane(max(abs(a.low - b.low), abs(a.high - b.high))) < slack_;
        };
        if (!std::exchange(is_stale_, false) && std::ranges::equal(boxes, boxes_, is_near)) return false;
        boxes_ = boxes;
        return true;
    }
    /// The next follow() renews it.
    void make_stale() { is_stale_ = true; }

    [[nodiscard]] bool is_within(float metres, const Aabb& box) const {
        return std::ranges::any_of(boxes_, [&](const Aabb& own) { return are_within(metres, own, box); });
    }
    [[nodiscard]] bool is_within(float metres, WorldPosition position) const {
        const float3 point = offset_between({}, position);
        return is_within(metres, Aabb{point, point});
    }

    [[nodiscard]] static bool are_within(float metres, const Aabb& a, const Aabb& b) {
        const float3 gap = max(max(a.low - b.high, b.low - a.high), 0.0f);
        return gap.x * gap.x + gap.z * gap.z <= metres * metres;
    }

private:
    float seconds_;
    float slack_;
    bool is_stale_ = true;
    StaticVector<Aabb, world::kMaxObservers> boxes_;
};

}  // namespace sprawl::collision::detail
