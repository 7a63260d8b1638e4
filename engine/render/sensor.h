#pragma once

#include <sprawl/memory/containers.h>
#include <sprawl/render/layer.h>
#include <sprawl/scene/camera.h>

namespace sprawl::render {

constexpr uint kMaxSensorSide = 4096;

/// A further camera with a picture of its own, drawn as the main view is, but with no rays.
struct Sensor {
    /// From 1 to scene::kMaxSensors. It keeps its histories for as long as every frame has this number.
    uint number = 1;
    scene::Camera camera{};
    uint2 size{1280u, 720u};                    ///< Each side is from 1 to kMaxSensorSide.
    StaticVector<Layer, kLayerCount> layers{};  ///< This and the next are as in FrameOutput.
    bool keeps_jitter = false;
    bool is_cut = false;  ///< Starts its own histories afresh, as Snapshot::is_cut does all.
};

}  // namespace sprawl::render
