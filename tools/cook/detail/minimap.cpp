#include <sprawl/cook/detail/boxes.h>
#include <sprawl/cook/detail/minimap.h>

namespace sprawl::cook::detail {

Minimap::Minimap(const Aabb& bounds) {
    const float2 low = max(float2(bounds.low.x, bounds.low.z), -kWorldLimitMetres);
    const float2 high = min(float2(bounds.high.x, bounds.high.z), kWorldLimitMetres);
    for (;; pixel_metres_ *= 2) {
        // A pixel belongs if its centre does.
        corner_ = round(low / pixel_metres_) * pixel_metres_;
        side_ = max(int(max_lane(round((high - corner_) / pixel_metres_))), 1);
        if (side_ <= int(format::kMaxMinimapPixels)) break;
    }
    kinds_.resize(std::size_t(side_) * std::size_t(side_), std::uint8_t(format::SurfaceKind::sky));
    heights_.resize(kinds_.size(), std::numeric_limits<float>::lowest());
}

void Minimap::draw(const PackedSurface& shape, const format::Placement& placement, format::SurfaceKind kind) {
    const float3x3 turn = to_matrix(placement.rotation);
    const float3 origin = metres_of(placement.position) - float3(corner_.x, 0, corner_.y) - pixel_metres_ / 2;
    const auto corner = [&](std::size_t index) {
        return (origin + turn * (shape.vertices[shape.indices[index]].position * placement.scale)) / pixel_metres_;
    };
    for (std::size_t index = 0; index < shape.indices.size(); index += 3) {
        draw(corner(index), corner(index + 1), corner(index + 2), kind);
    }
}

void Minimap::draw(float3 a, float3 b, float3 c, format::SurfaceKind kind) {
    const int3 low{ceil(clamp(min(a, min(b, c)), 0.0f, float(side_)))};
    const int3 high{floor(clamp(max(a, max(b, c)), -1.0f, float(side_ - 1)))};
    for (int row = low.z; row <= high.z; ++row) {
        for (int column = low.x; column <= high.x; ++column) {
            // Two triangles get exactly opposite values for the edge that they share, so no pixel falls between them.
            const auto area = [x = float(column), z = float(row)](float3 from, float3 to) {
                return (from.x - x) * (to.z - z) - (from.z - z) * (to.x - x);
            };
            const float3 shares{area(b, c), area(c, a), area(a, b)};
            if ((min_lane(shares) < 0) == (max_lane(shares) > 0)) continue;
            const float height = dot(shares, float3(a.y, b.y, c.y)) / (shares.x + shares.y + shares.z);
            const std::size_t pixel = std::size_t(row) * std::size_t(side_) + std::size_t(column);
            if (height <= heights_[pixel]) continue;
            heights_[pixel] = height;
            kinds_[pixel] = std::uint8_t(kind);
        }
    }
}

}  // namespace sprawl::cook::detail
