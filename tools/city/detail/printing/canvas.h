#pragma once

#include <sprawl/city/detail/printing/typeface.h>
#include <sprawl/city/style.h>
#include <sprawl/math/functions.h>
#include <sprawl/prefab/world_source.h>

namespace sprawl::city {

constexpr float3 to_float3(Rgb colour) { return {colour.red, colour.green, colour.blue}; }

/// A part of a canvas.
struct Region {
    float2 middle{};
    float2 half{};

    /// Negative inside.
    [[nodiscard]] float distance_to(float2 point, float corner = 0) const {
        const float2 beyond = abs(point - middle) - half + corner;
        return length(max(beyond, 0.0f)) + std::min(max_lane(beyond), 0.0f) - corner;
    }
};

/// How strokes are drawn.
enum class Ink : std::uint8_t { flat, shadowed, tube, outline_tube, bulbs };

/// A picture in linear light. Places are measured from its middle, with Y up, in lengths of its shorter side.
class Canvas {
public:
    Canvas(uint2 size, float3 ground);

    [[nodiscard]] Region whole() const { return {{}, float2(size_) * (0.5f * texel_)}; }
    [[nodiscard]] float texel() const { return texel_; }
    /// The share of a texel that lies inside a shape, from its distance to the edge.
    [[nodiscard]] float cover(float distance) const { return saturate(0.5f - distance / texel_); }

    /// Calls `visit(place, colour)` for each texel of a region, to change the colour.
    void shade(const Region& region, auto&& visit) {
        each_texel(region, [&](float2 place, std::size_t index) { visit(place, texels_[index]); });
    }
    void fill(const Region& region, float3 colour, float corner = 0);
    void draw(std::span<const Stroke> strokes, float3 colour, Ink ink);
    /// As large as fits, stretched a little towards the region's shape.
    void write(const Lettering& lettering, const Region& region, float3 colour, Ink ink = Ink::flat);

    [[nodiscard]] Rgb mean() const;
    void copy_to(prefab::Image& image, uint2 corner) const;

private:
    void each_texel(const Region& region, auto&& visit) const {
        const float2 low = (region.middle - region.half + whole().half) / texel_;
        const uint2 first(clamp(low - 1.0f, float2(0.0f), float2(size_)));
        const uint2 end(clamp(low + region.half * (2 / texel_) + 2.0f, float2(0.0f), float2(size_)));
        const float2 origin = 0.5f * texel_ - whole().half;
        for (uint y = first.y; y < end.y; ++y) {
            for (uint x = first.x; x < end.x; ++x)
                visit(origin + float2(float(x), float(y)) * texel_, std::size_t{y} * size_.x + x);
        }
    }

    uint2 size_;
    float texel_;
    std::vector<float3> texels_;  ///< Bottom row first.
};

}  // namespace sprawl::city
