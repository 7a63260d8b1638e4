#pragma once

#include <sprawl/gpu/frame.h>
#include <sprawl/render/frame_context.h>
#include <sprawl/scene/coarse_depth.h>

namespace sprawl::render {

/// Reads back a coarse level of the depth pyramid. It is always that of the last frame but one, which has always
/// finished when the next may be drawn, so what is read never depends on timing.
class DepthCapture {
public:
    [[nodiscard]] Result<> open(gpu::Device& device);

    /// `size` is the view's, in pixels.
    void begin_frame(const scene::Snapshot& snapshot, uint2 size, bool is_wanted);
    void add_pass(const FrameContext& frame, const FrameResources& resources) const;
    void read(scene::CoarseDepth& depth) const;

private:
    struct Picture {
        gpu::Buffer farthest;
        scene::Camera camera;
        uint2 size{};
        std::optional<uint> level;  ///< Nothing if there is no picture.
    };

    std::array<Picture, 2> pictures_;
    std::size_t latest_ = 0;
};

}  // namespace sprawl::render
