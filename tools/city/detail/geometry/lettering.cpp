#include <sprawl/city/detail/geometry/lettering.h>
#include <sprawl/format/font.h>
#include <sprawl/math/functions.h>

namespace sprawl::city {

std::vector<std::array<float2, 4>> letter_strokes(std::string_view text) {
    // In the font's units, where a letter is 4 by 6.
    constexpr float kPitch = 6, kHalfStroke = 0.5f;
    const float2 size{kPitch * float(text.size()) - 1, 7};
    std::vector<std::array<float2, 4>> strokes;
    for (float left = 0; const char character : text) {
        const float2 origin = float2(left, 0) + kHalfStroke - size / 2.0f;
        left += kPitch;
        const format::Glyph* letter = format::find_glyph(character);
        if (letter == nullptr) continue;
        format::for_each_stroke(*letter, [&](float2 from, float2 to) {
            const float2 along = normalize(to - from) * kHalfStroke, side{-along.y, along.x};
            // Upright and level strokes run on to square off their corners.
            const float2 overrun = along * (along.x == 0 || along.y == 0 ? 0.8f : 0.35f);
            const float2 start = origin + from - overrun, end = origin + to + overrun;
            strokes.push_back({(start - side) / size, (end - side) / size, (end + side) / size, (start + side) / size});
        });
    }
    return strokes;
}

void add_lettering(Shape& shape, std::string_view text, float3 middle, float3 across, float3 up, Paint paint) {
    const auto at = [&](float2 point) { return middle + across * point.x + up * point.y; };
    for (const auto& [a, b, c, d] : letter_strokes(text)) shape.add_flat({at(a), at(b), at(c), at(d)}, paint);
}

}  // namespace sprawl::city
