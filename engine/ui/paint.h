// What shapes and text are painted with. Colours are sRGB from 0 to 1 with straight alpha, and blend in sRGB, as they
// do in the programs that designers use.
#pragma once

#include <sprawl/memory/containers.h>
#include <sprawl/memory/pools.h>
#include <sprawl/ui/affine.h>

#include <span>
#include <variant>

namespace sprawl::ui {

/// From 0xRRGGBB.
[[nodiscard]] constexpr float4 rgb(uint hex, float alpha = 1) {
    return {float3(uint3(hex >> 16, hex >> 8, hex) & 255u) / 255.0f, alpha};
}

/// Pixels that never change once they are shared: to change a picture, make another.
struct Bitmap {
    explicit Bitmap(uint2 sides) : size{sides}, pixels(std::size_t{sides.x} * sides.y, 0u, memory::pools::ui) {}

    /// A colour as `pixels` holds it.
    [[nodiscard]] static uint pack(float4 colour) { return pack_unorm4x8({colour.xyz * colour.w, colour.w}); }

    uint2 size;
    Vector<uint> pixels;  ///< Rows from the top.
};

struct Stop {
    float place = 0;  ///< From 0 to 1, rising from stop to stop.
    float4 colour{};
};

struct Gradient {
    enum class Shape : std::uint8_t { linear, radial };

    Gradient(Shape kind, float2 from, float2 to, std::span<const Stop> colours)
        : shape{kind}, start{from}, end{to}, stops(colours.begin(), colours.end(), memory::pools::ui) {}

    Shape shape;
    float2 start;    ///< Of a radial one, the centre,
    float2 end;      ///< and a point on the rim.
    float2 focus{};  ///< Where a radial one has its first colour, from the centre. It is kept inside the rim.
    Vector<Stop> stops;
};

/// Its pixels are one unit across, from the origin on, before `placement`. Beyond it, its edge goes on.
struct Picture {
    Shared<const Bitmap> bitmap;
    Affine placement{};

    friend bool operator==(const Picture&, const Picture&) = default;
};

using Paint = std::variant<float4, Gradient, Picture>;

enum class FillRule : std::uint8_t { non_zero, even_odd };
enum class Cap : std::uint8_t { butt, round, square };
enum class Join : std::uint8_t { miter, round, bevel };

struct Stroke {
    float width = 1;
    Cap cap = Cap::butt;
    Join join = Join::miter;
    float miter_limit = 4;            ///< In widths. A longer miter is bevelled.
    StaticVector<float, 6> dashes{};  ///< Lengths, drawn and left out in turn.
    float dash_offset = 0;
};

}  // namespace sprawl::ui
