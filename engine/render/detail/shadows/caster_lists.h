#pragma once

#include <sprawl/render/detail/geometry/raster.h>

namespace sprawl::render {

/// For one batch of shadow maps.
struct CasterLists {
    ClusterListBuffers to_cull;
    DrawList to_draw;

    static CasterLists make(const FrameContext& frame, graph::Pass& pass, uint pixels) {
        constexpr uint kMaxCasters = 1u << 19;
        return {ClusterListBuffers::make(frame, pass, kMaxCasters), DrawList::make(frame, pass, kMaxCasters, pixels)};
    }
};

}  // namespace sprawl::render
