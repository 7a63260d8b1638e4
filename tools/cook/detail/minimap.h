#pragma once

#include <sprawl/cook/detail/mesh_level.h>
#include <sprawl/format/sector.h>

namespace sprawl::cook::detail {

/// Draws surfaces from above, keeping the kind of the highest at each pixel.
class Minimap {
public:
    /// The smallest square that holds `bounds`. Its pixels are 2 m, or some power of two more if it is very large.
    explicit Minimap(const Aabb& bounds);

    [[nodiscard]] float pixel_metres() const { return pixel_metres_; }
    void draw(const PackedSurface& shape, const format::Placement& placement, format::SurfaceKind kind);
    [[nodiscard]] format::MinimapTile tile() const { return {corner_, float(side_) * pixel_metres_, kinds_}; }

private:
    /// x and z are in pixels from the centre of the first.
    void draw(float3 a, float3 b, float3 c, format::SurfaceKind kind);

    float pixel_metres_ = 2;
    float2 corner_;
    int side_ = 0;
    std::vector<std::uint8_t> kinds_;
    std::vector<float> heights_;
};

}  // namespace sprawl::cook::detail
