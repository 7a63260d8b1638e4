// Which clips a character plays. A machine is shared and never changes; each character has a Playback.
#pragma once

#include <sprawl/animation/clip_cache.h>
#include <sprawl/animation/pose.h>

#include <limits>

namespace sprawl::animation {

struct State {
    enum class Pace : std::uint8_t {
        looped,  ///< By Inputs::clock, so that characters with one clock have one pose.
        once,    ///< By Inputs::signal_seconds, and then it holds its end.
        /// By the ground that has been covered, so that feet do not slide. Its clips must start on the same foot. The
        /// two that are nearest in speed are blended.
        stepped,
    };

    format::Run clips;  ///< Inputs::variant chooses, unless it is stepped. With none, the pose is at rest.
    Pace pace = Pace::looped;
};

/// It is taken when the signal and the speed are its own, unless the character is already there.
struct Transition {
    static constexpr std::uint8_t kAnyState = 0xff;

    std::uint8_t from = kAnyState;
    std::uint8_t to = 0;
    std::uint8_t signal = 0;
    float least_speed = 0;
    float most_speed = std::numeric_limits<float>::infinity();
    float fade_seconds = 0.2f;
};

struct Inputs {
    std::uint8_t signal = 0;
    float signal_seconds = 0;  ///< Since it was first given.
    float speed = 0;           ///< In the model's own metres a second.
    double clock = 0;
    std::uint32_t variant = 0;
};

struct Playback {
    struct Track {
        std::uint8_t state = 0;
        float phase = 0;  ///< The share of its clips that has been played.
        float gait = 0;   ///< The speed by which they are chosen, which lags so that the blend does not jump.
    };

    Track now;
    Track before;
    float fade = 1;  ///< From `before` to `now`.
    float fade_seconds = 1;
};

struct Layer {
    std::uint32_t clip;
    float seconds;
    float weight;
};
using Layers = StaticVector<Layer, 4>;

/// Threads: any jobs may use it at once. Ownership: it borrows its three lists.
struct StateMachine {
    /// As if the inputs had always been these. It looks only at the transitions from the first state.
    [[nodiscard]] Playback start(const Inputs& inputs, float phase = 0) const;
    /// Takes the first transition that applies, if any.
    void advance(Playback& playback, const Inputs& inputs, float seconds) const;
    /// Their weights come to 1. If `is_coarse`, there is only the heaviest.
    [[nodiscard]] Layers layers(const Playback& playback, const Inputs& inputs, bool is_coarse = false) const;

    std::span<const format::ClipInfo> clips;
    std::span<const State> states;
    std::span<const Transition> transitions;
};

/// Blends those of the layers that are loaded. With none, the pose is at rest.
void evaluate(const Skeleton& skeleton, std::span<const Layer> layers, const ClipCache& clips, Pose pose);

}  // namespace sprawl::animation
