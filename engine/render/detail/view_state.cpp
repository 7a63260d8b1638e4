#include <sprawl/render/common/camera_data.h>
#include <sprawl/render/detail/view_state.h>
#include <sprawl/render/shadows/shadows.h>

#include <bit>

namespace sprawl::render {

namespace {

bool is_same_view(const scene::Camera& one, const scene::Camera& other) {
    return one.eye == other.eye && one.vertical_fov == other.vertical_fov &&
           std::bit_cast<uint4>(one.orientation) == std::bit_cast<uint4>(other.orientation);
}

}  // namespace

Settings settings_for(const Inset& inset, const Settings& main) {
    Settings settings = main.without_rays();
    settings.size = inset.pixels_in(main.size);
    settings.quality = Quality::low;
    settings.ambient_occlusion = settings.depth_of_field = false;
    settings.debug_view = DebugView::none;
    return settings;
}

FrameData ViewHistory::advance(const ViewState& view, const FrameData& shared, bool is_jittered) {
    const scene::Camera& camera = view.inset.camera;
    if (std::exchange(name_, view.inset.name) != view.inset.name) cut();
    if (number_ == 0) camera_ = camera;
    is_still_ = number_ == 0 || (is_still_ && is_same_view(camera, camera_));

    const uint2 size =
        clamp(uint2(round(float2(view.settings.size) * view.settings.render_scale)), 1u, kMaxPictureSide);
    FrameData data = shared;
    data.camera =
        make_camera_data(camera, std::exchange(camera_, camera), size, is_jittered ? jitter_of(number_) : float2{});
    data.shadows = fit_cascades(view.settings, camera, shared.daylight);
    data.is_still = is_still_;
    data.has_bounce = view.settings.global_illumination;
    if (number_ == 0) data.step_seconds = 0;
    data.number = number_++;
    return data;
}

}  // namespace sprawl::render
