// clang-format off
#include <Jolt/Jolt.h>
// clang-format on

#include "scene.h"

#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <memory>
#include <vector>

namespace sprawl::bench {
namespace {

JPH::Vec3 to_jolt(float3 vector) { return {vector.x, vector.y, vector.z}; }

class PlainJolt {
public:
    explicit PlainJolt(unsigned threads) : pool_{JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, int(threads) - 1} {
        for (const JPH::uint8 layer : {kFixed, kMoving})
            trees_.MapObjectToBroadPhaseLayer(layer, JPH::BroadPhaseLayer{layer});
        system_.Init(8192, 0, 16384, 8192, trees_, all_trees_, all_pairs_);

        JPH::BodyCreationSettings floor{new JPH::BoxShape{to_jolt(kFloorHalfSize)}, JPH::RVec3::sZero(),
                                        JPH::Quat::sIdentity(), JPH::EMotionType::Static, kFixed};
        JPH::BodyCreationSettings crate{new JPH::BoxShape{JPH::Vec3::sReplicate(kCrateHalfSize)}, JPH::RVec3::sZero(),
                                        JPH::Quat::sIdentity(), JPH::EMotionType::Dynamic, kMoving};
        floor.mFriction = crate.mFriction = kFriction;
        crate.mMotionQuality = JPH::EMotionQuality::LinearCast;
        crate.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        crate.mMassPropertiesOverride.mMass = kCrateMass;
        bodies_.CreateAndAddBody(floor, JPH::EActivation::DontActivate);
        for (std::size_t index = 0; index < kCrates; ++index) {
            crate.mPosition = to_jolt(place_of(index));
            crates_.push_back(bodies_.CreateAndAddBody(crate, JPH::EActivation::Activate));
        }
        system_.OptimizeBroadPhase();
    }

    std::uint64_t run() {
        for (const std::size_t end = step_ + kStepsInARun; step_ < end; ++step_) {
            for (std::size_t index = 0; index < kCrates; ++index) {
                if (!is_tossed(index, step_)) continue;
                bodies_.SetLinearVelocity(crates_[index],
                                          bodies_.GetLinearVelocity(crates_[index]) + to_jolt(kToss / kCrateMass));
                bodies_.ActivateBody(crates_[index]);
            }
            system_.Update(1.0f / 60, 1, &scratch_, &pool_);
        }
        std::uint64_t sum = 0;
        for (const JPH::BodyID crate : crates_) {
            const JPH::Vec3 velocity = bodies_.GetLinearVelocity(crate);
            sum = checksum(sum, {velocity.GetX(), velocity.GetY(), velocity.GetZ()});
        }
        return sum;
    }

private:
    static constexpr JPH::uint8 kFixed = 0, kMoving = 1;

    JPH::BroadPhaseLayerInterfaceTable trees_{2, 2};
    JPH::ObjectVsBroadPhaseLayerFilter all_trees_;
    JPH::ObjectLayerPairFilter all_pairs_;
    JPH::TempAllocatorImpl scratch_{16 << 20};
    JPH::JobSystemThreadPool pool_;
    JPH::PhysicsSystem system_;
    JPH::BodyInterface& bodies_ = system_.GetBodyInterfaceNoLock();
    std::vector<JPH::BodyID> crates_;
    std::size_t step_ = 0;
};

}  // namespace

std::function<std::uint64_t()> make_plain_jolt(unsigned threads) {
    return [scene = std::make_shared<PlainJolt>(threads)] { return scene->run(); };
}

}  // namespace sprawl::bench
