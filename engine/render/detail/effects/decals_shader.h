// Decals are blended into the G-buffer, in their order.
#pragma once

#include <sprawl/render/detail/common/gbuffer.h>
#include <sprawl/render/detail/effects/decal_materials.h>
#include <sprawl/render/detail/effects/tiles.h>

namespace sprawl::render {

static_assert(scene::kMaxDecals <= kMaxPaintedItems);

/// `local` is in the decal's axes, and `metres_a_pixel` is for a surface that faces the eye.
inline void lay_decal(FramePtr frame, const scene::DecalBox& decal, float3 local, float3 to_eye, float metres_a_pixel,
                      Surface& surface) {
    const float3 up = decal.axes.columns[1];
    const float facing =
        saturate((dot(surface.normal, up) - decal.least_facing) / (0.3f * (1.0f - decal.least_facing) + 1e-4f));
    const float strength = decal.opacity * facing * saturate(4.0f - 4.0f * abs(local.y) / decal.half_size.y);
    if (strength <= 0.0f) return;
    const DecalPoint point{float2(local.x, -local.z), float2(decal.half_size.x, decal.half_size.z),
                           metres_a_pixel * rsqrt(max(abs(dot(to_eye, up)), 0.02f)), decal.seed};
    const float wetness = frame->daylight.wetness;
    const Coat coat = coat_of(decal.material, point, surface, wetness);
    const float share = coat.coverage * strength;
    surface.albedo = lerp(surface.albedo, coat.albedo * decal.colour, share);
    surface.emission = lerp(surface.emission, coat.emission * decal.colour, share);
    // The rain lies on top.
    surface.roughness =
        lerp(surface.roughness, lerp(coat.roughness, min(coat.roughness, surface.roughness + 0.08f), wetness), share);
    surface.metallic *= 1.0f - share;
    const float3 tilt = decal.axes * float3(coat.slope.x, 0.0f, -coat.slope.y);
    surface.normal = normalize(lerp(surface.normal, up, coat.flatness * share) + tilt * share);
}

struct DecalPainter {
    FramePtr frame;
    Ptr<const scene::DecalBox> decals;
    GBuffer<RWTexture2D> gbuffer;
    float3 origin;  ///< From the eye.
    uint2 size;
    uint count;

    /// Whether the box reaches inside each side of the tile's pyramid of rays.
    bool touches(uint item, uint2 tile) const {
        const scene::DecalBox decal = decals[item];
        const float3 across = frame->camera.ray_step_x;
        const float3 down = frame->camera.ray_step_y;
        const float3 first = ray_through(frame, int2(tile * kPaintTileSide) - 1);
        const float3 last = ray_through(frame, int2((tile + 1u) * kPaintTileSide));
        const float3 inwards[4] = {cross(down, first), cross(last, down), cross(first, across), cross(across, last)};
        for (const float3 normal : inwards) {
            const float reach = dot(abs(transpose(decal.axes) * normal), decal.half_size);
            if (dot(normal, decal.centre + origin) + reach < 0.0f) return false;
        }
        return true;
    }

    void paint(int2 pixel, ItemWalk walk) const {
        const float depth = gbuffer.depth.load(pixel);
        if (depth == 0.0f) return;
        const float3 position = position_at(frame, pixel, depth);
        const float metres_a_pixel = to_metres_deep(frame, depth) * frame->camera.view.texel;
        Surface surface{};
        bool is_loaded = false;
        while (walk.advance()) {
            const Ptr<const scene::DecalBox> decal = decals + walk.item;
            const float3 local = transpose(decal->axes) * (position - origin - decal->centre);
            // The pixels on its edge are partly covered.
            if (max_lane(abs(local) - decal->half_size) > 0.5f * metres_a_pixel) continue;
            if (!is_loaded) surface = load_surface(gbuffer, pixel);
            is_loaded = true;
            lay_decal(frame, *decal, local, -normalize(position), metres_a_pixel, surface);
        }
        if (is_loaded) store_surface(gbuffer, pixel, surface);
    }
};

SL_COMPUTE(kPaintGroupSide, kPaintGroupSide, 1) inline void paint_decals(const DecalPainter& args) { paint_tile(args); }

}  // namespace sprawl::render
