#include <sprawl/scene/coarse_depth.h>

namespace sprawl::scene {

bool CoarseDepth::hides(WorldPosition centre, float radius) const {
    if (farthest.empty()) return false;
    const float3 seen = rotate(conjugate(camera.orientation), offset_between(camera.eye, centre));
    const float nearest = -seen.z - radius, deepest = -seen.z + radius;
    if (nearest <= camera.near_plane) return false;

    // The corners of the box round the sphere.
    const float2 middle = float2(picture) * 0.5f, across{seen.x, -seen.y};
    const float focal_pixels = middle.y / tan(camera.vertical_fov * 0.5f);
    const float2 low = middle + min((across - radius) / nearest, (across - radius) / deepest) * focal_pixels;
    const float2 high = middle + max((across + radius) / nearest, (across + radius) / deepest) * focal_pixels;
    if (!(min_lane(low) >= 0 && min_lane(float2(picture) - high) > 0)) return false;

    const uint2 first = uint2(low) / cell_pixels, last = uint2(high) / cell_pixels;
    const float depth = camera.near_plane / nearest;
    for (uint y = first.y; y <= last.y; ++y) {
        for (uint x = first.x; x <= last.x; ++x) {
            if (farthest[y * row_cells + x] <= depth) return false;
        }
    }
    return true;
}

}  // namespace sprawl::scene
