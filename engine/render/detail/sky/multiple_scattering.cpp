// Hillaire's sum of all orders of scattering: from the second on, light is taken to be even in direction and nearly so
// in space, so that each order is a fixed share of the one before.
#include <sprawl/render/detail/common/directions.h>
#include <sprawl/render/detail/sky/atmosphere.h>
#include <sprawl/render/detail/sky/multiple_scattering.h>

namespace sprawl::render {
namespace {

constexpr float kGroundAlbedo = 0.15f;

float3 glow_at(float altitude, float3 to_sun) {
    constexpr uint kDirections = 32;
    float3 second_order{};
    float3 returned_share{};
    for (uint index = 0; index < kDirections; ++index) {
        const float2 point = even_point(index, kDirections);
        AirRay ray = make_air_ray(altitude, direction_at(2 * point.y - 1, 2 * kPi * point.x));
        for (uint step = 0; step < kAirSteps; ++step) {
            const AirStep air = ray.cross(step, to_sun);
            second_order += (air.by_gas + air.by_dust) * air.sunlight / (4 * kPi);
            returned_share += air.by_gas + air.by_dust;
        }
        if (ray.meets_ground) {
            second_order +=
                ray.through * transmittance_to_space(0, to_sun.y) * (saturate(to_sun.y) * kGroundAlbedo / kPi);
        }
    }
    return second_order / (float(kDirections) - returned_share);
}

Atmosphere make_glowing_atmosphere() {
    Atmosphere atmosphere{};
    for (uint row = 0; row < kGlowAltitudes; ++row) {
        const float height_root = float(row) / float(kGlowAltitudes - 1);
        for (uint column = 0; column < kGlowAngles; ++column) {
            const float root = lerp(kLowestGlowRoot, 1.0f, float(column) / float(kGlowAngles - 1));
            const float3 glow =
                glow_at(max(kHighestGlow * height_root * height_root, 0.1f), direction_at(root * abs(root), 0));
            atmosphere.glow[row * kGlowAngles + column] = log2(max(glow, 1e-12f));
        }
    }
    return atmosphere;
}

}  // namespace

const Atmosphere& glowing_atmosphere() {
    static const Atmosphere atmosphere = make_glowing_atmosphere();
    return atmosphere;
}

}  // namespace sprawl::render
