#pragma once

#include <sprawl/cast/system.h>

namespace sprawl::cast::detail {

/// What one frame's lookouts can see. Threads: any jobs may ask at once.
class Sight {
public:
    enum class Seen : std::uint8_t { outside, occluded, visible };

    Sight(const View& view, const scene::CoarseDepth& occluders);

    [[nodiscard]] WorldPosition eye() const { return eye_; }
    /// Of a sphere at `offset` from the eye.
    [[nodiscard]] bool is_in_view(float3 offset, float radius) const;
    [[nodiscard]] Seen test(WorldPosition feet, float3 offset, float height) const;

private:
    /// The planes of the four sides, a lane for each.
    struct Frustum {
        [[nodiscard]] bool holds(float3 offset, float radius) const {
            return max_lane(x * offset.x + y * offset.y + z * offset.z - limit) < radius;
        }

        float4 x, y, z, limit;
    };

    void add(const Lookout& lookout);

    WorldPosition eye_;
    StaticVector<Frustum, View::kMaxLookouts + scene::kMaxSensors> frusta_;
    const scene::CoarseDepth* occluders_;
};

}  // namespace sprawl::cast::detail
