// Letters that stand out from a board.
#include <sprawl/city/detail/materials.h>
#include <sprawl/city/detail/props/glyphs.h>
#include <sprawl/math/functions.h>

namespace sprawl::city {
namespace {

constexpr Typeface kFaces[] = {
    {.width = 0.55f, .weight = 0.045f, .spacing = 0.2f},
    {.width = 0.52f, .weight = 0.1f, .spacing = 0.11f},
    {.width = 0.58f, .weight = 0.08f, .spacing = 0.18f, .hairline = 0.45f, .has_serifs = true},
};

Shape letter_of(const format::Glyph& drawn, LetterKind kind) {
    constexpr float kDepth = 0.08f;
    Shape shape;
    for (const Stroke& stroke : strokes_of(drawn, typeface_of(kind))) {
        const float3 way = normalize(float3(stroke.to - stroke.from, 0)) * stroke.radius, left(-way.y, way.x, 0);
        const float3 overrun = way * (stroke.has_square_ends && kind != LetterKind::tube ? 1.0f : 0.4f);
        const float3 from = float3(stroke.from, kDepth) - overrun, to = float3(stroke.to, kDepth) + overrun;
        if (kind == LetterKind::tube) {
            shape.add_tube(from, to, stroke.radius, stroke.radius, 4, {material::neon});
            continue;
        }
        const float3 back(0, 0, -kDepth);
        shape.add_flat({from - left, to - left, to + left, from + left}, {material::letter_face});
        shape.add_flat({from + left, to + left, to + left + back, from + left + back}, {material::matte, grey(0.2f)});
        shape.add_flat({to - left, from - left, from - left + back, to - left + back}, {material::matte, grey(0.2f)});
    }
    return shape;
}

}  // namespace

const Typeface& typeface_of(LetterKind kind) { return kFaces[std::size_t(kind)]; }

Prop glyph(const format::Glyph& drawn, LetterKind kind) {
    return Prop::first_glyph + int((&drawn - format::glyphs().data()) * std::ssize(kFaces)) + int(kind);
}

void add_glyphs(PropShelf& shelf) {
    for (const format::Glyph& drawn : format::glyphs()) {
        for (const LetterKind kind : {LetterKind::tube, LetterKind::block, LetterKind::roman})
            shelf.set(glyph(drawn, kind), letter_of(drawn, kind));
    }
}

}  // namespace sprawl::city
