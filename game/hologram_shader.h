// A hologram advert: a jellyfish swims in the depth of some billboards, inside a turning ring of letters. Every part is
// a ray against a simple shape, so it shifts with the eye as a solid thing would, and needs no marching.
//
// Save this file while `sprawl play` runs to see a change.
#pragma once

#include <sprawl/render/placeholders/fill.h>

namespace sprawl::game {

constexpr float3 kHologramBlue{0.04f, 0.62f, 1.0f};
constexpr float3 kHologramPink{1.0f, 0.1f, 0.62f};
constexpr float kHologramBrightness = 2.2f;

/// A line of sight through the display, which is 2 wide and 4 high about the origin. Z leads into it.
struct Sight {
    float2 start;  ///< Where Z is 0.
    float2 slope;
    float blur;  ///< The width of a pixel.
    float seconds;

    float3 at(float z) const { return {start + slope * z, z}; }
    /// A glowing wire that keeps its total light as it becomes thinner than a pixel.
    float wire(float distance, float radius) const {
        const float width = radius + 0.6f * blur;
        return radius / width * exp(-distance * distance / (width * width));
    }
};

/// Where a sight enters and leaves a shape whose squared radius along it is `|from + way * z|^2`.
struct Crossing {
    float middle;
    float half_length;  ///< 0 for a miss.
    float miss;         ///< The least radius: 1 at the outline.

    Crossing(float3 from, float3 way)
        : middle{-dot(from, way) / dot(way, way)}, half_length{0.0f}, miss{length(from + way * middle)} {
        half_length = sqrt(saturate(1.0f - miss * miss) / dot(way, way));
    }
};

/// From 0 to 1 with each stroke of the bell, later further down.
inline float stroke_at(const Sight& sight, float height) {
    return 0.5f + 0.5f * sin(2.0f * kPi * 0.3f * sight.seconds + 2.2f * height);
}

/// A dome of ribs and rings, brightest where it is seen edge on.
inline float3 draw_dome(const Sight& sight, float3 centre, float3 radii, float ribs, float3 top, float3 hem) {
    const Crossing crossing{(sight.at(0.0f) - centre) / radii, float3(sight.slope, 1.0f) / radii};
    const float outline = saturate((1.0f - crossing.miss) * radii.x / sight.blur);
    float3 light = float3(0.0f);
    for (float side = -1.0f; side <= 1.0f && outline > 0.0f; side += 2.0f) {
        const float3 point = (sight.at(crossing.middle + side * crossing.half_length) - centre) / radii;
        const float turn = (atan2(point.z, point.x) / (2.0f * kPi) + sight.seconds / 30.0f) * ribs;
        const float above_hem = point.y + 0.22f - 0.1f * abs(sin(kPi * turn));
        const float rib =
            sight.wire((frac(turn + 0.5f) - 0.5f) * length(point.xz) * radii.x * 2.0f * kPi / ribs, 0.009f);
        const float ring = sight.wire((frac(point.y * 7.0f - 0.5f * sight.seconds) - 0.5f) * radii.y / 7.0f, 0.004f);
        const float skin = 0.05f + 0.9f * pow(crossing.miss, 9.0f) + 0.8f * rib + 0.4f * ring;
        light += (lerp(hem, top, saturate(0.25f + 1.5f * point.y)) *
                      (skin * saturate(0.5f + above_hem * radii.y / sight.blur)) +
                  (hem + 0.25f) * (1.6f * sight.wire(above_hem * radii.y, 0.012f))) *
                 (side < 0.0f ? 1.0f : 0.35f);
    }
    return light * outline;
}

/// Threads hang from the hem, and four frilled arms from the middle.
inline float3 draw_tentacles(const Sight& sight, float3 centre, float radius) {
    constexpr int kThreads = 14, kArms = 4;
    float3 light = float3(0.0f);
    for (int index = 0; index < kThreads + kArms; ++index) {
        const bool is_arm = index >= kThreads;
        const float angle = 2.0f * kPi * (float(index) / float(is_arm ? kArms : kThreads) - sight.seconds / 30.0f);
        const float2 root = float2(cos(angle), sin(angle)) * (is_arm ? 0.2f : 0.93f) * radius;
        const float3 point = sight.at(root.y) - centre;
        const float drop = -point.y - (is_arm ? 0.0f : 0.1f);
        const float share = drop / (is_arm ? 2.1f : 2.0f + 0.6f * sin(float(index) * 2.4f));
        if (share < 0.0f || share > 1.0f) continue;
        const float wave = 3.1f * drop - 2.0f * kPi * 0.3f * sight.seconds + float(index) * 0.45f;
        const float across = point.x - root.x * (1.0f - 0.45f * smoothstep(0.0f, 0.5f, share)) -
                             0.2f * share * sin(wave) - 0.1f * share * share * sin(float(index) * 5.0f);
        const float strength = (1.0f - share) * (root.y < 0.0f ? 1.0f : 0.5f);
        if (is_arm) {
            const float frill = 0.075f * sin(kPi * sqrt(share)) *
                                sin(19.0f * drop + float(index) * 2.0f - 2.0f * kPi * 0.5f * sight.seconds);
            light += kHologramPink * strength *
                     (1.3f * sight.wire(across - frill, 0.011f) + 0.22f * sight.wire(across, 0.06f));
        } else {
            const float spark =
                pow(0.5f + 0.5f * sin(5.0f * drop - 2.0f * kPi * 0.7f * sight.seconds + float(index) * 1.9f), 24.0f);
            light += (kHologramBlue + 1.5f * spark) * (1.3f * strength * sight.wire(across, 0.007f));
        }
    }
    return light;
}

/// "MEDUSA" and a diamond, in cells of five by five dots. `place` counts dots from the lower left.
inline float brand_at(float2 place, float blur) {
    constexpr uint kGlyphs[7] = {0b10001'11011'10101'10001'10001, 0b11111'10000'11110'10000'11111,
                                 0b11110'10001'10001'10001'11110, 0b10001'10001'10001'10001'01110,
                                 0b01111'10000'01110'00001'11110, 0b01110'10001'11111'10001'10001,
                                 0b00000'00100'01110'00100'00000};
    if (place.y < 0.0f || place.y >= 5.0f) return 0.0f;
    const uint column = uint(frac(place.x / 42.0f) * 41.999f);
    const uint is_lit = column % 6u == 5u ? 0u : kGlyphs[column / 6u] >> (uint(place.y) * 5u + 4u - column % 6u) & 1u;
    const float dot_shape = render::stripes(place.x, blur, 0.08f, 0.92f) * render::stripes(place.y, blur, 0.08f, 0.92f);
    return lerp(float(is_lit) * dot_shape, 0.3f, saturate(blur * 0.5f - 0.5f));
}

/// The near half hides a little of what lies behind it, so that it can be read.
inline float3 draw_ring(const Sight& sight, float3 behind) {
    constexpr float kRadius = 0.9f, kDot = 2.0f * kPi * kRadius / 84.0f;
    const Crossing crossing{float3(sight.start.x, 0.0f, 0.0f) / kRadius, float3(sight.slope.x, 0.0f, 1.0f) / kRadius};
    for (float side = 1.0f; side >= -1.0f && crossing.miss < 1.0f; side -= 2.0f) {
        const float3 point = sight.at(crossing.middle + side * crossing.half_length);
        const float height = point.y + 0.95f - 0.12f * point.x + (0.5f * sight.slope.y - 0.14f) * -point.z;
        const float along = (atan2(point.z, point.x) / (2.0f * kPi) + sight.seconds / 15.0f) * 84.0f;
        const float rails = sight.wire(abs(height) - 3.6f * kDot, 0.006f);
        const float3 own =
            float3(1.0f, 0.72f, 0.3f) * (1.5f * brand_at(float2(along, height / kDot + 2.5f), sight.blur / kDot)) +
            kHologramPink * rails;
        const float cover = side < 0.0f ? 0.75f * render::band(height, sight.blur, -3.6f * kDot, 3.6f * kDot) : 0.0f;
        behind = behind * (1.0f - cover) + own * (side < 0.0f ? 1.0f : 0.12f);
    }
    return behind;
}

/// The projector's beam, motes that rise at three depths, and a far grid.
inline float3 draw_backdrop(const Sight& sight) {
    const float rise = sight.start.y + 2.1f;
    const float fan = sight.start.x / (0.25f + 0.42f * max(rise, 0.0f));
    const float rays = 0.6f + 0.4f * sin(17.0f * fan + 2.0f * sin(5.0f * fan + 2.0f * kPi * 0.2f * sight.seconds));
    float3 light =
        float3(0.002f, 0.004f, 0.02f) + kHologramBlue * (0.5f * rays * exp(-1.5f * max(rise, 0.0f) - 2.5f * fan * fan));
    for (int layer = 0; layer < 3; ++layer) {
        const float2 place =
            float2(sight.at(0.9f * float(layer) - 0.6f).xy) * 2.5f - float2(0.0f, 0.25f * sight.seconds);
        const float4 luck = render::four_units(render::scramble(uint(layer), int2(floor(place))));
        light += lerp(kHologramBlue, kHologramPink, luck.z) * luck.w * luck.w *
                 sight.wire(length(frac(place) - 0.15f - 0.7f * luck.xy) / 2.5f, 0.012f);
    }
    const float2 grid = (frac(float2(sight.at(2.0f).xy) * 3.0f) - 0.5f) / 3.0f;
    return light + kHologramBlue * (0.035f * (sight.wire(grid.x, 0.004f) + sight.wire(grid.y, 0.004f)));
}

inline float3 draw_hologram(const Sight& sight) {
    const float stroke = stroke_at(sight, 0.0f);
    const float3 centre{0.05f * sin(2.0f * kPi * 0.1f * sight.seconds), 0.95f + 0.08f * stroke_at(sight, -0.8f), 0.0f};
    const float radius = 0.74f - 0.09f * stroke;
    const float3 radii{radius, 0.58f + 0.08f * stroke, radius};
    const float2 from_core = sight.start - centre.xy - float2(0.0f, 0.1f);
    return draw_ring(
        sight,
        draw_backdrop(sight) + draw_dome(sight, centre, radii, 16.0f, kHologramBlue, kHologramPink) +
            draw_dome(sight, centre + float3(0.0f, 0.1f, 0.0f), radii * 0.45f, 8.0f, kHologramPink, kHologramPink) *
                0.6f +
            draw_tentacles(sight, centre, radius) +
            lerp(kHologramBlue, kHologramPink, 0.4f) * (0.16f * exp(-2.5f * dot(from_core, from_core))));
}

/// The faults of a projection: now and then a few rows slip, and a bright bar rolls over the scan lines.
inline float3 project_hologram(Sight sight) {
    const uint tick = uint(sight.seconds * 12.0f);
    const float4 luck = render::four_units(render::scramble(tick, uint(int(floor(sight.start.y * 7.0f)))));
    const bool slips = render::scramble(tick / 3u) % 14u == 0u && luck.x < 0.3f;
    if (slips) sight.start.x += 0.25f * (luck.y - 0.5f);
    const float3 light = draw_hologram(sight);
    const float lines = 0.55f + 0.75f * render::stripes(sight.start.y * 36.0f, sight.blur * 36.0f, 0.0f, 0.6f);
    const float bar = 1.0f + 0.9f * pow(frac(0.2f * (sight.start.y - sight.seconds)), 14.0f);
    return (slips ? float3(light.zxy) : light) * (lines * bar);
}

struct HologramAdvert : render::SurfaceSlot {
    static constexpr bool kCoversGlass = false;
    static bool covers(Ptr<const format::Material> material) { return material->pattern == format::Pattern::billboard; }

    static void paint(const render::SurfaceInput& input, render::Surface& surface) {
        const render::SurfacePoint& point = input.point;
        const float2 sides{length(point.u_step), length(point.v_step)};
        // Half of the large upright boards.
        if (sides.x < 4.0f || sides.y < 1.3f * sides.x || (render::scramble(point.seed, 5u) & 1u) != 0u) return;

        const float metres = min(sides.x / 2.0f, sides.y / 4.0f);
        const float2 place = (point.uv - 0.5f) * sides / metres;
        const float2 toward = float2(dot(point.to_eye, point.u_step), dot(point.to_eye, point.v_step)) / sides;
        // From far to one side a true slope would carry the figure out of its frame.
        const float2 slope = toward / -(0.8f + abs(dot(point.to_eye, point.face_normal)));
        const float blur = max_lane(point.uv_width() * sides) / metres * 0.7f;
        const float copies = floor(sides.y / metres / 4.0f + 0.01f);
        const float copy = clamp(floor(place.y / 4.0f + 0.5f * copies), 0.0f, copies - 1.0f);
        const Sight sight{{place.x, place.y - 4.0f * (copy + 0.5f - 0.5f * copies)},
                          slope,
                          blur,
                          input.frame->seconds + float(point.seed % 16u) + copy};

        const float to_edge = min_lane(0.5f * sides / metres - abs(place));
        const float3 light = project_hologram(sight) * saturate(to_edge * 12.0f) +
                             kHologramBlue * (0.8f * sight.wire(to_edge - 0.02f, 0.006f));
        surface.albedo = float3(0.005f, 0.008f, 0.015f);
        surface.emission = light * (kHologramBrightness * lerp(0.6f, 1.0f, input.frame->daylight.night));
    }
};

SPRAWL_FILL_SLOTS(HologramAdvert)

}  // namespace sprawl::game
