#pragma once

#include <sprawl/app/input.h>
#include <sprawl/scene/camera.h>

namespace sprawl::app {

/// A camera that flies as the user steers it, and stays level. Threads: one job at a time.
class FreeCamera {
public:
    FreeCamera(const scene::Camera& start, float metres_per_second);

    void steer(const Input& input, float seconds);

    [[nodiscard]] const scene::Camera& camera() const { return camera_; }
    /// In metres a second.
    [[nodiscard]] float3 velocity() const { return velocity_; }

private:
    scene::Camera camera_;
    float metres_per_second_;
    float bearing_;
    float pitch_;
    float3 velocity_{};
};

}  // namespace sprawl::app
