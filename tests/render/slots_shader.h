// A game that fills every slot.
#pragma once

#include <sprawl/render/placeholders/fill.h>

namespace sprawl::test {

constexpr float kChosenRoughness = 0.75f;  ///< Marks the materials that are painted and displaced.

struct PaintRed : render::SurfaceSlot {
    static bool covers(Ptr<const format::Material> material) { return material->roughness == kChosenRoughness; }
    static void paint(const render::SurfaceInput&, render::Surface& surface) {
        surface.albedo = float3(0.5f, 0.0f, 0.0f);
    }
};

struct SlideEast : render::DisplacementSlot {
    static float3 offset(const render::DisplacementInput& input) {
        return float3(input.material->roughness == kChosenRoughness ? input.seconds : 0.0f, 0.0f, 0.0f);
    }
};

/// The left half is not a number, and the right has its red and blue swapped.
struct SwapRedAndBlue : render::PostSlot {
    static float3 apply(const render::PostInput& input) {
        return input.uv.x < 0.5f ? float3(asfloat(0x7fc0'0000u)) : float3(input.radiance.load(input.pixel).zyx);
    }
};

struct AlwaysTeal : render::ToneSlot {
    static float3 map(const render::ToneInput&) { return {0.0f, 1.0f, 1.0f}; }
};

SPRAWL_FILL_SLOTS(PaintRed, SlideEast, SwapRedAndBlue, AlwaysTeal)

}  // namespace sprawl::test
