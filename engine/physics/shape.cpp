#include <sprawl/physics/detail/jolt.h>

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

namespace sprawl::physics {
namespace {

using detail::is_usable;
using detail::to_jolt;

float kept(float size) { return size >= 1e-3f ? min(size, kWorldLimitMetres) : 1e-3f; }
float rounding_of(float half_size) { return min(JPH::cDefaultConvexRadius, half_size / 2); }

template <class Form, class... Arguments>
Shape make_at(float3 centre, Arguments... arguments) {
    detail::start_jolt();
    const JPH::Shape* const form = new Form{arguments...};
    if (centre == float3{} || !is_usable(centre)) return ShapeAccess::share(form);
    return ShapeAccess::share(new JPH::RotatedTranslatedShape{to_jolt(centre), JPH::Quat::sIdentity(), form});
}

Result<Shape> make(const JPH::ShapeSettings& settings) {
    const JPH::ShapeSettings::ShapeResult made = settings.Create();
    if (made.HasError()) return fail(ErrorCode::bad_input, "no shape can be made: ", std::string_view{made.GetError()});
    return ShapeAccess::share(made.Get());
}

}  // namespace

Shape::Shape(const Shape& other) : handle_{other.handle_} {
    if (handle_ != nullptr) ShapeAccess::of(*this)->AddRef();
}

Shape::~Shape() {
    if (handle_ != nullptr) ShapeAccess::of(*this)->Release();
}

Shape Shape::box(float3 half_size, float3 centre) {
    const float3 half{kept(half_size.x), kept(half_size.y), kept(half_size.z)};
    return make_at<JPH::BoxShape>(centre, to_jolt(half), rounding_of(min_lane(half)));
}

Shape Shape::sphere(float radius, float3 centre) { return make_at<JPH::SphereShape>(centre, kept(radius)); }

Shape Shape::capsule(float radius, float height, float3 centre) {
    return make_at<JPH::CapsuleShape>(centre, kept(height / 2 - radius), kept(radius));
}

Shape Shape::cylinder(float radius, float height, float3 centre) {
    const float half_height = kept(height / 2);
    return make_at<JPH::CylinderShape>(centre, half_height, kept(radius), rounding_of(min(half_height, kept(radius))));
}

Result<Shape> Shape::mesh(std::span<const float3> vertices, std::span<const uint3> triangles) {
    detail::start_jolt();
    JPH::MeshShapeSettings settings;
    settings.mTriangleVertices.reserve(vertices.size());
    for (const float3 vertex : vertices) {
        if (!is_usable(vertex)) return fail(ErrorCode::bad_input, "a mesh has a vertex that is not finite");
        settings.mTriangleVertices.emplace_back(vertex.x, vertex.y, vertex.z);
    }
    settings.mIndexedTriangles.reserve(triangles.size());
    for (const uint3 corners : triangles) {
        if (max_lane(corners) >= vertices.size()) {
            return fail(ErrorCode::bad_input, "a triangle uses vertex ", max_lane(corners), " of ", vertices.size());
        }
        settings.mIndexedTriangles.emplace_back(corners.x, corners.y, corners.z);
    }
    settings.Sanitize();
    return make(settings);
}

Result<Shape> Shape::compound(std::span<const PlacedShape> pieces) {
    detail::start_jolt();
    JPH::StaticCompoundShapeSettings settings;
    for (const auto& [shape, position, rotation, scale] : pieces) {
        if (!shape || !is_usable(position) || !is_usable(rotation) || !is_usable(scale) ||
            !ShapeAccess::of(shape)->IsValidScale(to_jolt(scale))) {
            return fail(ErrorCode::bad_input, "a piece of a compound has no shape, or an impossible place or scale");
        }
        const JPH::Shape* form = ShapeAccess::of(shape);
        if (scale != float3(1.0f)) form = new JPH::ScaledShape{form, to_jolt(scale)};
        settings.AddShape(to_jolt(position), to_jolt(normalize(rotation)), form);
    }
    return make(settings);
}

}  // namespace sprawl::physics
