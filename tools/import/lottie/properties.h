// Lottie's properties, still or keyframed, as tracks.
#pragma once

#include <sprawl/import/lottie/reading.h>
#include <sprawl/ui/path.h>
#include <sprawl/ui/track.h>

namespace sprawl::import::lottie {

constexpr float kPercent = 0.01f;
constexpr float kDegree = kPi / 180;

struct Numbers {
    std::vector<float> values;
};
[[nodiscard]] Numbers mix(const Numbers& from, const Numbers& to, float share);

/// A key of a motion path, which is followed at an even speed.
struct Waypoint {
    float2 point{};
    float2 leaving{}, arriving{};  ///< The handles of the curve to the next key, each from its own end.
};
[[nodiscard]] Waypoint mix(const Waypoint& from, const Waypoint& to, float share);

/// Two numbers, each with its own easing; or a point on a motion path.
struct Pair {
    ui::Track<float> x, y;
    std::optional<ui::Track<Waypoint>> path{};

    [[nodiscard]] float2 at(float frame) const {
        return path ? path->at(frame).point : float2(x.at(frame), y.at(frame));
    }
    [[nodiscard]] bool is_still() const { return !path && x.is_still() && y.is_still(); }
};

struct Outline {
    ui::Track<ui::Path> track;
    std::size_t most_points = 0;
};

/// `fallback` is for a property that is absent, and is not multiplied by `unit`.
[[nodiscard]] ui::Track<float> read_number(Reading& reading, const Json& property, float fallback = 0, float unit = 1);
[[nodiscard]] Pair read_pair(Reading& reading, const Json& property, float fallback = 0, float unit = 1);
[[nodiscard]] ui::Track<float4> read_colour(Reading& reading, const Json& property);
[[nodiscard]] ui::Track<Numbers> read_numbers(Reading& reading, const Json& property);
[[nodiscard]] Outline read_outline(Reading& reading, const Json& property);
/// Of a list of channels. It is opaque: players take opacity from elsewhere.
[[nodiscard]] float4 colour_of(const Json& channels);
[[nodiscard]] float2 point_of(const Json& pair);

/// A layer's or a group's transform.
struct Motion {
    Motion(Reading& reading, const Json& transform, bool faces_its_path = false);

    [[nodiscard]] ui::Affine at(float frame) const;
    [[nodiscard]] bool is_still() const;  ///< Whatever its opacity does.

    Pair anchor, position, scale;
    ui::Track<float> rotation, skew, skew_axis, opacity;
    bool turns_with_path;
};

}  // namespace sprawl::import::lottie
