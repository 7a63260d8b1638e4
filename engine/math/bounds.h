#pragma once

#include <sprawl/math/functions.h>

namespace sprawl {

/// An axis-aligned box that includes its faces. The default one is empty: it holds no point until it is grown.
struct Aabb {
    float3 low = float3(__FLT_MAX__);
    float3 high = float3(-__FLT_MAX__);

    static constexpr Aabb empty() { return {}; }

    constexpr void grow(float3 point) { grow(Aabb{point, point}); }

    constexpr void grow(Aabb other) {
        low = min(low, other.low);
        high = max(high, other.high);
    }

    [[nodiscard]] constexpr bool is_empty() const { return low.x > high.x || low.y > high.y || low.z > high.z; }

    /// Both are zero for an empty box.
    [[nodiscard]] constexpr float3 centre() const { return (low + high) * 0.5f; }
    [[nodiscard]] constexpr float3 size() const { return is_empty() ? float3{} : high - low; }
};

struct Sphere {
    float3 centre{};
    float radius = 0;
};

}  // namespace sprawl
