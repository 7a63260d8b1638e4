// What `play`, `render` and `bench` share.
#pragma once

#include "ui_options.h"

#include <sprawl/app/engine.h>

#include <map>

namespace sprawl::cli {

constexpr float kTourSpeed = 22;
constexpr scene::Environment kRainyNight{.hour = 22, .weather = scene::Weather::rain};
using render::kQualityNames;
using scene::kWeatherNames;

/// The index of `text` among `names`.
[[nodiscard]] Result<std::size_t> parse_choice(std::string_view text, std::span<const char* const> names);

/// From WxH.
[[nodiscard]] Result<uint2> parse_size(std::string_view text);
/// From HH:MM to hours.
[[nodiscard]] Result<float> parse_time(std::string_view text);

class ViewOptions {
public:
    /// Declares WORLD too.
    void declare(Options& options, const char* world_help = kCookedWorldHelp);

    /// `defaults`, with what the user changed.
    [[nodiscard]] render::Settings settings(render::Settings defaults = {}) const;
    /// The same for `play`, which has defaults for each kind of device, and traces rays on a GPU that can.
    [[nodiscard]] render::Settings settings_on(const gpu::Device& device, const render::Settings& on_gpu,
                                               const render::Settings& in_software) const;
    [[nodiscard]] scene::Environment environment(scene::Environment defaults = {}) const;
    [[nodiscard]] ai::LifeSettings population() const;
    [[nodiscard]] const std::string& world() const { return world_; }
    /// `may_trace` is for settings_on().
    [[nodiscard]] gpu::DeviceOptions device_options(bool may_trace = false) const;
    /// Of those that --distance gave, and 1.
    [[nodiscard]] float largest_type_scale() const;

    /// Sets the budgets and calls `use`. Afterwards, fails if validation had anything to say.
    [[nodiscard]] Result<> with_checks(const std::function<Result<>()>& use) const;
    [[nodiscard]] Result<> start_systems(app::Engine& engine);
    /// Both, with the world opened.
    [[nodiscard]] Result<> with_engine(const std::function<Result<>(app::Engine&)>& use);
    [[nodiscard]] bool has_mirror(bool by_default) const { return has_mirror_.value_or(by_default); }
    [[nodiscard]] bool has_hud(bool by_default) const { return has_hud_.value_or(by_default); }
    [[nodiscard]] const UiOptions& ui() const { return ui_; }
    [[nodiscard]] scene::Lens lens() const {
        return {float(f_number_.value_or(scene::Lens{}.f_number)), float(focus_metres_)};
    }
    /// Adds the lens and the mirror.
    [[nodiscard]] app::Frame with_view(app::Frame frame, std::optional<bool> shows_mirror = {}) const;

private:
    [[nodiscard]] Result<> set(std::string_view assignment);
    [[nodiscard]] Result<> set_distance(std::string_view assignment);
    [[nodiscard]] Result<> set_up(world::Streamer& streamer) const;

    std::string world_;
    std::optional<uint2> size_;
    std::optional<float> hour_;
    std::optional<std::size_t> weather_;
    std::optional<std::size_t> quality_;
    std::optional<std::string> budgets_;
    bool validate_ = false;
    std::optional<float> render_scale_;
    std::vector<std::pair<bool render::Settings::*, bool>> switches_;
    std::optional<render::Reflections> reflections_;
    std::optional<bool> ray_tracing_;
    render::DebugView debug_view_{};
    std::optional<bool> has_mirror_;
    std::optional<double> f_number_;
    double focus_metres_ = scene::Lens{}.focus_distance;
    bool has_life_ = true;
    ai::LifeSettings population_;
    std::optional<bool> has_hud_;
    UiOptions ui_;
    std::vector<std::string> quests_;
    std::map<std::string, float> type_scales_;
};

}  // namespace sprawl::cli
