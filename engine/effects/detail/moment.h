// One step, as its jobs read it.
#pragma once

#include <sprawl/effects/step.h>

#include <algorithm>
#include <span>

namespace sprawl::effects::detail {

/// A streak is the way that a particle comes in this time.
constexpr float kShutterSeconds = 1.0f / 50;
/// Metres a second.
constexpr float3 kWind = float3(scene::kWindDirection.x, 0.0f, scene::kWindDirection.y) * 1.2f;

/// The four sides of a view, with one in each lane. Their normals point inwards.
struct Frustum {
    Frustum(const View& view, WorldPosition origin) {
        const float up = tan(view.camera.vertical_fov * 0.5f), across = up * view.aspect_ratio;
        const float3 sides[] = {{1, 0, -across}, {-1, 0, -across}, {0, 1, -up}, {0, -1, -up}};
        for (int side = 0; side < 4; ++side) {
            const float3 normal = rotate(view.camera.orientation, normalize(sides[side]));
            x[side] = normal.x;
            y[side] = normal.y;
            z[side] = normal.z;
            offset[side] = -dot(normal, offset_between(origin, view.camera.eye));
        }
    }

    [[nodiscard]] bool touches(float3 centre, float3 half_size, float radius) const {
        return min_lane(distances(centre) + abs(x) * half_size.x + abs(y) * half_size.y + abs(z) * half_size.z) >=
               -radius;
    }
    [[nodiscard]] float4 distances(float3 point) const { return x * point.x + y * point.y + z * point.z + offset; }

    float4 x, y, z, offset;
};

/// Positions are from `origin`, which is the first eye.
struct Moment {
    Moment() = default;
    Moment(const Step& step, std::span<const View> seen_from, float3 velocity)
        : origin{seen_from.front().camera.eye},
          seconds{step.environment.seconds},
          camera_velocity{velocity},
          density{saturate(step.density)},
          is_cut{step.is_cut},
          is_raining{step.environment.weather == scene::Weather::rain} {
        for (const View& view : seen_from) views.emplace_back(view, origin);
    }

    /// Whether any view may see a sphere,
    [[nodiscard]] bool shows(float3 centre, float radius) const {
        return std::ranges::any_of(views,
                                   [&](const Frustum& view) { return min_lane(view.distances(centre)) >= -radius; });
    }
    /// or a box that is grown by `radius`.
    [[nodiscard]] bool shows(float3 centre, float3 half_size, float radius) const {
        return std::ranges::any_of(views, [&](const Frustum& view) { return view.touches(centre, half_size, radius); });
    }

    StaticVector<Frustum, kMaxViews + scene::kMaxSensors> views;
    WorldPosition origin{};
    double seconds = 0;
    float3 camera_velocity{};
    float density = 1;
    bool is_cut = false;
    bool is_raining = false;
};

/// Four numbers from 0 up to 1.
inline float4 four_shares(std::uint64_t bits) {
    const uint low = uint(bits), high = uint(bits >> 32);
    return float4(int4(uint4(low & 0xffff, low >> 16, high & 0xffff, high >> 16))) * 0x1p-16f;
}

}  // namespace sprawl::effects::detail
