#include <sprawl/game/chase_camera.h>
#include <sprawl/physics/queries.h>

namespace sprawl::game {
namespace {

constexpr float kRestingDip = radians(7.0f);
constexpr float kLeastDip = radians(-35.0f), kMostDip = radians(75.0f);
constexpr float kPatienceSeconds = 1.2f;
constexpr float kFastSpeed = 45;
constexpr float kTallestSaloon = 1.5f;
constexpr float kWiderWhenFast = radians(10.0f);

/// The share of a gap that closes in `seconds`, whatever the frame rate.
float closed_in(float seconds, float response_seconds) { return 1 - exp(-seconds / response_seconds); }

float free_share(const physics::Simulation& physics, float radius, WorldPosition from, float3 travel) {
    const auto hit = physics::sweep_sphere(physics, radius, from, travel, {{physics::Layer::scenery}});
    return hit ? hit->fraction : 1;
}

}  // namespace

void ChaseCamera::aim(const Quarry& quarry, float2 turned, float seconds) {
    heading_ = turn_between(0, heading_ - turned.x);
    dip_ = clamp(dip_ + turned.y, kLeastDip, kMostDip);
    idle_seconds_ = turned == float2{} ? idle_seconds_ + seconds : 0;
    if (!quarry.is_car || idle_seconds_ < kPatienceSeconds) return;

    // In a slide it looks between where the car points and where it goes.
    const float3 forward = rotate(facing(quarry.heading), {0, 0, 1});
    const float3 drift = dot(quarry.velocity, forward) > 0 ? quarry.velocity / kFastSpeed * 2 : float3{};
    const float share = closed_in(seconds * saturate(length(quarry.velocity) / 5), 0.22f);
    heading_ += turn_between(heading_, heading_of(forward + drift)) * share;
    dip_ = lerp(dip_, kRestingDip, share);
}

void ChaseCamera::follow(const physics::Simulation& physics, const Quarry& quarry, float2 turned, float seconds) {
    const bool is_cut = std::exchange(is_cut_, false);
    const auto share = [&](float response_seconds) { return is_cut ? 1 : closed_in(seconds, response_seconds); };
    if (is_cut) {
        heading_ = quarry.heading;
        dip_ = kRestingDip;
        idle_seconds_ = kPatienceSeconds;
    }
    aim(quarry, turned, seconds);

    const float3 moved = offset_between(std::exchange(last_position_, quarry.position), quarry.position);
    lag_ -= std::exchange(was_car_, quarry.is_car) != quarry.is_car ? moved : float3{0, moved.y, 0};
    lag_ *= 1 - share(0.12f);
    const float haste = saturate(length(quarry.velocity) / kFastSpeed);
    height_ = lerp(height_, quarry.is_car ? quarry.size.y + 0.35f : quarry.size.y * 0.9f, share(0.25f));
    // From above a van's roof, its tail would be below the picture.
    const float for_height = 3.5f * max(quarry.size.y - kTallestSaloon, 0.0f);
    wished_arm_ =
        lerp(wished_arm_, quarry.is_car ? quarry.size.z * 0.8f + for_height + 2.2f + haste : 3.2f, share(0.3f));
    camera_.vertical_fov =
        lerp(camera_.vertical_fov, scene::Camera{}.vertical_fov + kWiderWhenFast * haste * haste, share(0.5f));

    // Both legs are swept, from a point that is inside the quarry and so outside the scenery.
    const float3 to_heart{0, quarry.size.y / 2, 0};
    const WorldPosition heart = translated(quarry.position, to_heart);
    const float3 to_pivot = lag_ + float3{0, height_, 0} - to_heart;
    const WorldPosition pivot = translated(heart, to_pivot * free_share(physics, kClearance * 1.1f, heart, to_pivot));
    const float3 gaze = rotate(facing(heading_), {0, -sin(dip_), cos(dip_)});
    const float free_arm = wished_arm_ * free_share(physics, kClearance, pivot, gaze * -wished_arm_);
    arm_ = min(free_arm, lerp(arm_, free_arm, share(0.3f)));

    camera_.eye = translated(pivot, gaze * -arm_);
    // It looks a little above its quarry, since there is more to see of a city than its asphalt.
    camera_.orientation = scene::looking_along(gaze + float3{0, 0.12f, 0});
}

}  // namespace sprawl::game
