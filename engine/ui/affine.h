// The plane of a movie: x runs right and y down, so a positive angle turns clockwise.
#pragma once

#include <sprawl/math/functions.h>

namespace sprawl::ui {

/// Where the two axes and the origin go.
struct Affine {
    float2 x{1.0f, 0.0f};
    float2 y{0.0f, 1.0f};
    float2 origin{0.0f, 0.0f};

    [[nodiscard]] constexpr float2 turn(float2 step) const { return x * step.x + y * step.y; }
    [[nodiscard]] constexpr float2 apply(float2 point) const { return turn(point) + origin; }
    [[nodiscard]] constexpr float area_scale() const { return x.x * y.y - x.y * y.x; }

    friend bool operator==(const Affine&, const Affine&) = default;
};

/// First `inner`, then `outer`.
[[nodiscard]] constexpr Affine operator*(const Affine& outer, const Affine& inner) {
    return {outer.turn(inner.x), outer.turn(inner.y), outer.apply(inner.origin)};
}

/// Not finite for one that flattens the plane.
[[nodiscard]] constexpr Affine inverse(const Affine& map) {
    const Affine linear{float2(map.y.y, -map.x.y) / map.area_scale(), float2(-map.y.x, map.x.x) / map.area_scale()};
    return {linear.x, linear.y, -linear.turn(map.origin)};
}

[[nodiscard]] constexpr Affine translation(float2 offset) { return {.origin = offset}; }
[[nodiscard]] constexpr Affine scaling(float2 scale) { return {{scale.x, 0.0f}, {0.0f, scale.y}}; }
[[nodiscard]] inline Affine rotation(float angle) { return {{cos(angle), sin(angle)}, {-sin(angle), cos(angle)}}; }

/// The default one is empty: it holds no point until it is grown.
struct Box {
    float2 low = float2(__FLT_MAX__);
    float2 high = float2(-__FLT_MAX__);

    constexpr void grow(float2 point) {
        low = min(low, point);
        high = max(high, point);
    }
    /// By the four corners of `other`, after `map`.
    constexpr void grow(const Box& other, const Affine& map) {
        if (other.is_empty()) return;
        grow(map.apply(other.low));
        grow(map.apply(other.high));
        grow(map.apply({other.low.x, other.high.y}));
        grow(map.apply({other.high.x, other.low.y}));
    }
    [[nodiscard]] constexpr bool is_empty() const { return !(low.x <= high.x && low.y <= high.y); }
    [[nodiscard]] constexpr bool holds(float2 point) const { return clamp(point, low, high) == point && !is_empty(); }
    [[nodiscard]] constexpr float2 centre() const { return (low + high) * 0.5f; }
};

}  // namespace sprawl::ui
