#include <sprawl/app/tour.h>
#include <sprawl/app/views.h>

namespace sprawl::app {
namespace {

constexpr float kEyeMetres = 2.1f;
constexpr float kGazeRise = 0.09f;             ///< A little upwards: there is more to see of a city than its asphalt.
constexpr float kFastestOrbit = 2 * kPi / 30;  ///< Radians a second.
constexpr float kGoldenAngle = 2.39996f;

float2 ground_point(float3 point) { return {point.x, point.z}; }

}  // namespace

Tour::Tour(const format::Manifest& manifest, const format::Roads& roads, const TourOptions& options)
    : bounds_{manifest.summary.bounds},
      options_{options},
      route_{ai::Route::create(manifest, roads, options.start)},
      bearing_{kFramingBearing} {
    place_camera();
}

void Tour::advance(float seconds) {
    if (route_) {
        route_->advance(options_.metres_per_second * seconds);
    } else {
        const float radius = length(ground_point(offset_between({}, camera_.eye) - bounds_.centre()));
        bearing_ += min(kFastestOrbit, options_.metres_per_second / max(radius, 1.0f)) * seconds;
    }
    place_camera();
}

void Tour::teleport() {
    if (route_) route_->jump();
    bearing_ += kGoldenAngle;
    place_camera();
}

void Tour::rejoin(WorldPosition position) {
    if (route_) route_->move_near(ground_point(offset_between({}, position)));
    place_camera();
}

float3 Tour::velocity() const { return route_ ? route_->direction() * options_.metres_per_second : float3{}; }

void Tour::place_camera() {
    if (!route_) {
        camera_ = framing_camera(bounds_, scene::Camera{}.vertical_fov, options_.aspect_ratio, bearing_);
        return;
    }
    const float3 up{0.0f, 1.0f, 0.0f};
    camera_.eye = translated(route_->position(), up * kEyeMetres);
    camera_.orientation = scene::looking_along(route_->direction() + up * kGazeRise);
}

}  // namespace sprawl::app
