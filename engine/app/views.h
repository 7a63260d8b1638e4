// Cameras that suit a world. Threads: pure.
#pragma once

#include <sprawl/format/manifest.h>
#include <sprawl/render/inset.h>
#include <sprawl/scene/camera.h>

namespace sprawl::app {

/// The way the framing camera looks unless told otherwise, clockwise from north: to the north-west.
constexpr float kFramingBearing = radians(-35.0f);

/// Looks down at all of `bounds` from as close as it fits the picture. Where the world's edge is in the way, the field
/// of view widens.
[[nodiscard]] scene::Camera framing_camera(const Aabb& bounds, float vertical_fov, float aspect_ratio,
                                           float bearing = kFramingBearing);

/// From above the roofs, across the densest part of a city towards the setting sun.
[[nodiscard]] scene::Camera skyline_camera(const format::Manifest& manifest);

/// Close enough to leave the smallest model whole.
[[nodiscard]] float near_plane_for(const Aabb& bounds);

/// What to multiply streaming distances by, for every node in `bounds` to be in range of `eye`.
[[nodiscard]] float distance_scale_to_show_all(const Aabb& bounds, WorldPosition eye);

/// The same, for nodes to come in at the size in pixels that they were cooked for. Never less than 1.
[[nodiscard]] float distance_scale_for_lens(float vertical_fov, uint picture_height);

/// At the top of the picture, looking back from where `camera` is.
[[nodiscard]] render::Inset rear_view_mirror(const scene::Camera& camera);

}  // namespace sprawl::app
