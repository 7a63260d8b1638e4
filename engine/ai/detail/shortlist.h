#pragma once

#include <sprawl/ai/detail/surroundings.h>
#include <sprawl/ai/schedule.h>
#include <sprawl/cast/actors.h>

namespace sprawl::ai::detail {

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

/// Lists the agents that may need drawing, picking them from a table that is small enough to stay in the cache.
/// Threads: note() may run in many jobs, for different agents, and so may list(), for different shares.
template <class Shown>
class Shortlist {
public:
    Shortlist(std::uint32_t capacity, memory::Pool& pool)
        : room_{(capacity / (kRun * cast::kShares) + 1) * kRun},
          places_(capacity, float2{}, pool),
          picked_(std::size_t{room_} * cast::kShares, 0u, pool),
          shown_(picked_.size(), Shown{}, pool) {}

    /// The next id that puts an agent in the share of its neighbours in memory.
    [[nodiscard]] static std::uint32_t id_for(std::uint32_t agent, std::uint32_t& last_id) {
        while (cast::share_of(++last_id) != agent / kRun % cast::kShares) continue;
        return last_id;
    }

    void note(std::uint32_t agent, WorldPosition position) { places_[agent] = level_offset({}, position); }

    /// Gives `show(agent)` of the request's share within `reach` of its eye. Behind that, only within `mirror_reach`.
    template <class Record, class Show>
    std::span<const Shown> list(const Schedule& schedule, const Vector<Record>& records, const Surroundings& around,
                                const cast::Request& request, float reach, float mirror_reach, Show show) {
        const float2 from = level_offset({}, request.eye), gaze = unit_or(level(around.gaze), {});
        float farthest_sensor = 0;
        for (const WorldPosition eye : request.sensor_eyes)
            farthest_sensor = max(farthest_sensor, length(level_offset(request.eye, eye)));
        reach += farthest_sensor;
        // Only for one level gaze is it plain what is behind.
        const bool is_level = request.sensor_eyes.empty() && abs(around.gaze.y) < 0.5f &&
                              abs(offset_between(request.eye, around.focus).y) < 30 &&
                              length(offset_between(request.eye, around.eye)) < 10;
        const float cosine = is_level ? min(around.cosine_in_view, 0.3f) : -2;
        const std::uint32_t share = request.share.value_or(0), stride = kRun * (request.share ? cast::kShares : 1);
        const std::size_t first = std::size_t{room_} * share;
        std::size_t end = first;
        for (std::uint32_t run = kRun * share; run < schedule.end(); run += stride) {
            for (std::uint32_t agent = run; agent < min(run + kRun, schedule.end()); ++agent) {
                const float2 offset = places_[agent] - from;
                const float metres = length(offset);
                picked_[end] = agent;
                end += int(metres < reach) & (int(metres < mirror_reach) | int(dot(offset, gaze) > cosine * metres)) &
                       int(schedule.contains(agent));
            }
        }
        Shown* next = shown_.data() + first;
        for_each_prefetched({picked_.data() + first, end - first}, records,
                            [&](std::uint32_t agent) { *next++ = show(agent); });
        return {shown_.data() + first, end - first};
    }

private:
    static constexpr std::uint32_t kRun = 16;

    std::uint32_t room_;  ///< For each share.
    Vector<float2> places_;
    Vector<std::uint32_t> picked_;
    Vector<Shown> shown_;
};

}  // namespace sprawl::ai::detail
