#include <sprawl/effects/detail/flight.h>

namespace sprawl::effects::detail {

Body fly(const Body& start, const Medium& medium, float seconds) {
    const float3 lift{0.0f, medium.lift, 0.0f};
    if (medium.drag == 0) {
        return {start.position + (start.velocity + lift * (seconds / 2)) * seconds, start.velocity + lift * seconds};
    }
    const float3 terminal = medium.wind + lift / medium.drag;
    const float3 excess = start.velocity - terminal;
    const float left = exp(-medium.drag * seconds);
    return {start.position + terminal * seconds + excess * ((1 - left) / medium.drag), terminal + excess * left};
}

std::optional<float> landing_time(const Body& start, const Medium& medium, float ground, float seconds) {
    Body body = fly(start, medium, seconds);
    if (body.position.y >= ground) return std::nullopt;
    // Newton's method, from the end: a path curves one way only, so it cannot reach the take-off instead.
    constexpr int kMostSteps = 12;
    float time = seconds;
    for (int step = 0; step < kMostSteps && abs(body.position.y - ground) > 1e-5f && body.velocity.y < 0; ++step) {
        time = clamp(time - (body.position.y - ground) / body.velocity.y, 0.0f, seconds);
        body = fly(start, medium, time);
    }
    return time;
}

Bounced fly_and_bounce(Body body, const Medium& medium, float ground, float bounce, float seconds) {
    constexpr int kLandings = 3;
    float flown = 0;
    for (int landing = 0; landing < kLandings; ++landing) {
        const std::optional<float> time = landing_time(body, medium, ground, seconds - flown);
        if (!time) return {fly(body, medium, seconds - flown), seconds};
        body = fly(body, medium, *time);
        body.position.y = ground;
        body.velocity *= float3(bounce, -bounce, bounce);
        flown += *time;
        if (bounce == 0) break;
    }
    return {{body.position}, flown};
}

}  // namespace sprawl::effects::detail
