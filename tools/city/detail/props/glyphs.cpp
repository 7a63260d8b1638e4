// A font of neon tubes.
#include <sprawl/city/detail/materials.h>
#include <sprawl/city/detail/props/props.h>
#include <sprawl/format/font.h>
#include <sprawl/math/functions.h>

namespace sprawl::city {
namespace {

Shape tubes(const format::Glyph& letter) {
    constexpr float kRadius = 0.05f, kColumn = 0.135f, kRow = 0.15f;
    const auto place = [](float2 point) { return float3(kColumn * (point.x - 2), kRadius + kRow * point.y, 0.06f); };
    Shape shape;
    format::for_each_stroke(letter, [&](float2 from, float2 to) {
        const float3 overrun = normalize(place(to) - place(from)) * (kRadius / 2);
        shape.add_tube(place(from) - overrun, place(to) + overrun, kRadius, kRadius, 4, {material::neon});
    });
    return shape;
}

}  // namespace

std::optional<Prop> glyph(char character) {
    const format::Glyph* found = format::find_glyph(character);
    return found == nullptr ? std::nullopt : std::optional(Prop::first_glyph + int(found - format::glyphs().data()));
}

void add_glyphs(PropShelf& shelf) {
    for (int index = 0; const format::Glyph& letter : format::glyphs())
        shelf.set(Prop::first_glyph + index++, tubes(letter));
}

}  // namespace sprawl::city
