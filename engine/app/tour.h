#pragma once

#include <sprawl/ai/route.h>
#include <sprawl/scene/camera.h>

#include <optional>

namespace sprawl::app {

struct TourOptions {
    float metres_per_second = 14;
    std::optional<float2> start;  ///< X and Z. The world's densest spot if not given.
    float aspect_ratio = 16.0f / 9.0f;
};

/// A camera that drives along the roads, or circles a world that has none. The same calls give the same cameras.
/// Threads: one job at a time.
class Tour {
public:
    Tour(const format::Manifest& manifest, const format::Roads& roads, const TourOptions& options);

    void advance(float seconds);
    /// Goes on from somewhere else.
    void teleport();
    /// Goes on from the street closest to `position`.
    void rejoin(WorldPosition position);

    [[nodiscard]] const scene::Camera& camera() const { return camera_; }
    /// In metres a second.
    [[nodiscard]] float3 velocity() const;
    [[nodiscard]] bool follows_roads() const { return route_ != nullptr; }
    /// Null in a world that it circles.
    [[nodiscard]] ai::Route* route() const { return route_.get(); }

private:
    void place_camera();

    Aabb bounds_;
    TourOptions options_;
    Unique<ai::Route> route_;
    float bearing_;  ///< Of the orbit.
    scene::Camera camera_;
};

}  // namespace sprawl::app
