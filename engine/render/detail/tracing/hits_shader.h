// Lights what rays found. It is apart from the tracing, which would be slowed by the registers that materials need.
#pragma once

#include <sprawl/render/detail/fog/air.h>
#include <sprawl/render/detail/geometry/resolve_point.h>
#include <sprawl/render/detail/lighting/probes.h>
#include <sprawl/render/detail/lighting/surroundings.h>
#include <sprawl/render/detail/materials/material.h>
#include <sprawl/render/detail/shadows/shadow_lookup.h>
#include <sprawl/render/detail/sky/sky_view.h>
#include <sprawl/render/detail/tracing/light_grid.h>
#include <sprawl/render/detail/tracing/ray_count.h>
#include <sprawl/render/detail/tracing/rays.h>

namespace sprawl::render {

struct LightHitsArgs {
    FramePtr frame;
    Ptr<const TracedInstance> items;
    Ptr<const RayCount> count;
    Ptr<TracedHit> hits;  ///< Each becomes a LitHit.
    LightGrid grid;
    Shadows shadows;
    Probes probes;
    SkyTables<Texture2D> sky;
    Adverts adverts;
};

/// The ray stands for a cone, whose width where it lands is the pixel that the material is filtered for.
inline ResolvedPoint resolve_hit(FramePtr frame, const TracedTriangle& found, TracedHit hit, float3 direction,
                                 float metres) {
    const PlacedTriangle placed = place_triangle(frame, found.instance, found.triangle);
    const float2 later = float2(uint2(hit.weights, hit.weights >> 12) & 4095u) / 4095.0f;
    const float3 position = placed.origin + placed.corner + placed.ab * later.x + placed.ac * later.y;
    const float root = float(hit.weights >> 24) / 255.0f;
    const float width =
        root * root * metres + frame->camera.view.texel * (length(position - direction * metres) + metres);
    const float3 sideways = any_tangent(direction) * width;
    TriangleHit met = meet_plane(direction, sideways, cross(direction, sideways), placed.ab, placed.ac);
    met.position = position;
    met.weights = float3(1.0f - sum_lanes(later), later);
    return describe_point(frame, placed, met, -direction, cross(placed.ab, placed.ac));
}

/// The lux that the lamps lay on the diffuse layer.
inline float3 lamplight_on(const LightHitsArgs& args, const Reflector& reflector, float3 position, float footprint) {
    const Ptr<const uint> list = args.grid.list_at(position);
    if (list.is_null()) return float3(0.0f);
    float3 lux = float3(0.0f);
    const uint count = *list;
    for (uint index = 1; index <= count; ++index) {
        const uint slot = list[index];
        // Most of a cell's lamps are out of range, which a quarter of each record shows.
        const float4 sphere = *(args.grid.lights + slot).at_byte<const float4>(0);
        const float3 apart = float3(sphere.xyz) - position;
        const float distance2 = dot(apart, apart) + 1e-8f;
        if (distance2 >= sphere.w * sphere.w) continue;
        const VisibleLight light = args.grid.lights[slot];
        const float3 to_light = apart * rsqrt(distance2);
        const float share = light.strength(to_light, distance2) * diffuse_share(reflector, to_light);
        if (share <= 0.0f) continue;
        const float lit = lamp_shadow_in_air(args.shadows, slot, position + reflector.normal * 0.25f);
        // A wide ray that lands beside a lamp sees more than that hot spot.
        lux += light.intensity *
               (share * lit / max(distance2 + light.radius * light.radius, 0.1f * footprint * footprint));
    }
    return lux;
}

template <class Paint>
LitHit light_hit(const LightHitsArgs& args, TracedHit hit) {
    const FramePtr frame = args.frame;
    const float3 direction = format::unpack_normal(hit.direction);
    if (hit.triangle == kMissed) {
        const float3 sky = sharp_environment(frame, args.sky.sharp, direction);
        // Only a narrow ray could tell one cloud from the next.
        if (hit.weights >> 24 < 24u) return {under_clouds(frame, sky, direction, 0.5f), kTracedRange};
        return {sky + frame->daylight.illuminance * (kMeanCloudLight * step(0.0f, direction.y)), kTracedRange};
    }

    const float metres = unpack_half2(hit.item_and_metres).y;
    const TracedTriangle found =
        find_triangle(frame, args.items + (hit.item_and_metres & 0xffffu), hit.triangle & 0x7fffffffu);
    const ResolvedPoint resolved = resolve_hit(frame, found, hit, direction, metres);
    if (resolved.is_back && (resolved.material->flags & format::kMaterialDoubleSided) == 0u)
        return {float3(0.0f), -max(metres, 1e-3f)};
    Surface surface = evaluate_material(frame, args.adverts, resolved.material, resolved.point,
                                        resolved.vertex_colour.xyz, resolved.tint.xyz, resolved.normal, false);
    if constexpr (kFills<Paint, SurfaceSlot>) {
        if (paints<Paint>(resolved.material)) Paint::paint({frame, resolved.material, resolved.point}, surface);
    }

    const float3 position = resolved.point.position;
    const Reflector reflector = make_reflector(args.sky, surface, -direction);
    // Where probes ought to know and do not, an estimate would let the sky into a room for good.
    const float3 estimate = estimated_ambient(frame, surface.normal, position);
    const ProbeLight probed =
        args.probes.light_at(position, resolved.point.face_normal, surface.normal, direction * -metres);
    const float3 ambient = probed.radiance + estimate * probed.beyond;
    float3 lux =
        ambient * (kPi * surface.occlusion) + lamplight_on(args, reflector, position, resolved.point.footprint);
    if (hit.triangle >> 31 != 0u)
        lux += frame->daylight.illuminance * diffuse_share(reflector, frame->daylight.to_light);
    const float3 radiance = surface.emission + reflector.diffuse * lux / kPi +
                            reflector.reflectance * surroundings(frame, args.sky, reflector, position) *
                                unsheltered_share(ambient, estimate);
    const float clear = air_transmittance(frame, direction, metres);
    return {radiance * clear + ambient * (1.0f - clear), metres};
}

template <class Paint>
void light_hits_with(const LightHitsArgs& args) {
    if (this_ray() >= args.count->launch.x) return;
    const Ptr<TracedHit> hit = args.hits + this_ray();
    LitHit lit = light_hit<Paint>(args, *hit);
    if (is_nan(lit.radiance)) lit.radiance = float3(0.0f);
    *hit.at_byte<LitHit>(0) = lit;
}

SL_COMPUTE(kRaysAGroup, 1, 1) inline void light_hits(const LightHitsArgs& args) { light_hits_with<SurfaceSlot>(args); }

}  // namespace sprawl::render
