#pragma once

#include <sprawl/ai/detail/surroundings.h>
#include <sprawl/ai/schedule.h>

namespace sprawl::ai::detail {

/// Picks the agents that may need drawing, from a table that is small enough to stay in the cache.
/// Threads: note() may run in many jobs, for different agents.
class Shortlist {
public:
    Shortlist(std::uint32_t capacity, memory::Pool& pool)
        : places_(capacity, float2{}, pool), picked_(capacity, 0u, pool) {}

    void note(std::uint32_t agent, WorldPosition position) { places_[agent] = level_offset({}, position); }

    /// Those within `reach` of the eye. Behind it, only those within `mirror_reach`.
    std::span<const std::uint32_t> pick(const Schedule& schedule, const Surroundings& around, WorldPosition eye,
                                        float reach, float mirror_reach) {
        const float3 from = offset_between({}, eye);
        const float height = offset_between(eye, around.focus).y;
        // Only for a level gaze is it plain what is behind.
        const bool is_level =
            abs(around.gaze.y) < 0.5f && abs(height) < 30 && length(offset_between(eye, around.eye)) < 10;
        const float2 gaze = unit_or(level(around.gaze), {});
        const float cosine = is_level ? min(around.cosine_in_view, 0.3f) : -2;
        std::size_t count = 0;
        for (std::uint32_t agent = 0; agent < schedule.end(); ++agent) {
            const float2 offset = places_[agent] - level(from);
            const float metres = length(offset);
            picked_[count] = agent;
            count += int(metres < reach) & (int(metres < mirror_reach) | int(dot(offset, gaze) > cosine * metres)) &
                     int(schedule.contains(agent));
        }
        return {picked_.data(), count};
    }

private:
    Vector<float2> places_;
    Vector<std::uint32_t> picked_;
};

/// Calls `visit(agent)` for each, having asked for its record a little earlier.
template <class Record, class Visit>
void for_each_prefetched(std::span<const std::uint32_t> agents, const Vector<Record>& records, Visit visit) {
    constexpr std::size_t kAhead = 8, kCacheLine = 64;
    for (std::size_t index = 0; index < agents.size(); ++index) {
        const auto* soon = reinterpret_cast<const char*>(&records[agents[std::min(index + kAhead, agents.size() - 1)]]);
        for (std::size_t byte = 0; byte < sizeof(Record); byte += kCacheLine) __builtin_prefetch(soon + byte);
        visit(agents[index]);
    }
}

}  // namespace sprawl::ai::detail
