// The debug views, each of which replaces the picture.
#pragma once

#include <sprawl/render/debug_view.h>
#include <sprawl/render/detail/common/colour.h>
#include <sprawl/render/detail/common/gbuffer.h>
#include <sprawl/render/detail/effects/tiles.h>
#include <sprawl/render/detail/geometry/visible_triangle.h>
#include <sprawl/render/detail/lighting/lighting.h>
#include <sprawl/render/detail/lighting/occlusion_shader.h>
#include <sprawl/render/detail/tracing/traced_list.h>
#include <sprawl/scene/effects.h>

namespace sprawl::render {

/// Black for 0. Then blue, cyan, green, yellow, red and white stand for 1, 2, 4, 8, 16 and 32 or more times `unit`.
inline float3 heat_colour(uint count, float unit) {
    constexpr float3 kColours[7] = {float3(0.0f),
                                    float3(0.0f, 0.0f, 1.0f),
                                    float3(0.0f, 1.0f, 1.0f),
                                    float3(0.0f, 1.0f, 0.0f),
                                    float3(1.0f, 1.0f, 0.0f),
                                    float3(1.0f, 0.0f, 0.0f),
                                    float3(1.0f)};
    const float units = float(count) / unit;
    const float place = units < 1.0f ? units : min(1.0f + log2(units), 6.0f);
    const uint below = min(uint(place), 5u);
    return lerp(kColours[below], kColours[below + 1u], place - float(below));
}

struct DebugCanvas {
    GBuffer<Texture2D> gbuffer;
    RWTexture2D<float3> picture;
    uint2 size;
    DebugView view;
};

struct SurfaceViewArgs {
    FramePtr frame;
    DebugCanvas canvas;
    Texture2D<float2> openness;
    uint has_openness;
};

inline float3 surface_view(const SurfaceViewArgs& args, int2 pixel) {
    const DebugView view = args.canvas.view;
    if (view == DebugView::motion) return float3(0.5f + args.canvas.gbuffer.motion.load(pixel) / 32.0f, 0.5f);
    const float depth = args.canvas.gbuffer.depth.load(pixel);
    if (depth == 0.0f) return float3(0.0f);
    const Surface surface = load_surface(args.canvas.gbuffer, pixel);
    switch (view) {
        case DebugView::albedo:
            return linear_to_srgb(surface.albedo);
        case DebugView::normal:
            return 0.5f + 0.5f * surface.normal;
        case DebugView::roughness:
            return float3(surface.roughness);
        case DebugView::metallic:
            return float3(surface.metallic);
        case DebugView::emission:
            return linear_to_srgb(surface.emission / (1.0f + max_lane(surface.emission)));
        case DebugView::depth:
            return float3(1.0f - log2(1.0f + to_metres_deep(args.frame, depth)) / 14.0f);
        default:
            if (args.has_openness == 0u) return float3(surface.occlusion);
            return float3(surface.occlusion * smooth_openness(args.frame, args.openness, pixel, depth));
    }
}

SL_COMPUTE(8, 8, 1) inline void show_surface_view(const SurfaceViewArgs& args) {
    if (!is_inside(this_pixel(), args.canvas.size)) return;
    args.canvas.picture.store(this_pixel(), surface_view(args, view_pixel(args.frame, this_pixel(), args.canvas.size)));
}

struct GeometryViewArgs {
    FramePtr frame;
    VisibilityBuffer visibility;
    TracedSet traced;
    Ptr<const uint> overdraw;
    Ptr<const scene::SectorIds> sectors;
    uint sector_count;
    DebugCanvas canvas;
};

constexpr float3 kUnlistedColour = float3(0.3f);

inline float3 sector_colour(const GeometryViewArgs& args, uint stable_id) {
    uint low = 0;
    uint high = args.sector_count;
    while (low < high) {
        const uint middle = (low + high) / 2u;
        const scene::SectorIds sector = args.sectors[middle];
        if (stable_id - sector.first < sector.count) return unpack_unorm4x8(sector.colour).xyz;
        if (stable_id < sector.first) {
            high = middle;
        } else {
            low = middle + 1u;
        }
    }
    return kUnlistedColour;
}

inline float3 geometry_view(const GeometryViewArgs& args, int2 pixel) {
    const DebugView view = args.canvas.view;
    if (view == DebugView::overdraw) {
        return heat_colour(args.overdraw[uint(pixel.y) * args.frame->camera.view.size.x + uint(pixel.x)], 1.0f);
    }
    const VisibleTriangle visible = args.visibility.at(args.frame, pixel);
    if (visible.depth == 0.0f) return float3(0.0f);
    // Shaded a little, so that shapes still read. What faces up has the plain colour.
    const float3 normal = load_surface(args.canvas.gbuffer, pixel).normal;
    const float shade = 0.7f + 0.3f * normal.y + 0.12f * normal.x;
    if (view == DebugView::sectors) return sector_colour(args, visible.instance->stable_id) * shade;
    if (view == DebugView::clusters) {
        return (0.15f +
                0.85f * float3(four_units(scramble(scramble(visible.instance->stable_id), visible.cluster)).xyz)) *
               shade;
    }
    const uint level = args.traced.level_of(visible.slot);
    return (level == kNotTraced ? kUnlistedColour : heat_colour(1u << level, 1.0f)) * shade;
}

SL_COMPUTE(8, 8, 1) inline void show_geometry_view(const GeometryViewArgs& args) {
    if (!is_inside(this_pixel(), args.canvas.size)) return;
    args.canvas.picture.store(this_pixel(),
                              geometry_view(args, view_pixel(args.frame, this_pixel(), args.canvas.size)));
}

struct LightsViewArgs {
    Lighting lighting;
    DebugCanvas canvas;
};

SL_COMPUTE(8, 8, 1) inline void show_lights_view(const LightsViewArgs& args) {
    if (!is_inside(this_pixel(), args.canvas.size)) return;
    const FramePtr frame = args.lighting.frame;
    const int2 pixel = view_pixel(frame, this_pixel(), args.canvas.size);
    const float depth = args.canvas.gbuffer.depth.load(pixel);
    const uint count = depth == 0.0f ? 0u : count_lights_at(args.lighting, position_at(frame, pixel, depth));
    args.canvas.picture.store(this_pixel(), heat_colour(count, 2.0f));
}

}  // namespace sprawl::render
