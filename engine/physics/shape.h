#pragma once

#include <sprawl/core/result.h>
#include <sprawl/math/quaternion.h>

#include <span>
#include <utility>

namespace sprawl::physics {

struct PlacedShape;

/// The form of a body, which any number of bodies may share. Copies are counted. Sizes are kept from 1 mm to 16 km.
/// Threads: any job may make, copy or drop one. Make meshes and large compounds on background jobs.
class Shape {
public:
    /// Nothing: a body cannot be made of it.
    Shape() = default;
    Shape(const Shape& other);
    Shape(Shape&& other) noexcept : handle_{std::exchange(other.handle_, nullptr)} {}
    Shape& operator=(Shape other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~Shape();

    [[nodiscard]] static Shape box(float3 half_size, float3 centre = {});
    [[nodiscard]] static Shape sphere(float radius, float3 centre = {});
    /// These two are upright, and `height` from end to end.
    [[nodiscard]] static Shape capsule(float radius, float height, float3 centre = {});
    [[nodiscard]] static Shape cylinder(float radius, float height, float3 centre = {});
    /// For fixed bodies only. Bodies meet only the front of a triangle, from which its corners run counter-clockwise.
    /// Fails with `bad_input` if a corner is missing or no triangle has an area.
    [[nodiscard]] static Result<Shape> mesh(std::span<const float3> vertices, std::span<const uint3> triangles);
    /// Fails with `bad_input` if there are no pieces, or one is empty or cannot be so scaled.
    [[nodiscard]] static Result<Shape> compound(std::span<const PlacedShape> pieces);

    explicit operator bool() const { return handle_ != nullptr; }

private:
    friend struct ShapeAccess;

    const void* handle_ = nullptr;
};

struct PlacedShape {
    Shape shape;
    float3 position{};
    Quat rotation{};
    float3 scale{1.0f, 1.0f, 1.0f};  ///< For a mesh or a box with no centre.
};

}  // namespace sprawl::physics
