#pragma once

#include <sprawl/graph/graph.h>
#include <sprawl/render/frame_data.h>
#include <sprawl/render/settings.h>
#include <sprawl/scene/snapshot.h>

namespace sprawl::render {

struct FrameResources;

/// What every effect is given to add the passes of one view.
struct FrameContext {
    graph::Graph& graph;
    const Settings& settings;
    const scene::Snapshot& snapshot;
    const scene::Camera& camera;
    const scene::SeenEffects& effects;  ///< The snapshot's, for this camera.
    const FrameData& data;
    graph::Buffer<FrameData> constants;  ///< `data` on the GPU.

    [[nodiscard]] uint2 size() const { return data.camera.view.size; }
};

constexpr VkFormat kLightFormat = VK_FORMAT_R16G16B16A16_SFLOAT;
/// Half the bytes, for light that is not accumulated over frames.
constexpr VkFormat kCoarseLightFormat = VK_FORMAT_B10G11R11_UFLOAT_PACK32;

}  // namespace sprawl::render
