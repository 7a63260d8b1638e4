#include <sprawl/ui/path.h>

namespace sprawl::ui {
namespace {

/// The length of handle with which a curve strays least from a quarter of the unit circle.
constexpr float kRoundHandle = 0.5519150f;

/// A quarter of an ellipse, from the last point to `end`, inside the right angle at `corner`.
void round_corner(Path& path, float2 corner, float2 end) {
    path.curve_to(lerp(path.points().back(), corner, kRoundHandle), lerp(end, corner, kRoundHandle), end);
}

}  // namespace

Path rectangle(const Box& box, float corner_radius) {
    const float2 low = min(box.low, box.high), high = max(box.low, box.high);
    const float radius = clamp(corner_radius, 0, min_lane(high - low) / 2);
    Path path;
    path.move_to({high.x, low.y + radius});
    float2 heading{0, 1};
    for (const float2 corner : {high, float2{low.x, high.y}, low, float2{high.x, low.y}}) {
        path.line_to(corner - heading * radius);
        heading = {-heading.y, heading.x};
        if (radius > 0) round_corner(path, corner, corner + heading * radius);
    }
    path.close();
    return path;
}

Path ellipse(float2 centre, float2 radii) {
    float2 spoke{0, -1};
    Path path;
    path.move_to(centre + spoke * radii);
    for (int quarter = 0; quarter < 4; ++quarter) {
        const float2 last = std::exchange(spoke, {-spoke.y, spoke.x});
        round_corner(path, centre + (last + spoke) * radii, centre + spoke * radii);
    }
    path.close();
    return path;
}

Path star(const Star& shape) {
    const uint corners = shape.points * (shape.inner_radius ? 2 : 1);
    const auto corner_and_handle = [&](uint index) {
        const bool is_inner = shape.inner_radius && index % 2 == 1;
        const float radius = is_inner ? *shape.inner_radius : shape.outer_radius;
        const float roundness = is_inner ? shape.inner_roundness : shape.outer_roundness;
        const Affine turn = rotation(shape.angle + 2 * kPi * float(index % corners) / float(corners));
        return std::pair{shape.centre - turn.y * radius, turn.x * (kPi / 2 * radius * roundness / float(shape.points))};
    };
    Path path;
    if (corners == 0) return path;
    path.move_to(corner_and_handle(0).first);
    for (uint index = 0; index < corners; ++index) {
        const auto [from, leaving] = corner_and_handle(index);
        const auto [to, arriving] = corner_and_handle(index + 1);
        path.curve_to(from + leaving, to - arriving, to);
    }
    path.close();
    return path;
}

}  // namespace sprawl::ui
