#include <sprawl/animation/state_machine.h>
#include <sprawl/memory/scratch.h>

namespace sprawl::animation {
namespace {

using Pace = State::Pace;

constexpr float kGaitLagSeconds = 0.15f;
constexpr float kLeastWeight = 0.02f;

/// Two clips, and the second's share.
struct Pair {
    std::uint32_t slower;
    std::uint32_t faster;
    float share;
};

Pair clips_of(const StateMachine& machine, const Playback::Track& track, const Inputs& inputs) {
    const auto& [run, pace] = machine.states[track.state];
    if (pace != Pace::stepped || run.count == 1) {
        const std::uint32_t only = run.first + inputs.variant % run.count;
        return {only, only, 0};
    }
    std::uint32_t faster = run.first + 1;
    while (faster + 1 < run.first + run.count && machine.clips[faster].speed < track.gait) ++faster;
    const float low = machine.clips[faster - 1].speed, high = machine.clips[faster].speed;
    return {faster - 1, faster, saturate((track.gait - low) / max(high - low, 1e-6f))};
}

void play(const StateMachine& machine, Playback::Track& track, const Inputs& inputs, float seconds,
          bool is_fading_out) {
    const State& state = machine.states[track.state];
    if (state.clips.count == 0) return;
    if (!is_fading_out) track.gait = lerp(track.gait, inputs.speed, saturate(seconds / kGaitLagSeconds));
    const Pair pair = clips_of(machine, track, inputs);
    const format::ClipInfo &slower = machine.clips[pair.slower], &faster = machine.clips[pair.faster];
    if (state.pace == Pace::stepped) {
        const float stride = lerp(slower.speed * slower.seconds, faster.speed * faster.seconds, pair.share);
        track.phase = frac(track.phase + inputs.speed * seconds / stride);
    } else if (state.pace == Pace::looped) {
        track.phase = float(frac(inputs.clock / slower.seconds));
    } else if (!is_fading_out) {
        track.phase = saturate(inputs.signal_seconds / slower.seconds);
    }
}

const Transition* find_transition(const StateMachine& machine, std::uint8_t state, const Inputs& inputs) {
    for (const Transition& transition : machine.transitions) {
        if (transition.signal == inputs.signal &&
            (transition.from == state || transition.from == Transition::kAnyState) &&
            inputs.speed >= transition.least_speed && inputs.speed < transition.most_speed) {
            return transition.to == state ? nullptr : &transition;
        }
    }
    return nullptr;
}

}  // namespace

Playback StateMachine::start(const Inputs& inputs, float phase) const {
    const Transition* transition = find_transition(*this, 0, inputs);
    Playback playback{.now = {transition != nullptr ? transition->to : std::uint8_t{0}, phase, inputs.speed}};
    play(*this, playback.now, inputs, 0, false);
    return playback;
}

void StateMachine::advance(Playback& playback, const Inputs& inputs, float seconds) const {
    if (const Transition* transition = find_transition(*this, playback.now.state, inputs)) {
        // Steps start with the feet side by side.
        constexpr float kPassingPhase = 0.3f;
        if (playback.fade < 1 && transition->to == playback.before.state) {
            std::swap(playback.now, playback.before);
            playback.fade = 1 - playback.fade;
        } else {
            if (playback.fade > 0.5f) playback.before = playback.now;
            playback.now = {transition->to, kPassingPhase, inputs.speed};
            playback.fade = 0;
        }
        playback.fade_seconds = max(transition->fade_seconds, 1e-6f);
    }
    playback.fade = min(playback.fade + seconds / playback.fade_seconds, 1.0f);
    play(*this, playback.now, inputs, seconds, false);
    if (playback.fade < 1) play(*this, playback.before, inputs, seconds, true);
}

Layers StateMachine::layers(const Playback& playback, const Inputs& inputs, bool is_coarse) const {
    Layers all;
    const auto add = [&](const Playback::Track& track, float weight) {
        if (weight < kLeastWeight || states[track.state].clips.count == 0) return;
        const auto [slower, faster, share] = clips_of(*this, track, inputs);
        if (share < 1 - kLeastWeight)
            all.push_back({slower, track.phase * clips[slower].seconds, weight * (1 - share)});
        if (share >= kLeastWeight) all.push_back({faster, track.phase * clips[faster].seconds, weight * share});
    };
    const float fade = smoothstep(0.0f, 1.0f, playback.fade);
    add(playback.now, fade);
    add(playback.before, 1 - fade);
    if (is_coarse && all.size() > 1) all = {*std::ranges::max_element(all, {}, &Layer::weight)};
    float total = 0;
    for (const Layer& layer : all) total += layer.weight;
    for (Layer& layer : all) layer.weight /= total;
    return all;
}

void evaluate(const Skeleton& skeleton, std::span<const Layer> layers, const ClipCache& clips, Pose pose) {
    std::ranges::copy(skeleton.rest, pose.begin());
    float total = 0;
    for (const Layer& layer : layers) {
        const format::Clip* clip = clips.find(layer.clip);
        if (clip == nullptr) continue;
        if (total == 0) {
            sample(*clip, layer.seconds, pose);
        } else {
            memory::Scratch scratch;
            Vector<float4> other(skeleton.rest.begin(), skeleton.rest.end(), scratch);
            sample(*clip, layer.seconds, other);
            blend(skeleton, other, layer.weight / (total + layer.weight), pose);
        }
        total += layer.weight;
    }
}

}  // namespace sprawl::animation
