// A particle's path, as a function of its age. Nothing is stepped, so a path is the same at any frame rate, and costs
// nothing while no one looks.
#pragma once

#include <sprawl/math/functions.h>

#include <optional>

namespace sprawl::effects::detail {

struct Body {
    float3 position{};
    float3 velocity{};
};

/// The acceleration is `lift` upwards, less `drag` times the velocity through the air.
struct Medium {
    float lift = 0;
    float drag = 0;
    float3 wind{};
};

[[nodiscard]] Body fly(const Body& start, const Medium& medium, float seconds);

/// When a flight first comes down to the height `ground`, if that is within `seconds`.
[[nodiscard]] std::optional<float> landing_time(const Body& start, const Medium& medium, float ground, float seconds);

struct Bounced {
    Body body;
    float moving_seconds = 0;
};

/// Each landing keeps `bounce` of the velocity, and the third is the last.
[[nodiscard]] Bounced fly_and_bounce(Body body, const Medium& medium, float ground, float bounce, float seconds);

}  // namespace sprawl::effects::detail
