#include <sprawl/memory/scratch.h>
#include <sprawl/physics/detail/casts.h>
#include <sprawl/physics/detail/core.h>

#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

namespace sprawl::physics {
namespace {

using namespace detail;

constexpr auto kBothSides = JPH::EBackFaceMode::CollideWithBackFaces;

struct Except final : JPH::BodyFilter {
    explicit Except(ProxyId left_out) : proxy{left_out} {}
    [[nodiscard]] bool ShouldCollideLocked(const JPH::Body& body) const override {
        return slot_of(body).name.part.proxy != proxy;
    }

    ProxyId proxy;
};

struct EachBody final : JPH::CollideShapeCollector {
    explicit EachBody(memory::Source& source) : bodies{source} {}
    void OnBody(const JPH::Body& body) override { visiting = &body; }
    void AddHit(const JPH::CollideShapeResult&) override {
        if (bodies.empty() || bodies.back() != visiting) bodies.push_back(visiting);
    }

    Vector<const JPH::Body*> bodies;
    const JPH::Body* visiting = nullptr;
};

bool can_move(const Shape& shape) { return shape && !ShapeAccess::of(shape)->MustBeStatic(); }

JPH::RMat44 transform_of(const Core& core, const Pose& pose) {
    return JPH::RMat44::sRotationTranslation(to_jolt(normalize(pose.rotation)), core.local(pose.position));
}

std::optional<Hit> sweep(const Core& core, const JPH::Shape& shape, const Pose& from, float3 travel,
                         const Filter& filter) {
    if (!is_usable(travel) || !is_usable(from.rotation)) return std::nullopt;
    const std::shared_lock shared{core.bodies_gate};
    const auto cast =
        JPH::RShapeCast::sFromWorldTransform(&shape, JPH::Vec3::sOne(), transform_of(core, from), to_jolt(travel));
    JPH::ShapeCastSettings settings;
    settings.mBackFaceModeTriangles = kBothSides;
    Nearest<JPH::CastShapeCollector> nearest;
    core.jolt.GetNarrowPhaseQueryNoLock().CastShape(cast, settings, core.local(from.position), nearest, {},
                                                    LayerFilter{filter.layers, kQueryable}, Except{filter.except});
    if (nearest.body == nullptr) return std::nullopt;
    return Hit{slot_of(*nearest.body).name, nearest.hit.mFraction,
               translated(from.position, from_jolt(nearest.hit.mContactPointOn2)),
               -from_jolt(nearest.hit.mPenetrationAxis.NormalizedOr(JPH::Vec3::sZero()))};
}

}  // namespace

std::optional<Hit> cast_ray(const Simulation& simulation, WorldPosition from, float3 travel, const Filter& filter) {
    if (!is_usable(travel)) return std::nullopt;
    const Core& core = simulation.core();
    const std::shared_lock shared{core.bodies_gate};
    const std::optional<RayHit> hit =
        first_on_ray(core.jolt, offset_between(core.origin, from), travel, {.mBackFaceModeTriangles = kBothSides}, {},
                     LayerFilter{filter.layers, kQueryable}, Except{filter.except});
    if (!hit) return std::nullopt;
    return Hit{slot_of(*hit->body).name, hit->fraction, translated(from, travel * hit->fraction),
               dot(hit->normal, travel) > 0 ? -hit->normal : hit->normal};
}

std::optional<Hit> sweep(const Simulation& simulation, const Shape& shape, const Pose& from, float3 travel,
                         const Filter& filter) {
    return can_move(shape) ? sweep(simulation.core(), *ShapeAccess::of(shape), from, travel, filter) : std::nullopt;
}

std::optional<Hit> sweep_sphere(const Simulation& simulation, float radius, WorldPosition from, float3 travel,
                                const Filter& filter) {
    if (!(radius > 0) || !is_usable(radius)) return cast_ray(simulation, from, travel, filter);
    JPH::SphereShape sphere{radius};
    sphere.SetEmbedded();
    return sweep(simulation.core(), sphere, {from}, travel, filter);
}

std::span<Touched> overlap(const Simulation& simulation, const Shape& shape, const Pose& pose, std::span<Touched> room,
                           const Filter& filter) {
    if (!can_move(shape) || !is_usable(pose.rotation)) return {};
    const Core& core = simulation.core();
    const JPH::Shape* const probe = ShapeAccess::of(shape);
    JPH::CollideShapeSettings settings;
    settings.mBackFaceMode = kBothSides;
    memory::Scratch scratch;
    EachBody found{scratch};

    const std::shared_lock shared{core.bodies_gate};
    core.jolt.GetNarrowPhaseQueryNoLock().CollideShape(
        probe, JPH::Vec3::sOne(), transform_of(core, pose).PreTranslated(probe->GetCenterOfMass()), settings,
        core.local(pose.position), found, {}, LayerFilter{filter.layers, kQueryable}, Except{filter.except});
    std::ranges::sort(found.bodies, {}, [](const JPH::Body* body) { return body->GetID().GetIndex(); });
    room = room.first(std::min(room.size(), found.bodies.size()));
    for (std::size_t index = 0; index < room.size(); ++index) room[index] = slot_of(*found.bodies[index]).name;
    return room;
}

}  // namespace sprawl::physics
