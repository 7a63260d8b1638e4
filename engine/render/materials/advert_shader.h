// Draws this frame's adverts, and their smaller levels.
#pragma once

#include <sprawl/render/materials/adverts.h>
#include <sprawl/render/materials/library/slots.h>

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

inline float3 backdrop(const Canvas& canvas, uint style, float age, float3 first, float3 second) {
    const float2 place = canvas.place;
    const float3 wash = lerp(first * 0.4f, second * 0.03f, saturate(0.5f + 0.5f * place.y / canvas.half_size.y));
    if (style == 0u) {
        const float turn = atan2(place.y, place.x + 1e-6f) * (8.0f / kPi) + 0.4f * age;
        return wash + first * (0.25f * stripes(turn, 2.6f * canvas.texel / (length(place) + 0.01f), 0.0f, 0.5f));
    }
    if (style == 1u) {
        return wash +
               second * (0.16f * stripes((place.x + abs(place.y)) * 3.0f - age, canvas.texel * 5.0f, 0.0f, 0.4f));
    }
    if (style == 2u) {
        const float bar = floor(place.x * 12.0f);
        const float top =
            canvas.half_size.y * (-0.3f + 0.35f * sin(bar * 1.9f + age * 4.0f) + 0.3f * sin(bar * 0.6f - age * 2.3f));
        return second * 0.02f + first * (0.45f * stripes(place.x * 12.0f, canvas.texel * 12.0f, 0.1f, 0.9f) *
                                         band(place.y, canvas.texel, -2.0f, top));
    }
    const float wave = place.y + 0.1f * sin(place.x * 4.0f + age * 1.5f);
    return wash + second * (0.3f * stripes(wave * 6.0f, canvas.texel * 7.0f, 0.0f, 0.15f));
}

/// A ring, a diamond, a striped sun or an eye, about 1 across.
inline float emblem(uint shape, float2 place, float texel, float age) {
    if (shape == 0u) {
        return band(length(place), texel, -1.0f, 0.5f) * stripes(length(place) * 5.0f - age, texel * 5.0f, 0.0f, 0.6f);
    }
    if (shape == 1u) {
        const float reach = abs(place.x) / (0.25f + 0.75f * abs(cos(age))) + abs(place.y);
        return band(reach, 2.0f * texel, 0.36f, 0.52f) + band(reach, 2.0f * texel, -1.0f, 0.2f);
    }
    if (shape == 2u) {
        return band(length(place), texel, -1.0f, 0.5f) *
               stripes(place.y * 8.0f + age, texel * 8.0f, 0.0f, saturate(0.8f + place.y));
    }
    const float lid = band(length(float2(place.x, abs(place.y) + 0.35f)), texel, -1.0f, 0.65f);
    return lid * (1.0f - band(length(place - float2(0.15f * sin(age * 1.3f), 0.0f)), texel, 0.07f, 0.21f));
}

/// One brand's spot, `age` seconds after it began.
inline float3 draw_spot(FramePtr frame, const Canvas& canvas, uint spot, float age) {
    const uint brand = spot % kBrands;
    const uint hue = spot >> 8;
    const float3 first = neon_colour(hue);
    const float3 second = neon_colour(hue + 1u + ((spot >> 4) & 1u) * 2u);
    float3 colour = backdrop(canvas, (spot >> 5) & 3u, age, first, second);

    const bool is_tall = canvas.is_tall();
    const float size = is_tall ? 0.75f : 0.52f;
    const float2 from_emblem = canvas.place - (is_tall ? float2(0.0f, 0.45f) : float2(-0.66f, 0.1f));
    colour *= 1.0f - 0.85f * band(length(from_emblem), canvas.texel, -1.0f, 0.58f * size);
    colour = lerp(colour, second, emblem(brand % 4u, from_emblem / size, canvas.texel / size, age));

    const float arrival = 1.0f - saturate(age * 1.2f);
    const float2 name =
        (is_tall ? float2(0.0f, -0.25f) : float2(0.33f, 0.1f)) + float2(2.0f * arrival * arrival * arrival, 0.0f);
    const float height = is_tall ? 0.31f : 0.42f;
    colour *= 1.0f - 0.8f * canvas.text(frame, kFirstBrand + brand, name + float2(0.012f, -0.014f), height);
    colour = lerp(colour, float3(1.0f), canvas.text(frame, kFirstBrand + brand, name, height));

    // The slogan runs along a dark strip.
    constexpr float kSloganHeight = 0.2f;
    constexpr float kLap = kSloganHeight * 9.0f;
    const float strip = is_tall ? -0.7f : -0.35f;
    colour *= 1.0f - 0.9f * band(canvas.place.y - strip, canvas.texel, -0.1f, 0.1f);
    const float start = -0.3f * age + kLap * round((canvas.place.x + 0.3f * age) / kLap);
    return lerp(colour, lerp(second, float3(1.0f), 0.5f),
                canvas.text(frame, kFirstSlogan + brand, float2(start, strip), kSloganHeight));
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
    // A world without the words has no billboard.
    const bool is_shown = library_image(args.frame, kWordsSlot).index != format::kNoTexture;
    args.near.store(texel, is_shown ? draw_advert(args.frame, canvas, advert) : float3(0.0f));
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
