#pragma once

#include <sprawl/animation/state_machine.h>
#include <sprawl/cast/actors.h>

namespace sprawl::cast::detail {

/// The signals are the activities, and this.
constexpr std::uint8_t kDriving = std::to_underlying(Activity::get_up) + 1;
/// Slower than this, a person stands.
constexpr float kLeastWalkingSpeed = 0.15f;

/// What one rig can do: a state for each role but the umbrella. One without clips borrows those of another.
class Repertoire {
public:
    Repertoire(const format::Cast& cast, const format::Rig& rig);

    [[nodiscard]] animation::StateMachine machine() const;
    [[nodiscard]] format::Run clips_for(format::Role role) const { return own_clips_[std::to_underlying(role)]; }
    /// The clips that must be at hand at any moment: all but the further ways of standing.
    void want_essentials(animation::ClipCache& clips) const;

    animation::Skeleton skeleton;

private:
    std::span<const format::ClipInfo> clips_;
    std::array<format::Run, format::kRoleCount> own_clips_{};
    std::array<animation::State, format::kRoleCount - 1> states_{};
};

[[nodiscard]] inline bool is_standing_still(const animation::Playback& playback) {
    return playback.now.state == std::to_underlying(format::Role::idle) && playback.fade == 1;
}

}  // namespace sprawl::cast::detail
