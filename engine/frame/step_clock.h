#pragma once

#include <chrono>
#include <cstdint>

namespace sprawl::frame {

using Seconds = std::chrono::duration<double>;

/// The length of every step of the simulation.
inline constexpr Seconds kStep{1.0 / 60};
inline constexpr float kStepSeconds = float(kStep.count());

/// What one displayed frame does. The default is a frame of lock-step.
struct Pace {
    std::uint32_t steps = 1;
    float blend = 1;               ///< Show this share of the way from the step before last to the last.
    float seconds = kStepSeconds;  ///< How much later that is than what the frame before showed.
};

/// Turns the wall time between displayed frames into fixed steps.
///
/// Timestamps jitter while the display does not, so the clock advances by the display's measured period and makes up
/// any difference slowly. A missed frame is made up at once. Within 1% of 60, 30 or 20 Hz, the simulation follows the
/// display, and every frame has the same number of steps. Threads: one at a time.
class StepClock {
public:
    /// Time beyond `most_steps` in one frame is dropped: the game slows down, and never falls behind.
    explicit StepClock(std::uint32_t most_steps = 4) : most_steps_{most_steps} {}

    [[nodiscard]] Pace advance(Seconds since_last_frame);

private:
    [[nodiscard]] double smooth(double elapsed);

    // Times are in steps.
    std::uint32_t most_steps_;
    double period_ = 1;
    double samples_ = 8;  ///< How many frames the period stands for. At first it is a guess.
    double owed_ = 0;     ///< Wall time that has not been shown.
    double blend_ = 0.5;
    bool was_off_beat_ = false;
};

}  // namespace sprawl::frame
