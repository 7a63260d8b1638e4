#pragma once

#include <sprawl/render/capture/layer_capture.h>

namespace sprawl::render {

/// The whole frame, from its constants to the finished picture.
[[nodiscard]] graph::Image<float3> add_frame(graph::Graph& graph, const Settings& settings, const scene::Snapshot& snapshot, const FrameData& data,
                                             const LayerCapture& capture);

}  // namespace sprawl::render
