#include <sprawl/game/chase_camera.h>
#include <sprawl/game/rails.h>
#include <sprawl/physics/bodies.h>

namespace sprawl::game {
namespace {

constexpr float3 kHalfSize{0.9f, 0.55f, 2.2f};
constexpr float3 kCentre{0, 0.85f, 0};
constexpr std::uint64_t kRailsTag = std::to_underlying(entity::entity_id("rails"));

}  // namespace

Rails::Rails(physics::Simulation& physics, const app::Tour& tour)
    : writer_{physics, kRailsTag},
      tour_{tour},
      body_{physics::create(physics, {physics::Shape::box(kHalfSize, kCentre), pose(), physics::Motion::kinematic,
                                      physics::Layer::vehicle, kRailsTag})
                .value_or(physics::ProxyId::none)},
      last_{pose().position} {}

physics::Pose Rails::pose() const {
    return {tour_.route()->position(), facing(heading_of(tour_.route()->direction()))};
}

ai::Focus Rails::catch_up() {
    const physics::Pose now = pose();
    if (length(offset_between(std::exchange(last_, now.position), now.position)) > 2 * kHalfSize.z) {
        physics::set_pose(writer_, body_, now);
    } else {
        physics::move_to(writer_, body_, now);
    }
    return {now.position, tour_.velocity(), tour_.route()->direction(), {kHalfSize.x, kHalfSize.z}, tour_.camera()};
}

}  // namespace sprawl::game
