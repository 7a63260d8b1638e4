#pragma once

#include <sprawl/animation/pose.h>
#include <sprawl/prefab/cast.h>

namespace sprawl::cook::detail {

struct CookedClip {
    [[nodiscard]] format::Clip view() const { return {seconds, joint_count, tracks, times, keys}; }

    float seconds = 0;
    std::uint32_t joint_count = 0;
    std::vector<format::Track> tracks;
    std::vector<float> times;
    std::vector<format::Key> keys;
};

/// Drops the keys that make no difference, and rounds the rest to 16 bits within each track's range.
/// Fails with `bad_input`, whose message gives only the cause.
[[nodiscard]] Result<CookedClip> cook_clip(const prefab::Clip& clip, const animation::Skeleton& skeleton);

/// How fast the lowest joints go backwards, in metres a second.
[[nodiscard]] float measure_speed(const format::Clip& clip, const animation::Skeleton& skeleton);

}  // namespace sprawl::cook::detail
