#pragma once

#include <sprawl/graph/nodes.h>
#include <sprawl/render/detail/capture/depth_capture.h>
#include <sprawl/render/detail/capture/layer_capture.h>
#include <sprawl/render/detail/frame_resources.h>
#include <sprawl/render/detail/view_state.h>

namespace sprawl::render {

class TracedScene;

/// All that a frame's nodes read. It does not change while they run.
struct FrameInputs {
    scene::Snapshot snapshot;                  ///< Without its changes.
    StaticVector<ViewState, kMaxViews> views;  ///< The main one first, even if it is not drawn.
    const LayerCapture* capture = nullptr;
    const DepthCapture* depth = nullptr;
    TracedScene* traced = nullptr;  ///< Null unless the main view is drawn with rays.
};

/// The graph's blackboard.
struct FrameState {
    struct View {
        graph::Buffer<FrameData> constants;
        FrameResources resources;
    };

    FrameResources shared;
    std::array<View, kMaxViews> views;
};

/// Every view's nodes, merged. `present` runs last, once every list has been sent.
[[nodiscard]] graph::Nodes make_frame_nodes(const FrameInputs& inputs, graph::Work<> present);

}  // namespace sprawl::render
