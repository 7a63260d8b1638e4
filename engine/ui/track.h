#pragma once

#include <sprawl/memory/containers.h>
#include <sprawl/memory/pools.h>
#include <sprawl/ui/affine.h>

namespace sprawl::ui {

/// How a value goes from one key to the next: a Bézier curve from (0, 0) to (1, 1), with time along x.
struct Easing {
    float2 leaving{0.0f, 0.0f};
    float2 arriving{1.0f, 1.0f};
    bool holds = false;  ///< The value jumps at the next key.

    [[nodiscard]] float progress_at(float time) const;
};

constexpr Easing kEaseOut{{0.2f, 0.8f}, {0.3f, 1.0f}};

/// The usual parts of a transform, which blend as a designer expects. The anchor is the point that goes to `position`.
struct Pose {
    float2 position{};
    float2 scale{1.0f, 1.0f};
    float angle = 0;
    float2 anchor{};

    operator Affine() const { return translation(position) * rotation(angle) * scaling(scale) * translation(-anchor); }
};

/// Give your own type a mix() to put it on a track.
template <class T>
    requires requires(T value) { lerp(value, value, 0.5f); }
[[nodiscard]] T mix(const T& from, const T& to, float share) {
    return lerp(from, to, share);
}

[[nodiscard]] inline Pose mix(const Pose& from, const Pose& to, float share) {
    return {lerp(from.position, to.position, share), lerp(from.scale, to.scale, share),
            lerp(from.angle, to.angle, share), lerp(from.anchor, to.anchor, share)};
}

/// A value that changes with the frame. Before its first key and after its last, it stands still.
///
///     const Track<float> fade{{0, 0.0f, kEaseOut}, {30, 1.0f}};
template <class T>
class Track {
public:
    struct Key {
        float frame = 0;
        T value;
        Easing easing{};  ///< Up to the next key.
    };

    explicit Track(T still = T{}) { keys_.push_back({0, std::move(still)}); }
    /// At least one, in order of frames.
    Track(std::initializer_list<Key> keys) : Track{std::span{keys}} {}
    explicit Track(std::span<const Key> keys) { keys_.assign(keys.begin(), keys.end()); }

    [[nodiscard]] bool is_still() const { return keys_.size() == 1; }

    [[nodiscard]] T at(float frame) const {
        const auto next = std::ranges::upper_bound(keys_, frame, {}, &Key::frame);
        if (next == keys_.begin()) return next->value;
        const Key& last = next[-1];
        if (next == keys_.end() || last.easing.holds) return last.value;
        return mix(last.value, next->value, last.easing.progress_at((frame - last.frame) / (next->frame - last.frame)));
    }

private:
    Vector<Key> keys_{memory::pools::ui};
};

}  // namespace sprawl::ui
