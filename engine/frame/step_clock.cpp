#include <sprawl/frame/step_clock.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace sprawl::frame {
namespace {

constexpr double kFramesInPeriod = 32;
constexpr double kFramesToMakeUp = 16;
/// In periods. Jitter stays below it, and a missed frame does not.
constexpr double kOffBeat = 0.6;
/// In steps a frame: how much the simulation's speed may bend to follow the display.
constexpr double kMostPull = 0.01;
/// In steps. Wider than the pull, since the measured period jitters too.
constexpr double kNearWholeSteps = 0.03;

}  // namespace

double StepClock::smooth(double elapsed) {
    owed_ += elapsed;
    const bool is_off_beat = std::abs(owed_ - period_) > kOffBeat * period_;
    // One frame off the beat is a hitch, and two in a row are a new rate.
    if (std::exchange(was_off_beat_, is_off_beat) && is_off_beat) samples_ = 0;
    if (!is_off_beat || samples_ == 0) {
        samples_ = std::min(samples_ + 1, kFramesInPeriod);
        period_ += (elapsed - period_) / samples_;
    }
    const double shown = std::max(is_off_beat ? owed_ : period_ + (owed_ - period_) / kFramesToMakeUp, 0.0);
    owed_ -= shown;
    return shown;
}

Pace StepClock::advance(Seconds since_last_frame) {
    const double most = most_steps_, elapsed = since_last_frame / kStep;
    double shown = smooth(elapsed > 0 ? std::min(elapsed, most) : 0);

    // Midway between two steps, jitter is furthest from moving one of them into another frame.
    const double whole_steps = std::round(period_);
    if (whole_steps >= 1 && std::abs(period_ - whole_steps) < kNearWholeSteps)
        shown += std::clamp((0.5 - blend_) / kFramesToMakeUp, -kMostPull, kMostPull);
    shown = std::clamp(shown, 0.0, most);

    const double steps = std::min(std::floor(blend_ + shown), most);
    blend_ += shown - steps;
    return {std::uint32_t(steps), float(blend_), float(shown * kStep.count())};
}

}  // namespace sprawl::frame
