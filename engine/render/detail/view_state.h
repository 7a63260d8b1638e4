#pragma once

#include <sprawl/render/frame_data.h>
#include <sprawl/render/inset.h>
#include <sprawl/render/sensor.h>
#include <sprawl/render/settings.h>

#include <optional>

namespace sprawl::scene {
struct SeenEffects;
}

namespace sprawl::render {

class LayerCapture;

constexpr std::size_t kMaxViews = 1 + kMaxInsets + scene::kMaxSensors;

/// One view in one frame.
struct ViewState {
    std::string_view name{};  ///< Empty for the main view.
    scene::Camera camera;
    Settings settings;
    const scene::SeenEffects* effects = nullptr;
    std::optional<Inset> inset{};
    const LayerCapture* capture = nullptr;  ///< Of a sensor.
    bool is_drawn = true;
    FrameData data{};
};

[[nodiscard]] ViewState view_of(const Inset& inset, const ViewState& main);
/// It has neither effects nor a capture yet.
[[nodiscard]] ViewState view_of(const Sensor& sensor, const ViewState& main);

/// What a view's constants take from earlier frames.
class ViewHistory {
public:
    void cut() { number_ = 0; }
    /// The picture will not be that of the frame before.
    void note_change() { is_still_ = false; }

    /// `shared` has the scene, the daylight and the time.
    [[nodiscard]] FrameData advance(const ViewState& view, const FrameData& shared, bool is_jittered);

private:
    std::string_view name_;
    uint number_ = 0;
    bool is_still_ = true;
    scene::Camera camera_;
};

}  // namespace sprawl::render
