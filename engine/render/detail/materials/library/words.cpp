#include <sprawl/format/font.h>
#include <sprawl/memory/pools.h>
#include <sprawl/render/detail/materials/library/slots.h>
#include <sprawl/render/detail/materials/library/words.h>

namespace sprawl::render {
namespace {

constexpr std::string_view kLines[] = {"KOVU",
                                       "ZENTRA",
                                       "ORBIX",
                                       "LUMO",
                                       "VEXA",
                                       "NAKIRO",
                                       "MIRAI",
                                       "AXORA",
                                       "OKARI",
                                       "SOLVA",
                                       "RYKO",
                                       "TESSEL",

                                       "TASTE THE NIGHT",
                                       "NEVER OFFLINE",
                                       "MOON BY MONDAY",
                                       "SEE IN THE DARK",
                                       "DRIVE ELECTRIC",
                                       "NOODLES IN 60S",
                                       "A NEW YOU TODAY",
                                       "SLEEP IS A PLAN",
                                       "FRESH FROM VATS",
                                       "CREDIT FOR ALL",
                                       "TURN IT UP",
                                       "LIVE ABOVE RAIN"};
static_assert(std::size(kLines) == kWordLines);
static_assert(std::ranges::all_of(kLines, [](const std::string_view& line) {
    const auto index = uint(&line - kLines);
    return line.size() <= (index < kFirstSlogan ? kLongestBrand : kLineLetters - 1);
}));

constexpr uint kLetterWidth = kLineWidth / kLineLetters;

/// `corner` is the letter's top left texel.
void draw_letter(const format::Glyph& glyph, uint2 corner, std::span<std::uint8_t> texels) {
    constexpr float kStrokeRadius = 2.9f;
    const auto to_texels = [](float2 point) { return float2(6.5f + 4.75f * point.x, 50.0f - 6.0f * point.y); };
    format::for_each_stroke(glyph, [&](float2 from, float2 to) {
        const float2 start = to_texels(from), end = to_texels(to), way = end - start;
        const uint2 low(min(start, end) - (kStrokeRadius + 1)), high(max(start, end) + (kStrokeRadius + 1));
        for (uint y = low.y; y <= high.y; ++y) {
            for (uint x = low.x; x <= high.x; ++x) {
                const float2 offset = float2(uint2(x, y)) + 0.5f - start;
                const float apart = length(offset - way * saturate(dot(offset, way) / dot(way, way)));
                std::uint8_t& texel = texels[(corner.y + y) * kLineWidth + corner.x + x];
                texel = std::max(texel, std::uint8_t(255 * saturate(0.5f + (kStrokeRadius - apart) / 2)));
            }
        }
    });
}

Vector<std::uint8_t> halve(std::span<const std::uint8_t> texels, std::size_t width) {
    Vector<std::uint8_t> half(texels.size() / 4, 0, memory::pools::rendering);
    for (std::size_t row = 0; row < texels.size() / width; row += 2) {
        for (std::size_t column = 0; column < width; column += 2) {
            const std::uint8_t* first = &texels[row * width + column];
            half[(row * width / 2 + column) / 2] =
                std::uint8_t((first[0] + first[1] + first[width] + first[width + 1] + 2) / 4);
        }
    }
    return half;
}

}  // namespace

WordMips draw_words() {
    WordMips mips;
    mips.emplace_back(std::size_t{kLineWidth} * kLineHeight * kWordLines, 0, memory::pools::rendering);
    for (uint line = 0; line < kWordLines; ++line) {
        uint left = (kLineWidth - uint(kLines[line].size()) * kLetterWidth) / 2;
        for (const char letter : kLines[line]) {
            if (const format::Glyph* glyph = format::find_glyph(letter))
                draw_letter(*glyph, {left, line * kLineHeight}, mips[0]);
            left += kLetterWidth;
        }
    }
    while (mips.size() < kWordMipCount) mips.push_back(halve(mips.back(), kLineWidth >> (mips.size() - 1)));
    return mips;
}

}  // namespace sprawl::render
