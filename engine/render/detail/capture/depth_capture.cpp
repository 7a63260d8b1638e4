#include <sprawl/render/detail/capture/depth_capture.h>
#include <sprawl/render/detail/capture/depth_shader.h>
#include <sprawl/render/detail/frame_resources.h>

namespace sprawl::render {
namespace {

uint cells_in(uint2 size, uint level) {
    const uint2 cells = pyramid_layout(size).size(level);
    return cells.x * cells.y;
}

}  // namespace

Result<> DepthCapture::open(gpu::Device& device) {
    for (Picture& picture : pictures_) {
        picture.farthest = SPRAWL_TRY(gpu::Buffer::create(
            device, memory::pools::gpu, scene::CoarseDepth::kMaxCells * sizeof(float), gpu::Placement::readback));
    }
    return {};
}

void DepthCapture::begin_frame(const scene::Snapshot& snapshot, uint2 size, bool is_wanted) {
    if (snapshot.is_cut) pictures_[latest_].level.reset();
    Picture& picture = pictures_[latest_ ^= 1];
    picture.camera = snapshot.camera;
    picture.size = size;
    picture.level.reset();
    for (uint level = 0; is_wanted && level < kPyramidLevels && !picture.level; ++level) {
        if (cells_in(size, level) <= scene::CoarseDepth::kMaxCells) picture.level = level;
    }
}

void DepthCapture::add_pass(const FrameContext& frame, const FrameResources& resources) const {
    const Picture& picture = pictures_[latest_];
    if (!picture.level) return;
    const auto farthest = frame.graph.import <float>("coarse depth", picture.farthest.range());
    const uint count = cells_in(picture.size, *picture.level);
    graph::Pass pass = frame.graph.pass("capture");
    pass.dispatch_over<copy_coarse_depth>(count,
                                          {pass.read(resources.geometry.visibility.pyramid), pass.write(farthest),
                                           pyramid_layout(picture.size).start(*picture.level), count});
}

void DepthCapture::read(scene::CoarseDepth& depth) const {
    const Picture& picture = pictures_[latest_ ^ 1];
    depth.farthest.clear();
    if (!picture.level) return;
    const auto* farthest = reinterpret_cast<const float*>(picture.farthest.range().host);
    depth.farthest.assign(farthest, farthest + cells_in(picture.size, *picture.level));
    depth.camera = picture.camera;
    depth.picture = picture.size;
    depth.cell_pixels = 1u << (kFirstCellShift + *picture.level);
    depth.row_cells = pyramid_layout(picture.size).size(*picture.level).x;
}

}  // namespace sprawl::render
