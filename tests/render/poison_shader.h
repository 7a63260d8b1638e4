#pragma once

#include <sprawl/render/detail/common/noise.h>
#include <sprawl/render/reflected_light.h>

namespace sprawl::test {

struct PoisonArgs {
    RWTexture2D<float3> radiance;
    RWTexture2D<float2> motion;
    uint is_on;
};

SL_COMPUTE(8, 8, 1) inline void poison_pixels(const PoisonArgs& args) {
    const int2 pixel = render::this_pixel();
    const uint choice = render::scramble(1u, pixel) % 16u;
    const float poison = asfloat(choice % 2u == 0u ? 0x7fc00000u : 0x7f800000u);
    if (args.is_on != 0u && choice < 2u) args.radiance.store(pixel, float3(poison));
    if (args.is_on != 0u && choice >= 14u) args.motion.store(pixel, float2(poison));
}

struct ShowReflectionsArgs {
    render::ReflectedLight reflected;
    RWTexture2D<float3> radiance;
};

SL_COMPUTE(8, 8, 1) inline void show_reflections(const ShowReflectionsArgs& args) {
    args.radiance.store(render::this_pixel(), args.reflected.at(thread_id().xy).xyz);
}

}  // namespace sprawl::test
