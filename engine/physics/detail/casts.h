#pragma once

#include <sprawl/physics/detail/layers.h>

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>

namespace sprawl::physics::detail {

/// Keeps the nearest hit. The order in which Jolt visits bodies depends on timing, so a tie goes to the lowest id.
template <class Collector>
class Nearest final : public Collector {
public:
    using Found = Collector::ResultType;

    void OnBody(const JPH::Body& visited) override { visiting_ = &visited; }
    void AddHit(const Found& found) override {
        const float fraction = found.GetEarlyOutFraction();
        if (body != nullptr && std::pair{fraction, visiting_->GetID()} >= std::pair{best_, body->GetID()}) return;
        body = visiting_;
        hit = found;
        best_ = fraction;
        this->ResetEarlyOutFraction(std::nextafter(fraction, FLT_MAX));
    }

    const JPH::Body* body = nullptr;
    Found hit;

private:
    const JPH::Body* visiting_ = nullptr;
    float best_ = 0;
};

struct RayHit {
    const JPH::Body* body;
    float fraction;
    float3 normal;  ///< Of the front.
};

[[nodiscard]] inline std::optional<RayHit> first_on_ray(const JPH::PhysicsSystem& jolt, float3 from, float3 travel,
                                                        const JPH::RayCastSettings& settings,
                                                        const JPH::BroadPhaseLayerFilter& trees,
                                                        const LayerFilter& layers, const JPH::BodyFilter& bodies = {}) {
    const JPH::RRayCast ray{to_jolt(from), to_jolt(travel)};
    Nearest<JPH::CastRayCollector> nearest;
    jolt.GetNarrowPhaseQueryNoLock().CastRay(ray, settings, nearest, trees, layers, bodies);
    if (nearest.body == nullptr) return std::nullopt;
    const JPH::RayCastResult& hit = nearest.hit;
    return RayHit{
        nearest.body, hit.mFraction,
        from_jolt(nearest.body->GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, ray.GetPointOnRay(hit.mFraction)))};
}

/// What wheels roll on and bodies rest on.
[[nodiscard]] inline std::optional<RayHit> first_scenery(const JPH::PhysicsSystem& jolt, float3 from, float3 travel,
                                                         JPH::EBackFaceMode back_faces) {
    return first_on_ray(jolt, from, travel, {.mBackFaceModeTriangles = back_faces, .mTreatConvexAsSolid = false},
                        JPH::SpecifiedBroadPhaseLayerFilter{kFixedTree}, LayerFilter{{Layer::scenery}, kCollides});
}

}  // namespace sprawl::physics::detail
