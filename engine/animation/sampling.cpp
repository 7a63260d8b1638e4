#include <sprawl/animation/detail/lanes.h>
#include <sprawl/animation/pose.h>

#include <algorithm>

namespace sprawl::animation {
namespace {

using namespace detail;
using format::Interpolation;

/// So far from one time of a track to the next.
struct Place {
    std::uint32_t time;
    float share;
};

/// The track has two times or more.
Place find_place(const format::Clip& clip, const format::Track& track, float seconds, float progress) {
    const std::uint32_t last = track.time_count - 2;
    if (track.first_time == format::kEvenTimes) {
        const float steps = progress * float(last + 1);
        const std::uint32_t time = std::min(std::uint32_t(steps), last);
        return {time, steps - float(time)};
    }
    const float* times = clip.times.data() + track.first_time;
    const auto time = std::uint32_t(std::upper_bound(times + 1, times + last + 1, seconds) - times - 1);
    return {time, std::clamp((seconds - times[time]) / (times[time + 1] - times[time]), 0.0f, 1.0f)};
}

/// At an even rate. The chord strays from that by under 0.0001 radians between keys that are this close.
Lanes slerp(Lanes from, Lanes to, float share) {
    constexpr float kChordCosine = 0.995f;
    const float cosine = dot4(from, to).x;
    if (std::abs(cosine) > kChordCosine) return mix(from, cosine < 0 ? -to : to, share);
    const float angle = std::acos(std::abs(cosine));
    return from * std::sin((1 - share) * angle) + to * std::copysign(std::sin(share * angle), cosine);
}

/// A rotation is left at any length.
Lanes value_of(const format::Clip& clip, const format::Track& track, float seconds, float progress) {
    const auto key = [&](std::uint32_t index) {
        using Steps = std::uint16_t __attribute__((ext_vector_type(4)));
        const Lanes steps = __builtin_convertvector(std::bit_cast<Steps>(clip.keys[track.first_key + index]), Lanes);
        return multiply_add(steps, load(track.step), load(track.low));
    };
    if (track.time_count == 1) return key(0);
    const auto [time, share] = find_place(clip, track, seconds, progress);
    if (track.interpolation == Interpolation::linear) [[likely]] {
        return track.slot < clip.joint_count ? slerp(key(time), key(time + 1), share)
                                             : mix(key(time), key(time + 1), share);
    }
    if (track.interpolation == Interpolation::step) return key(share < 1 ? time : time + 1);
    const float rest = 1 - share;
    return key(3 * time) * (rest * rest * rest) + key(3 * time + 1) * (3 * rest * rest * share) +
           key(3 * time + 2) * (3 * rest * share * share) + key(3 * time + 3) * (share * share * share);
}

template <class Write>
void for_each_value(const format::Clip& clip, float seconds, Write write) {
    seconds = seconds > 0 ? seconds : 0;
    const float progress = std::min(seconds / clip.seconds, 1.0f);
    for (const format::Track& track : clip.tracks) {
        const Lanes value = value_of(clip, track, seconds, progress);
        write(track.slot, track.slot < clip.joint_count ? unit(value) : value);
    }
}

}  // namespace

void sample(const format::Clip& clip, float seconds, Pose pose) {
    for_each_value(clip, seconds, [pose](std::uint32_t slot, Lanes value) { pose[slot] = store(value); });
}

void overlay(const format::Clip& clip, float seconds, float share, Pose pose) {
    for_each_value(clip, seconds, [&](std::uint32_t slot, Lanes value) {
        const Lanes under = load(pose[slot]);
        pose[slot] =
            store(slot < clip.joint_count ? unit(mix_rotations(under, value, share)) : mix(under, value, share));
    });
}

}  // namespace sprawl::animation
