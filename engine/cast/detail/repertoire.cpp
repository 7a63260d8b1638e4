#include <sprawl/cast/detail/repertoire.h>

namespace sprawl::cast::detail {
namespace {

using animation::Transition;
using format::Role;
using std::to_underlying;
using Pace = animation::State::Pace;

constexpr Transition on(Activity activity, Role role, float fade_seconds) {
    return {.to = std::uint8_t(role), .signal = to_underlying(activity), .fade_seconds = fade_seconds};
}

constexpr Transition kTransitions[] = {
    {.to = std::uint8_t(Role::move), .least_speed = kLeastWalkingSpeed, .fade_seconds = 0.2f},
    {.to = std::uint8_t(Role::idle), .fade_seconds = 0.35f},
    on(Activity::dodge_left, Role::dodge_left, 0.1f),
    on(Activity::dodge_right, Role::dodge_right, 0.1f),
    on(Activity::fall, Role::fall, 0.1f),
    on(Activity::get_up, Role::get_up, 0.15f),
    {.to = std::uint8_t(Role::drive), .signal = kDriving}};

}  // namespace

Repertoire::Repertoire(const format::Cast& cast, const format::Rig& rig) : skeleton{cast, rig}, clips_{cast.clips} {
    for (std::uint32_t clip = rig.clips.first; clip < rig.clips.first + rig.clips.count; ++clip) {
        format::Run& run = own_clips_[to_underlying(clips_[clip].role)];
        if (run.count++ == 0) run.first = clip;
    }
    const format::Run idles = clips_for(Role::idle);
    for (std::uint32_t index = 0; index < states_.size(); ++index) {
        const Role role{index};
        const format::Run own = own_clips_[index];
        if (role == Role::idle || own.count == 0) {
            states_[index] = {idles, Pace::looped};
        } else if (role == Role::move) {
            states_[index] = {own, Pace::stepped};
        } else {
            states_[index] = {own, role == Role::drive ? Pace::looped : Pace::once};
        }
    }
}

animation::StateMachine Repertoire::machine() const { return {clips_, states_, kTransitions}; }

void Repertoire::want_essentials(animation::ClipCache& clips) const {
    for (const format::Run& run : own_clips_) {
        const std::uint32_t count = &run == &own_clips_[to_underlying(Role::idle)] ? min(run.count, 1u) : run.count;
        for (std::uint32_t clip = 0; clip < count; ++clip) clips.want(run.first + clip);
    }
}

}  // namespace sprawl::cast::detail
