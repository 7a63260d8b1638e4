// Depth of field. Each pixel gathers those whose circles of confusion cover it. Distances are in dioptres, the inverse
// of metres, in which the circle's size is a straight line.
#pragma once

#include <sprawl/render/detail/common/sampling.h>
#include <sprawl/render/detail/geometry/depth_pyramid_shader.h>

namespace sprawl::render {

/// The pyramid's cells of 32 pixels bound the blur, so no circle may have a greater radius.
constexpr uint kBlurCellLevel = 3;
constexpr uint kBlurCellShift = kFirstCellShift + kBlurCellLevel;

struct LensArgs {
    FramePtr frame;
    Ptr<const DepthRange> pyramid;
    Texture2D<float> depth;
    Texture2D<float3> sharp;
    RWTexture2D<float3> blurred;
    Texture2D<float> previous_focus;
    RWTexture2D<float> focus;
    uint has_previous_focus;
    uint2 size;
    float fixed_focus;  ///< Negative for automatic focus.
    float focal_length;
    float blur_a_dioptre;  ///< The circle's radius in pixels, when the focus is at infinity.
    float widest_blur;
    uint most_taps;
};

/// From rasterised depth to the radius of its circle in pixels: positive before the plane of focus.
struct Defocus {
    float scale;
    float offset;
    float widest;

    float of(float depth) const { return clamp(depth * scale - offset, -widest, widest); }
};

inline float find_focus(const LensArgs& args) {
    if (args.fixed_focus >= 0.0f) return args.fixed_focus;
    constexpr float kClosest = 1.0f / 0.4f;
    const uint2 screen = args.frame->camera.view.size;
    const float depth = args.pyramid[pyramid_layout(screen).index(0u, screen >> (kFirstCellShift + 1u))].nearest;
    const float wanted = min(depth / args.frame->camera.view.near_plane, kClosest);
    if (args.has_previous_focus == 0u) return wanted;
    return lerp(args.previous_focus.load(int2(0)), wanted, share_adapted(args.frame, 0.25f));
}

/// The widest circle that may reach a pixel.
inline float widest_near(const LensArgs& args, const Defocus& defocus, int2 pixel) {
    const uint2 screen = args.frame->camera.view.size;
    const int2 cell = view_pixel(args.frame, pixel, args.size) >> int(kBlurCellShift);
    DepthRange range = no_depths();
    SL_UNROLL
    for (int tap = 0; tap < 9; ++tap) {
        const int2 other = clamp(cell + int2(tap % 3 - 1, tap / 3 - 1), int2(0), int2((screen - 1u) >> kBlurCellShift));
        range = merge(range, args.pyramid[pyramid_layout(screen).index(kBlurCellLevel, uint2(other))]);
    }
    return max(abs(defocus.of(range.nearest)), abs(defocus.of(range.farthest)));
}

/// What lies well in front spreads over the pixel by its own circle, and hides the rest by as much as it covers. The
/// rest is averaged over the pixel's own circle, so a blurred background never bleeds onto a sharp thing.
inline float3 gather_circles(const LensArgs& args, const Defocus& defocus, int2 pixel, float widest) {
    const float own = defocus.of(args.depth.load(view_pixel(args.frame, pixel, args.size)));
    const float reach = widest + 0.5f;
    const uint taps = min(uint(kPi * reach * reach) + 8u, args.most_taps);
    const float tap_area = kPi * reach * reach / float(taps);
    float4 front = float4(0.0f);
    float4 rest = float4(args.sharp.load(pixel), 1.0f) * 0.05f;
    float2 way = float2(1.0f, 0.0f);
    for (uint tap = 0; tap < taps; ++tap) {
        const float2 offset = round(way * (reach * sqrt(float(tap) / float(taps))));
        way = float2(-0.7373689f * way.x - 0.6754903f * way.y,
                     0.6754903f * way.x - 0.7373689f * way.y);  // The golden angle.
        const int2 other = clamp(pixel + int2(offset), int2(0), int2(args.size) - 1);
        const float circle = defocus.of(args.depth.load(view_pixel(args.frame, other, args.size)));
        const float4 colour = float4(args.sharp.load(other), 1.0f) * tap_area;
        const float in_front = saturate(circle - own - 0.5f);
        front += colour * (in_front * saturate(abs(circle) - length(offset) + 0.5f) / max(kPi * circle * circle, 1.0f));
        rest += colour * ((1.0f - in_front) * saturate(abs(own) - length(offset) + 0.5f));
    }
    return float3(front.xyz) / max(front.w, 1.0f) + float3(rest.xyz) * (saturate(1.0f - front.w) / rest.w);
}

SL_COMPUTE(8, 8, 1) inline void blur_by_depth(const LensArgs& args) {
    const int2 pixel = this_pixel();
    if (!is_inside(pixel, args.size)) return;
    const float focus = find_focus(args);
    if (pixel == int2(0)) args.focus.store(pixel, focus);
    // To focus closer the lens moves out, which widens every circle.
    const float blur = args.blur_a_dioptre / max(1.0f - args.focal_length * focus, 0.1f);
    const Defocus defocus{blur / args.frame->camera.view.near_plane, blur * focus, args.widest_blur};
    const float widest = widest_near(args, defocus, pixel);
    args.blurred.store(pixel, widest > 0.5f ? gather_circles(args, defocus, pixel, widest) : args.sharp.load(pixel));
}

}  // namespace sprawl::render
