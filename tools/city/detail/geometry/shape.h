#pragma once

#include <sprawl/city/detail/geometry/plane.h>
#include <sprawl/city/style.h>
#include <sprawl/prefab/prefab.h>

#include <array>
#include <functional>
#include <initializer_list>
#include <span>

namespace sprawl::city {

constexpr Rgb grey(float level) { return {level, level, level}; }
constexpr Rgb between(Rgb a, Rgb b, float share) {
    return {a.red + (b.red - a.red) * share, a.green + (b.green - a.green) * share, a.blue + (b.blue - a.blue) * share};
}
Rgb to_linear(Colour colour);
/// As vertices and tints hold it.
std::uint32_t packed(Rgb colour);

/// What a face is covered with.
struct Paint {
    Paint(std::uint32_t material_index = 0, Rgb rgb = {}) : material(material_index), colour(packed(rgb)) {}

    std::uint32_t material;
    std::uint32_t colour;
};

/// A point of a cross-section: so far out to the right of a line or from an axis, and so high.
struct ProfilePoint {
    double out = 0;
    double y = 0;
};

/// The low and then the high face across X, Y and Z, each wound to look outwards.
[[nodiscard]] std::array<std::array<float3, 4>, 6> box_faces(float3 low, float3 high);

/// Gathers triangles. Faces are given anticlockwise as seen from the front.
class Shape {
public:
    Shape() = default;
    /// Positions on the map are stored relative to `origin`.
    explicit Shape(Point origin) : origin_(origin) {}

    [[nodiscard]] Point origin() const { return origin_; }
    [[nodiscard]] float3 local(Point point, double y) const {
        return {float(point.x - origin_.x), float(y), float(point.z - origin_.z)};
    }
    [[nodiscard]] bool empty() const { return surface_.indices.empty(); }
    [[nodiscard]] std::size_t triangles() const { return surface_.materials.size(); }

    [[nodiscard]] prefab::Surface take() { return std::move(surface_); }

    /// A convex face.
    void add_face(std::span<const prefab::Vertex> corners, std::uint32_t material);
    /// A convex face with one normal. It is left out if it has no area.
    void add_flat(std::span<const float3> corners, Paint paint, const std::function<float2(float3)>& uv_at = {});
    void add_flat(std::initializer_list<float3> corners, Paint paint) { add_flat(std::span(corners), paint); }
    void add_box(float3 low, float3 high, Paint paint);
    /// With its edges cut off by `bevel` and shaded as if they were round.
    void add_bevelled_box(float3 low, float3 high, float bevel, Paint paint);
    /// A smooth open tube that tapers from one radius to the other.
    void add_tube(float3 from, float3 to, float from_radius, float to_radius, int sides, Paint paint);
    /// A profile turned about a vertical axis, smooth around it. It faces outwards where it rises.
    void add_turned(float3 base, std::initializer_list<ProfilePoint> profile, int sides, Paint paint);
    /// A convex profile drawn along a line, with mitred corners and, unless the line is closed, ends.
    /// It faces right where it rises.
    void add_moulding(std::span<const Point> line, bool closed, std::initializer_list<ProfilePoint> profile,
                      Paint paint);
    /// A smooth body between a box and an ellipsoid, that reaches `half` from its middle.
    void add_pebble(float3 middle, float3 half, int sides, Paint paint);
    /// It is turned and then moved.
    void append(const Shape& other, float3 offset = float3(0.0f), Quat turn = {});

private:
    Point origin_;
    prefab::Surface surface_;
};

}  // namespace sprawl::city
