#include <sprawl/cast/detail/sight.h>
#include <sprawl/core/assert.h>

namespace sprawl::cast::detail {
namespace {

/// The view may have turned this far since it was given.
constexpr float kSlack = radians(4.0f);
/// A shadow may fall into view from this far outside it.
constexpr float kShadowMetres = 2;

}  // namespace

Sight::Sight(const View& view, const scene::CoarseDepth& occluders) : occluders_{&occluders} {
    SPRAWL_CHECK(!view.lookouts.empty(), "a view has no camera");
    eye_ = view.lookouts[0].camera.eye;
    for (const Lookout& lookout : view.lookouts) add(lookout);
    for (const Lookout& sensor : view.sensors) add(sensor);
}

void Sight::add(const Lookout& lookout) {
    const scene::Camera& camera = lookout.camera;
    const float up = camera.vertical_fov / 2, across = atan(tan(up) * lookout.aspect_ratio);
    Frustum& frustum = frusta_.emplace_back();
    for (int side = 0; side < 4; ++side) {
        const float angle = min((side < 2 ? across : up) + kSlack, radians(90.0f));
        float3 normal{0, 0, sin(angle)};
        normal[side / 2] = side % 2 == 0 ? cos(angle) : -cos(angle);
        normal = rotate(camera.orientation, normal);
        frustum.x[side] = normal.x;
        frustum.y[side] = normal.y;
        frustum.z[side] = normal.z;
        frustum.limit[side] = dot(normal, offset_between(eye_, camera.eye));
    }
}

bool Sight::is_in_view(float3 offset, float radius) const {
    return std::ranges::any_of(frusta_, [&](const Frustum& frustum) { return frustum.holds(offset, radius); });
}

Sight::Seen Sight::test(WorldPosition feet, float3 offset, float height) const {
    const float3 rise{0, height / 2, 0};
    Seen seen = Seen::outside;
    for (const Frustum& frustum : frusta_) {
        if (!frustum.holds(offset + rise, rise.y + kShadowMetres)) continue;
        const bool may_be_hidden = &frustum == frusta_.data() && !occluders_->farthest.empty();
        if (!may_be_hidden || !occluders_->hides(translated(feet, rise), rise.y)) return Seen::visible;
        seen = Seen::occluded;
    }
    return seen;
}

}  // namespace sprawl::cast::detail
