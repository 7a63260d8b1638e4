#include <sprawl/cook/detail/clip_cook.h>
#include <sprawl/format/geometry.h>

namespace sprawl::cook::detail {
namespace {

using format::Interpolation;

/// Of a quaternion's lanes, which is a third of a millimetre at a metre's length, or of another track's range.
constexpr float kTolerance = 1.5e-4f;
/// Even keys need no search, so they are kept unless dropping some leaves no more than this share.
constexpr float kWorthASearch = 0.5f;
constexpr std::size_t kLongestGap = 256;

/// Values as they are stored: a cubic curve has Bézier's control points in place of tangents.
struct Curve {
    Interpolation interpolation;
    std::vector<float> times;
    std::vector<float4> values;
};

Result<> check(const prefab::Track& track, const animation::Skeleton& skeleton) {
    const bool is_of_joint = track.channel != format::Channel::weights;
    const auto is_finite = [](float4 value) {
        return !is_nan(value) && max_lane(abs(value)) <= format::kMaxCoordinate;
    };
    if (track.index >= (is_of_joint ? skeleton.joint_count() : (skeleton.target_count + 3) / 4))
        return fail(ErrorCode::bad_input, "a track moves a joint or a morph target that does not exist");
    if (track.times.empty() ||
        track.values.size() != track.times.size() * (track.interpolation == Interpolation::cubic ? 3 : 1))
        return fail(ErrorCode::bad_input, "a track has ", track.values.size(), " values for ", track.times.size(),
                    " times");
    if (!(track.times.front() >= 0 && track.times.back() <= format::kMaxClipSeconds) ||
        std::ranges::adjacent_find(track.times, [](float one, float next) { return !(one < next); }) !=
            track.times.end()) {
        return fail(ErrorCode::bad_input, "a track's times must rise, from 0 to at most ", format::kMaxClipSeconds,
                    " s");
    }
    if (!std::ranges::all_of(track.values, is_finite))
        return fail(ErrorCode::bad_input, "a track has a value that is too large or not a number");
    return {};
}

Curve curve_of(const prefab::Track& track) {
    Curve curve{track.interpolation, track.times, {}};
    const bool is_rotation = track.channel == format::Channel::rotation;
    for (std::size_t key = 0; key < track.times.size(); ++key) {
        if (track.interpolation != Interpolation::cubic) {
            float4 value = track.values[key];
            if (is_rotation) value /= max(length(value), 1e-20f);
            curve.values.push_back(is_rotation && key > 0 && dot(value, curve.values.back()) < 0 ? -value : value);
            continue;
        }
        const float4* triple = &track.values[3 * key];
        if (key > 0) {
            const float third = (track.times[key] - track.times[key - 1]) / 3;
            curve.values.push_back(triple[-2] + triple[-1] * third);
            curve.values.push_back(triple[1] - triple[0] * third);
        }
        curve.values.push_back(triple[1]);
    }
    return curve;
}

std::pair<float4, float4> range_of(std::span<const float4> values) {
    float4 low = values[0], high = low;
    for (const float4 value : values) {
        low = min(low, value);
        high = max(high, value);
    }
    return {low, high};
}

/// Keeps only the keys that their neighbours do not predict.
Curve thinned(const Curve& curve, bool is_rotation, float tolerance) {
    const auto predicts = [&](std::size_t from, std::size_t to) {
        const float4 start = curve.values[from], end = curve.values[to];
        // Over a wider angle, the chord is not what is played.
        if (to - from > kLongestGap || (is_rotation && dot(start, end) < 0.995f)) return false;
        for (std::size_t key = from + 1; key < to; ++key) {
            const float share = (curve.times[key] - curve.times[from]) / (curve.times[to] - curve.times[from]);
            const float4 guess = curve.interpolation == Interpolation::step ? start : lerp(start, end, share);
            if (max_lane(abs((is_rotation ? normalize(guess) : guess) - curve.values[key])) > tolerance) return false;
        }
        return true;
    };
    Curve kept{curve.interpolation, {}, {}};
    for (std::size_t key = 0, last = 0; key < curve.times.size(); ++key) {
        if (key > 0 && key + 1 < curve.times.size() && predicts(last, key + 1)) continue;
        last = key;
        kept.times.push_back(curve.times[key]);
        kept.values.push_back(curve.values[key]);
    }
    return kept;
}

bool is_even(const Curve& curve, float seconds) {
    const float step = seconds / float(curve.times.size() - 1);
    return curve.interpolation != Interpolation::step && std::ranges::all_of(curve.times, [&](const float& time) {
               return abs(time - step * float(&time - curve.times.data())) <= 1e-4f * step;
           });
}

class ClipCook {
public:
    ClipCook(float seconds, const animation::Skeleton& skeleton)
        : rest_{skeleton.rest}, cooked_{.seconds = seconds, .joint_count = skeleton.joint_count()} {}

    void add(const prefab::Track& source, bool keeps_still_tracks) {
        const std::uint32_t slot = format::slot_of(source.channel, source.index, cooked_.joint_count);
        const bool is_rotation = source.channel == format::Channel::rotation;
        Curve curve = curve_of(source);
        const auto [low, high] = range_of(curve.values);
        const float range = max_lane(high - low), noise = 1e-6f * max_lane(max(abs(low), abs(high)));
        if (range <= noise) {
            if (!keeps_still_tracks && max_lane(abs(low - rest_[slot])) <= noise) return;
            curve = {Interpolation::step, {0}, {low}};
        } else if (curve.interpolation != Interpolation::cubic) {
            Curve fewer = thinned(curve, is_rotation, is_rotation ? kTolerance : kTolerance * range);
            if (!is_even(curve, cooked_.seconds) ||
                float(fewer.times.size()) <= kWorthASearch * float(curve.times.size()))
                curve = std::move(fewer);
        }
        store(slot, curve);
    }

    CookedClip take() { return std::move(cooked_); }

private:
    void store(std::uint32_t slot, const Curve& curve) {
        const auto [low, high] = range_of(curve.values);
        const float4 step = (high - low) / 65535.0f;
        std::uint32_t first_time = format::kEvenTimes;
        if (curve.times.size() > 1 && !is_even(curve, cooked_.seconds)) {
            const auto [found, is_new] = first_times_.try_emplace(curve.times, std::uint32_t(cooked_.times.size()));
            if (is_new) cooked_.times.append_range(curve.times);
            first_time = found->second;
        }
        cooked_.tracks.push_back({low, step, slot, curve.interpolation, std::uint32_t(curve.times.size()), first_time,
                                  std::uint32_t(cooked_.keys.size())});
        for (const float4 value : curve.values) {
            const float4 steps = min(round((value - low) / max(step, 1e-37f)), 65535.0f);
            std::ranges::copy(steps.lanes, cooked_.keys.emplace_back().begin());
        }
    }

    animation::ConstPose rest_;
    CookedClip cooked_;
    std::map<std::vector<float>, std::uint32_t> first_times_;
};

}  // namespace

Result<CookedClip> cook_clip(const prefab::Clip& clip, const animation::Skeleton& skeleton) {
    if (!(clip.seconds >= 0 && clip.seconds <= format::kMaxClipSeconds))
        return fail(ErrorCode::bad_input, "it lasts ", clip.seconds, " s, and the limit is ", format::kMaxClipSeconds);
    ClipCook cook{max(clip.seconds, 1e-3f), skeleton};
    std::vector<bool> is_moved(skeleton.rest.size());
    for (const prefab::Track& track : clip.tracks) {
        SPRAWL_TRY(check(track, skeleton));
        auto moved = is_moved[format::slot_of(track.channel, track.index, skeleton.joint_count())];
        if (moved) return fail(ErrorCode::bad_input, "two of its tracks move the same thing");
        moved = true;
        cook.add(track, clip.role == format::Role::umbrella);
    }
    return cook.take();
}

float measure_speed(const format::Clip& clip, const animation::Skeleton& skeleton) {
    constexpr int kSteps = 60;
    // A joint that never moves, such as a root on the ground, is no foot.
    constexpr float kLeastTravel = 0.05f;
    std::vector<std::vector<float3>> paths(skeleton.joint_count());
    std::vector<float4> pose{std::from_range, skeleton.rest};
    std::vector<float4x4> joints(paths.size());
    for (int step = 0; step <= kSteps; ++step) {
        animation::sample(clip, clip.seconds * float(step) / kSteps, pose);
        animation::to_model_space(skeleton, pose, joints);
        for (std::size_t joint = 0; joint < paths.size(); ++joint)
            paths[joint].emplace_back(joints[joint].columns[3].xyz);
    }
    std::erase_if(paths, [](const std::vector<float3>& path) {
        const auto [back, front] = std::ranges::minmax(path, {}, [](float3 point) { return point.z; });
        return front.z - back.z < kLeastTravel;
    });
    std::vector<float> speeds;
    for (int step = 0; step < kSteps && !paths.empty(); ++step) {
        const auto& foot =
            *std::ranges::min_element(paths, {}, [&](const auto& path) { return path[step].y + path[step + 1].y; });
        const float speed = (foot[step].z - foot[step + 1].z) * kSteps / clip.seconds;
        if (speed > 0) speeds.push_back(speed);
    }
    std::ranges::sort(speeds);
    return speeds.empty() ? 0 : speeds[speeds.size() / 2];
}

}  // namespace sprawl::cook::detail
