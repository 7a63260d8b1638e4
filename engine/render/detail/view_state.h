#pragma once

#include <sprawl/render/common/frame_data.h>
#include <sprawl/render/inset.h>
#include <sprawl/render/settings.h>

namespace sprawl::render {

/// One view in one frame.
struct ViewState {
    Inset inset;  ///< For the main view, only its camera.
    Settings settings;
    FrameData data{};
};

/// Sets the main view's settings down to those of an inset.
[[nodiscard]] Settings settings_for(const Inset& inset, const Settings& main);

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
