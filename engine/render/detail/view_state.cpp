#include <sprawl/core/assert.h>
#include <sprawl/render/detail/common/camera_data.h>
#include <sprawl/render/detail/shadows/shadows.h>
#include <sprawl/render/detail/view_state.h>

#include <array>
#include <bit>

namespace sprawl::render {

namespace {

bool is_same_view(const scene::Camera& one, const scene::Camera& other) {
    return one.eye == other.eye && one.vertical_fov == other.vertical_fov &&
           std::bit_cast<uint4>(one.orientation) == std::bit_cast<uint4>(other.orientation);
}

}  // namespace

ViewState view_of(const Inset& inset, const ViewState& main) {
    Settings settings = main.settings.without_rays();
    settings.size = inset.pixels_in(main.settings.size);
    settings.quality = Quality::low;
    settings.ambient_occlusion = settings.depth_of_field = false;
    settings.debug_view = DebugView::none;
    return {inset.name, inset.camera, settings, main.effects, inset};
}

ViewState view_of(const Sensor& sensor, const ViewState& main) {
    constexpr std::array<std::string_view, scene::kMaxSensors> kNames{"camera 1", "camera 2", "camera 3", "camera 4",
                                                                      "camera 5", "camera 6", "camera 7", "camera 8"};
    SPRAWL_CHECK(sensor.number >= 1 && sensor.number <= kNames.size(), "a sensor's number is out of range");
    SPRAWL_CHECK(min_lane(sensor.size) >= 1 && max_lane(sensor.size) <= kMaxSensorSide,
                 "a sensor's size is out of range");
    Settings settings = main.settings.without_rays();
    settings.size = sensor.size;
    return {kNames[sensor.number - 1], sensor.camera, settings};
}

FrameData ViewHistory::advance(const ViewState& view, const FrameData& shared, bool is_jittered) {
    const scene::Camera& camera = view.camera;
    if (std::exchange(name_, view.name) != view.name) cut();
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
