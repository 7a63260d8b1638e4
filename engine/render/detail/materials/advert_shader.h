// Draws this frame's adverts, and their smaller levels.
#pragma once

#include <sprawl/render/detail/materials/advert_art.h>
#include <sprawl/render/detail/materials/adverts.h>
#include <sprawl/render/detail/materials/library/slots.h>

namespace sprawl::render {

/// A point of an advert, in units of its shorter side from its middle.
struct Canvas {
    float2 place;
    float2 half_size;
    float texel;

    bool is_tall() const { return half_size.y > half_size.x; }
    float text(FramePtr frame, uint line, float2 middle, float height) const {
        return ink_of(frame, line, (place - middle) / height, float2(texel / height));
    }
};

/// A pool of light round the picture, with blurred lamps drifting through it.
inline float3 backdrop(const Easel& easel, bool is_pale) {
    const float pool = exp(-0.45f * dot(easel.place, easel.place));
    const float2 drifted = easel.place * 1.6f + float2(0.1f, -0.2f) * easel.age;
    const float4 lamp = four_units(scramble(31u, int2(floor(drifted))));
    const float disc =
        smoothstep(0.3f, 0.24f, distance(frac(drifted), 0.3f + 0.4f * float2(lamp.x, lamp.y)) + 0.2f * lamp.z);
    if (is_pale) return lerp(easel.first * 0.4f + 0.06f, float3(0.6f), 0.8f * pool + 0.15f * disc * lamp.w);
    return easel.first * (0.02f + 0.3f * pool) + easel.second * (0.03f * abs(easel.place.y) + 0.1f * disc * lamp.w);
}

/// One brand's spot, `age` seconds after it began.
inline float3 draw_spot(FramePtr frame, const Canvas& canvas, uint spot, float age) {
    const uint brand = spot % kBrands;
    const uint hue = spot >> 8;
    const bool is_tall = canvas.is_tall();
    const float size = 0.44f + 0.006f * age;
    const Easel easel{(canvas.place - (is_tall ? float2(0.0f, 0.36f) : float2(-0.5f, 0.0f))) / size,
                      canvas.texel / size, age, neon_colour(hue), neon_colour(hue + 1u + ((spot >> 4) & 1u) * 2u)};
    float3 colour = min(paint_product(easel, brand, backdrop(easel, ((spot >> 5) & 3u) == 0u)), 1.0f);

    const float arrival = 1.0f - saturate(age * 1.2f);
    const float2 name =
        (is_tall ? float2(0.0f, -0.42f) : float2(0.47f, 0.12f)) + float2(2.0f * arrival * arrival * arrival, 0.0f);
    colour *= 1.0f - 0.8f * canvas.text(frame, brand, name + float2(0.008f, -0.01f), 0.31f);
    colour = lerp(colour, float3(1.0f), canvas.text(frame, brand, name, 0.31f));

    const float2 slogan = is_tall ? float2(0.0f, -0.68f) : float2(0.47f, -0.14f);
    const float2 half_strip = float2(0.46f * saturate(age - 0.4f), 0.065f);
    const float strip = box(canvas.place - slogan, float2(canvas.texel), -half_strip, half_strip);
    return lerp(colour, easel.second * (0.8f - 0.79f * canvas.text(frame, kFirstSlogan + brand, slogan, 0.115f)),
                strip);
}

/// Spots follow each other by a cut, a wipe, blinds or an iris.
inline float3 draw_advert(FramePtr frame, const Canvas& canvas, uint advert) {
    constexpr float kSpotSeconds = 7.5f;
    constexpr uint kSpotsAnHour = 480;
    // At 0 seconds every spot is well under way.
    const float clock = frame->seconds / kSpotSeconds + 0.2f + 0.09f * float(advert);
    const uint number = uint(clock) % kSpotsAnHour;
    const float age = frac(clock) * kSpotSeconds;
    const uint change = scramble(number, advert + 50u) & 3u;
    float reach = 0.0f;
    if (change == 1u) reach = 0.5f + 0.3f * (canvas.place.x + 0.5f * canvas.place.y);
    if (change == 2u) reach = frac(canvas.place.y * 6.0f);
    if (change == 3u) reach = 0.85f * length(canvas.place);
    const bool is_old = age * 1.6f < reach;
    const uint shown = is_old ? (number + kSpotsAnHour - 1u) % kSpotsAnHour : number;
    return draw_spot(frame, canvas, scramble(shown + 1u, advert), is_old ? age + kSpotSeconds : age);
}

struct AdvertArgs {
    FramePtr frame;
    RWTexture2D<float3> near;
    uint side;
};

SL_COMPUTE(8, 8, 1) inline void draw_adverts(const AdvertArgs& args) {
    const int2 texel = this_pixel();
    const uint breadth = args.side / 2u;
    const uint advert = uint(texel.y) / breadth;
    const float2 place =
        (float2(uint2(uint(texel.x), uint(texel.y) % breadth)) + 0.5f) / float(breadth) - float2(1.0f, 0.5f);
    const bool is_tall = advert >= kWideAdverts;
    const Canvas canvas{is_tall ? float2(place.yx) : place, is_tall ? float2(0.5f, 1.0f) : float2(1.0f, 0.5f),
                        1.0f / float(breadth)};
    args.near.store(texel, draw_advert(args.frame, canvas, advert));
}

struct ShrinkAdvertsArgs {
    Texture2D<float3> near;
    RWTexture2D<float3> far;
    uint side;
};

/// Every level comes straight from the first, so that one pass makes them all.
SL_COMPUTE(8, 8, 1) inline void shrink_adverts(const ShrinkAdvertsArgs& args) {
    const int2 texel = this_pixel();
    const uint side = 1u << uint(first_bit_high(max(args.side - 1u - uint(texel.x), 1u)));
    const float2 size = float2(uint2(side, side / 2u * kAdvertCount));
    float3 sum = float3(0.0f);
    if (side >= kShortestAdvert && float(texel.y) < size.y) {
        const float2 corner = float2(texel - int2(int(args.side - 2u * side), 0));
        const uint taps = min(args.side / side / 2u, 8u);
        for (uint tap = 0; tap < taps * taps; ++tap) {
            sum += args.near.sample(kLinearClamp,
                                    (corner + (float2(uint2(tap % taps, tap / taps)) + 0.5f) / float(taps)) / size);
        }
        sum /= float(taps * taps);
    }
    args.far.store(texel, sum);
}

}  // namespace sprawl::render
