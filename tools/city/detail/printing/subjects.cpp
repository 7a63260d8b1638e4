// What posters sell. Each is a relief over the square from -0.5 to 0.5, which is then lit as in a studio.
#include <sprawl/city/detail/printing/designs.h>

namespace sprawl::city {
namespace {

struct Spot {
    float height = -1;  ///< Towards the viewer; negative where there is nothing.
    float3 colour{};
    float gloss = 0;
    float3 glow{};
};

struct Colours {
    float3 first;
    float3 second;
    bool is_night = false;
};

float squared(float value) { return value * value; }

/// The height of half an ellipsoid; negative outside it.
float dome(float2 place, float2 middle, float3 radii) {
    const float2 share = (place - middle) / float2(radii.x, radii.y);
    return dot(share, share) < 1 ? radii.z * std::sqrt(1 - dot(share, share)) : -1;
}

float bump(float2 place, float2 middle, float2 reach) {
    const float2 share = (place - middle) / reach;
    return squared(squared(saturate(1 - dot(share, share) / 4)));
}

/// The height of something turned about the Y axis, whose outline is radii at rising heights.
float turned(float2 place, std::initializer_list<float2> outline) {
    for (const float2* low = outline.begin(); low + 1 != outline.end(); ++low) {
        if (place.y < low->y || place.y >= low[1].y) continue;
        const float radius = std::lerp(low->x, low[1].x, smoothstep(low->y, low[1].y, place.y));
        return std::abs(place.x) < radius ? std::sqrt(squared(radius) - squared(place.x)) : -1;
    }
    return -1;
}

float2 tilted(float2 place, float lean) { return {place.x - lean * place.y, place.y + lean * place.x}; }

/// A head in dark glasses, from close to.
Spot portrait(float2 framed, const Colours& colours, float3 skin, bool has_long_hair) {
    const float2 place = framed * float2(0.64f, 0.72f) + float2(0, 0.07f);
    const float2 at = tilted(place, has_long_hair ? 0.1f : -0.06f);
    const float2 mirrored(std::abs(at.x - 0.015f), at.y);
    const float jaw = 1 - squared(saturate(0.1f - at.y)) * (has_long_hair ? 2.2f : 0.5f);
    float face = dome(at, {0, 0.11f}, {0.21f * jaw, 0.29f, 0.13f});
    const float hair = dome(at, {0, has_long_hair ? 0.15f : 0.23f},
                            has_long_hair ? float3(0.29f, 0.33f, 0.2f) : float3(0.23f, 0.23f, 0.2f));
    const float fringe = has_long_hair ? 0.25f + 0.3f * at.x - 2 * squared(at.x) : 0.33f - 2.2f * squared(at.x);
    const float parted = at.x / (0.75f - at.y);
    const Spot strands{hair + 0.0004f * (std::sin(230 * parted) + std::sin(97 * parted + 2)),
                       has_long_hair ? colours.second * 0.04f + 0.01f : float3(0.012f), 0.5f};
    if (hair > 0 && at.y > fringe) return strands;
    const Region visor{{0, 0.125f + 0.16f * mirrored.x}, {0.205f, 0.022f + 0.12f * mirrored.x}};
    const Region glass{{0.098f, 0.145f + 0.12f * mirrored.x}, {0.088f, 0.048f}};
    const float lens = colours.is_night ? visor.distance_to(mirrored, 0.02f) : glass.distance_to(mirrored, 0.04f);
    if (colours.is_night && lens < 0) {
        const float line = bump(mirrored, {0, visor.middle.y}, {0.2f, 0.005f});
        return {0.2f - 2 * squared(at.x) + 0.3f * at.y, float3(0.004f), 1,
                (colours.second + 0.3f * line) * (0.05f + 2 * line)};
    }
    if (lens < 0 || (!colours.is_night && face > 0 && std::abs(at.y - 0.175f) < 0.009f)) {
        const float sheen = lens < -0.008f ? smoothstep(0.2f, 0.08f, at.y + 0.1f * at.x) : 0;
        return {0.2f - 1.5f * squared(at.x), float3(0.004f), 1,
                lerp(colours.second, colours.first, sheen) * (0.9f * sheen)};
    }
    if (face > 0) {
        const float lips = bump(mirrored, {0.008f, -0.062f}, {0.064f, 0.024f});
        const float parting = bump(mirrored, {0, -0.06f + 2 * squared(mirrored.x)}, {0.05f, 0.004f});
        const float nostril = bump(mirrored, {0.02f, 0.008f}, {0.012f, 0.006f});
        face += 0.022f * bump(mirrored, {0, 0.07f}, {0.02f, 0.06f}) +
                0.016f * bump(mirrored, {0, 0.03f}, {0.032f, 0.02f}) +
                0.006f * bump(mirrored, {0.11f, 0.05f}, {0.06f, 0.045f}) + 0.009f * lips - 0.006f * parting +
                0.01f * bump(mirrored, {0, -0.14f}, {0.05f, 0.03f});
        const float3 paint = has_long_hair ? float3(0.5f, 0.015f, 0.04f) : skin * float3(0.8f, 0.5f, 0.5f);
        const float3 colour = lerp(skin, paint, smoothstep(0.3f, 0.42f, lips));
        const float shade = std::max({parting, nostril, 0.5f * bump(mirrored, {0, -0.098f}, {0.04f, 0.01f}),
                                      0.7f * smoothstep(0.03f, 0.0f, lens)});
        return {face, colour * (1 - 0.9f * shade), 0.05f + 0.4f * lips};
    }
    const float coat = dome(place, {0, -0.5f}, {0.5f, 0.29f, 0.16f}),
                neck = turned(place, {{0.2f, -0.5f}, {0.11f, -0.24f}, {0.11f, 0}});
    if (coat > 0 && place.y < -0.5f + 1.9f * std::abs(place.x)) return {coat, float3(0.015f), 0.6f};
    if (neck > 0) return {neck, skin * smoothstep(-0.12f, -0.36f, place.y), 0.1f};
    return hair > 0 ? strands : Spot{};
}

Spot can(float2 place, const Colours& colours) {
    const float2 at = tilted(place, 0.2f);
    const float height =
        turned(at, {{0.17f, -0.41f}, {0.22f, -0.35f}, {0.22f, 0.31f}, {0.175f, 0.39f}, {0.19f, 0.41f}});
    const float level = at.y + 0.12f * height, wave = std::abs(level - 0.1f * std::sin(9 * at.x) + 0.14f);
    if (std::abs(level) > 0.35f) return {height, float3(0.5f), 1};
    const bool is_white = wave < 0.02f || std::abs(distance(at, float2(0, 0.12f)) - 0.09f) < 0.022f;
    return {height,
            is_white                                    ? float3(0.9f)
            : level > 0.1f * std::sin(9 * at.x) - 0.14f ? colours.second * 0.7f
                                                        : float3(0.02f),
            1};
}

Spot bottle(float2 place, const Colours& colours) {
    const float2 at = tilted(place, -0.14f);
    const float height =
        turned(at, {{0.11f, -0.48f}, {0.145f, -0.44f}, {0.145f, 0.04f}, {0.05f, 0.26f}, {0.045f, 0.48f}});
    const float level = at.y + 0.15f * height;
    if (level > 0.37f) return {height, {0.7f, 0.45f, 0.1f}, 1};
    if (std::abs(level + 0.17f) < 0.13f) {
        const bool is_printed = std::abs(at.x) + std::abs(level + 0.17f) < 0.07f || std::abs(level + 0.17f) > 0.115f;
        return {height, is_printed ? colours.first * 0.3f : float3(0.8f, 0.75f, 0.6f), 0.1f};
    }
    return {height, float3(0.01f), 1, float3(0.9f, 0.3f, 0.02f) * (22 * squared(height) * saturate(0.6f - at.y))};
}

Spot planet(float2 place, const Colours& colours) {
    const float2 at = tilted(place, -0.35f);
    const float globe = dome(at, {}, float3(0.29f)), orbit = length(at / float2(0.5f, 0.12f));
    if (orbit < 0.95f && orbit > 0.68f && (at.y < 0 || globe < 0))
        return {0.3f, {}, 0, lerp(colours.second, float3(1.0f), 0.5f) * (0.55f + 0.3f * std::sin(70 * orbit))};
    const float belt = at.y + 0.2f * globe + 0.008f * std::sin(30 * at.x);
    return {globe, lerp(colours.second * 0.5f, float3(0.9f, 0.75f, 0.6f),
                        0.5f + 0.3f * std::sin(45 * belt) + 0.2f * std::sin(113 * belt))};
}

Spot noodles(float2 place, const Colours& colours) {
    for (const float apart : {0.0f, 0.05f}) {
        const float across = std::abs(place.y - 0.3f - (0.2f + 2 * apart) * place.x - apart * 0.5f);
        if (across < 0.011f && place.x > -0.16f && place.x < 0.46f) return {0.3f - across, {0.5f, 0.04f, 0.02f}, 1};
    }
    const float3 pasta(0.9f, 0.6f, 0.17f);
    const float sway = place.x + 0.012f * std::sin(28 * place.y);
    if (std::abs(sway + 0.03f) < 0.07f && place.y > -0.03f && place.y < 0.33f + 0.2f * place.x)
        return {0.2f + 0.006f * std::sin(230 * sway), pasta * (0.8f + 0.2f * std::sin(230 * sway)), 0.5f};
    const float rim = length((place - float2(0, -0.03f)) / float2(0.42f, 0.14f));
    if (const float egg = dome(place, {0.19f, -0.03f}, {0.1f, 0.055f, 0.02f}); egg > 0)
        return {egg, egg > 0.017f ? float3(0.95f, 0.35f, 0.01f) : float3(0.9f), 0.5f};
    if (rim < 0.93f) {
        const float coil = std::sin(60 * rim + 3 * std::sin(25 * place.x));
        const bool is_herb = std::sin(90 * place.x) * std::sin(130 * place.y) > 0.3f && place.x < -0.14f && rim < 0.75f;
        return {0.1f + 0.003f * coil,
                is_herb ? float3(0.08f, 0.4f, 0.03f)
                        : lerp(float3(0.35f, 0.1f, 0.01f), pasta, saturate(coil + 1.4f - 2 * rim)),
                0.6f};
    }
    if (rim < 1) return {0.1f, float3(0.85f), 1};
    const float bowl = place.y < -0.03f ? dome(place, {0, -0.03f}, {0.42f, 0.38f, 0.4f}) : -1;
    return {bowl, std::abs(place.y + 0.33f * bowl + 0.11f) < 0.02f ? float3(0.85f) : colours.second * 0.25f, 1};
}

Spot eye(float2 place, const Colours& colours) {
    const float opening = 1 - squared(place.x / 0.44f), lid = std::abs(place.y - 0.03f * opening) - 0.19f * opening;
    const float ball = 0.25f - 0.8f * dot(place, place), apart = distance(place, float2(0, 0.04f));
    if (lid > (place.y > 0 ? 0.035f : 0.012f)) return {};
    if (lid > 0 || apart < 0.062f) return {ball, float3(0.003f), lid > 0 ? 0.0f : 1.0f};
    const float shade = smoothstep(0.01f, -0.09f, lid);
    if (apart > 0.175f) return {ball, float3(0.8f * shade), 0.6f};
    const float turn = std::atan2(place.y - 0.04f, place.x + 1e-6f);
    const float fibres = 0.6f + 0.2f * std::sin(37 * turn) + 0.2f * std::sin(23 * turn + 40 * apart);
    return {ball, {}, 1, colours.second * (1.3f * fibres * shade * smoothstep(0.178f, 0.13f, apart))};
}

Spot subject(std::size_t kind, float2 place, const Colours& colours) {
    switch (kind % kSubjects) {
        case 0:
            return portrait(place, colours, {0.75f, 0.52f, 0.42f}, true);
        case 1:
            return can(place, colours);
        case 2:
            return noodles(place, colours);
        case 3:
            return portrait(place, colours, {0.26f, 0.13f, 0.08f}, false);
        case 4:
            return planet(place, colours);
        case 5:
            return bottle(place, colours);
        case 6:
            return portrait(place, colours, {0.5f, 0.3f, 0.2f}, true);
        default:
            return eye(place, colours);
    }
}

float3 lit(const Spot& spot, float3 normal, const Colours& colours) {
    const std::pair<float3, float3> lamps[] = {
        {normalize(float3(-0.45f, 0.55f, 0.7f)), colours.is_night ? 0.1f + colours.first * 0.35f : float3(0.85f)},
        {normalize(float3(-0.95f, 0.1f, -0.1f)), colours.first * 1.5f + 0.3f},
        {normalize(float3(0.95f, -0.1f, -0.1f)), colours.second * 2.0f}};
    const float3 mirrored = normal * (2 * normal.z) - float3(0, 0, 1);
    float3 colour = spot.glow + spot.colour * 0.04f;
    for (const auto& [way, light] : lamps) {
        const float glint = smoothstep(0.72f, 1.0f, dot(mirrored, way));
        colour += light * (spot.colour * saturate(dot(normal, way)) + 0.7f * spot.gloss * glint * glint);
    }
    return colour;
}

}  // namespace

void draw_subject(Canvas& canvas, std::size_t kind, float2 middle, float size, float3 first, float3 second,
                  bool is_night) {
    constexpr float kNudge = 0.0005f, kSteepest = 4;
    const Colours colours{first, second, is_night && kind % kSubjects % 3 == 0};
    const float step = canvas.texel() / size / 3;
    canvas.shade({middle, float2(0.6f) * size}, [&](float2 place, float3& colour) {
        // Three samples smooth the edges, and give the slope where they lie on one surface.
        const float2 at = (place - middle) / size;
        const Spot spots[] = {subject(kind, at - step, colours), subject(kind, at + float2(step, -step), colours),
                              subject(kind, at + float2(-step, step), colours)};
        float2 slope = (float2(spots[1].height, spots[2].height) - spots[0].height) / (2 * step);
        slope *= kSteepest / std::max(length(slope) + kNudge, kSteepest);
        float3 sum(0.0f);
        for (const Spot& spot : spots)
            sum += spot.height < 0 ? colour : lit(spot, normalize(float3(-slope.x, -slope.y, 1)), colours);
        colour = sum / 3.0f;
    });
}

}  // namespace sprawl::city
