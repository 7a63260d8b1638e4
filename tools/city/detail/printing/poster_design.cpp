#include <sprawl/city/detail/printing/designs.h>

namespace sprawl::city {
namespace {

/// A glow behind the subject, with rings, slanted bars or dots in it.
void paint_backdrop(Canvas& canvas, float2 focus, float3 near, float3 far, int pattern) {
    canvas.shade(canvas.whole(), [&](float2 place, float3& colour) {
        const float apart = distance(place, focus), glow = 1 / (1 + 14 * apart * apart * apart);
        float mark = 0;
        if (pattern == 0) mark = 2 * canvas.cover(std::abs(apart - 0.43f) - 0.006f);
        if (pattern == 1) mark = 0.5f * canvas.cover(std::abs(place.y - focus.y - 0.6f * (place.x - focus.x)) - 0.2f);
        if (pattern == 2) mark = 0.6f * canvas.cover(length(frac(place * 28.0f) - 0.5f) / 28 - 0.016f * glow);
        colour = lerp(far, near, glow * (1 + mark));
    });
}

}  // namespace

Design design_poster(uint2 size, const Style& style, std::size_t number, Random& random) {
    const Style::Palette& inks = style.palette.neon;
    const std::size_t ink = (number * 3 + 1) % inks.size();
    const float3 first = to_float3(inks[ink]), second = to_float3(inks[(ink + 1) % inks.size()]);
    const bool is_tall = size.y > size.x, is_bright = random.chance(1.2 - 1.3 * style.signs.density);
    const float2 focus = is_tall ? float2(0, 0.3f) : float2(-0.52f, 0);
    Canvas canvas(size, {});
    const float3 near = is_bright ? lerp(first, float3(0.9f), 0.3f) * 0.8f : first * 0.55f;
    paint_backdrop(canvas, focus, near, is_bright ? first * 0.35f : second * 0.025f, random.whole(0, 3));
    draw_subject(canvas, number, focus, is_tall ? 1.2f : 0.95f, first, second, !is_bright);

    const Region panel = is_tall ? Region{{0, -0.68f}, {0.5f, 0.32f}} : Region{{0.44f, 0}, {0.56f, 0.5f}};
    if (is_tall) {
        canvas.shade({panel.middle, {0.5f, 0.5f}}, [&](float2 place, float3& colour) {
            colour = lerp(colour, second * 0.015f, smoothstep(-0.2f, -0.42f, place.y));
        });
    }
    const float width = panel.half.x - 0.06f;
    const Typeface& face = random.pick(kTypefaces);
    canvas.write(set_words(nth(style.words.brands, number % kSubjects), face),
                 {panel.middle + float2(0, 0.13f), {width, 0.11f}}, float3(0.95f), Ink::shadowed);
    const Region strip{panel.middle - float2(0, 0.08f), {width, 0.05f}};
    const bool has_strip = random.chance(0.35);
    if (has_strip) canvas.fill(strip, second * 0.8f);
    canvas.write(set_words(nth(style.words.slogans, number % kSubjects), has_strip ? kTypefaces[0] : kSmallPrint),
                 {strip.middle, strip.half - 0.022f}, has_strip ? float3(0.005f) : lerp(second, float3(1.0f), 0.4f));
    if (random.chance(2 * style.signs.ideograms))
        canvas.write(set_ideograms(7, 0.05f, Flow::across, random),
                     {panel.middle - float2(0, 0.22f), {0.8f * width, 0.04f}}, float3(0.7f));
    // A screen is made of panels, of which no two are quite as bright.
    const std::uint64_t seed = random.bits();
    canvas.shade(canvas.whole(), [&](float2 place, float3& colour) {
        const float2 panels = place * 16.0f;
        const bool is_seam = min_lane(frac(panels)) < 16 * canvas.texel();
        const double tone = Random(mix(seed, seed_of({std::floor(panels.x), std::floor(panels.y)}, 1))).range(0.86, 1);
        if (style.signs.screens > 0) colour *= float(is_seam ? 0.75 * tone : tone);
    });
    return {std::move(canvas)};
}

}  // namespace sprawl::city
