// What every agent may know of the step in hand. It is read-only while they think.
#pragma once

#include <sprawl/ai/detail/plane.h>
#include <sprawl/memory/containers.h>

namespace sprawl::ai::detail {

/// Something in the way that follows no lane: a line with a radius round it.
struct Obstacle {
    WorldPosition position;
    float2 velocity{};
    float2 forward{0, 1};
    float half_line = 0;
    float radius = 0;

    [[nodiscard]] static Obstacle of(WorldPosition position, float2 velocity, float2 forward, float2 half_size) {
        // A car's corners stick out of the rounded shape, which is longer to make up for them.
        const bool is_long = half_size.y > half_size.x;
        return {position, velocity, forward, is_long ? half_size.y - half_size.x * 0.7f : 0, half_size.x};
    }
    [[nodiscard]] bool is_car() const { return half_line > 0; }
    /// From the nearest point of its line to a point that is `offset` from its middle.
    [[nodiscard]] float2 away(float2 offset) const {
        return offset - forward * clamp(dot(offset, forward), -half_line, half_line);
    }
};

/// Further apart than this in height, two things are on different roads.
constexpr float kHeadroom = 2.5f;

struct Surroundings {
    WorldPosition focus;
    float2 focus_velocity{};
    WorldPosition eye;
    float3 gaze{0, 0, -1};
    float cosine_in_view = 0;  ///< Of the angle from the gaze, with a margin.
    /// The focus, if it is solid; cars that have left the lanes; and people who have left the pavement.
    StaticVector<Obstacle, 96> obstacles;
    std::uint32_t step = 0;  ///< Since the last cut.

    [[nodiscard]] float distance_to(WorldPosition position) const { return length(offset_between(focus, position)); }

    [[nodiscard]] bool is_in_view(WorldPosition position) const {
        const float3 offset = offset_between(eye, position);
        return dot(offset, gaze) >= cosine_in_view * length(offset);
    }
    /// Whether something there may come or go unnoticed: never within `near`, and always beyond `sight`.
    [[nodiscard]] bool is_hidden(WorldPosition position, float near, float sight) const {
        const float metres = length(offset_between(eye, position));
        return min(metres, distance_to(position)) > near && (metres > sight || !is_in_view(position));
    }

    [[nodiscard]] bool is_clear(WorldPosition position, float margin) const {
        return std::ranges::none_of(obstacles, [&](const Obstacle& obstacle) {
            return length(obstacle.away(level_offset(obstacle.position, position))) < obstacle.radius + margin;
        });
    }
    void add(const Obstacle& obstacle) {
        if (obstacles.size() < obstacles.capacity()) obstacles.push_back(obstacle);
    }
};

}  // namespace sprawl::ai::detail
