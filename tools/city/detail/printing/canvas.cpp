#include <sprawl/city/detail/geometry/shape.h>
#include <sprawl/city/detail/printing/canvas.h>

namespace sprawl::city {
namespace {

float distance_to(const Stroke& stroke, float2 point) {
    const float2 way = normalize(stroke.to - stroke.from), offset = point - (stroke.from + stroke.to) / 2.0f;
    const float along = std::abs(dot(offset, way)) - distance(stroke.from, stroke.to) / 2;
    const float across = std::abs(offset.x * way.y - offset.y * way.x);
    return (stroke.has_square_ends ? std::max(along, across) : length(float2(std::max(along, 0.0f), across))) -
           stroke.radius;
}

}  // namespace

Canvas::Canvas(uint2 size, float3 ground)
    : size_(size), texel_(1 / float(std::min(size.x, size.y))), texels_(std::size_t{size.x} * size.y, ground) {}

void Canvas::fill(const Region& region, float3 colour, float corner) {
    shade(region,
          [&](float2 place, float3& under) { under = lerp(under, colour, cover(region.distance_to(place, corner))); });
}

void Canvas::draw(std::span<const Stroke> strokes, float3 colour, Ink ink) {
    constexpr float kBulbPitch = 4.5f;  // In texels, like the halo.
    const float halo = (ink == Ink::flat ? 1 : 7) * texel_;
    float2 low(1e9f), high(-1e9f);
    std::vector<float> nearest(texels_.size(), halo);
    for (const Stroke& stroke : strokes) {
        const Region reach{(stroke.from + stroke.to) / 2.0f,
                           abs(stroke.to - stroke.from) / 2.0f + stroke.radius + halo};
        low = min(low, reach.middle - reach.half);
        high = max(high, reach.middle + reach.half);
        each_texel(reach, [&](float2 place, std::size_t index) {
            nearest[index] = std::min(nearest[index], distance_to(stroke, place));
        });
    }
    const float3 hot = lerp(colour, float3(1.0f), 0.55f);
    each_texel({(low + high) / 2.0f, (high - low) / 2.0f}, [&](float2 place, std::size_t index) {
        if (nearest[index] >= halo) return;
        float3& under = texels_[index];
        const float apart = ink == Ink::outline_tube ? std::abs(nearest[index]) - 0.8f * texel_ : nearest[index];
        const float fade = 1 - saturate(nearest[index] / halo);
        if (ink == Ink::flat || ink == Ink::shadowed) {
            if (ink == Ink::shadowed) under *= 1 - 0.8f * fade * fade;
            under = lerp(under, colour, cover(apart));
        } else if (ink == Ink::bulbs) {
            const float from_bulb = length(frac(place / (kBulbPitch * texel_)) - 0.5f) * kBulbPitch;
            under = lerp(under, lerp(colour * 0.25f, hot, saturate(2 - from_bulb)), cover(apart));
        } else {
            under += colour * (0.1f * fade * fade);
            under = lerp(lerp(under, colour, cover(apart)), hot, cover(apart + 1.2f * texel_));
        }
    });
}

void Canvas::write(const Lettering& lettering, const Region& region, float3 colour, Ink ink) {
    constexpr float kMostStretch = 1.35f;
    const float2 room = region.half * 2.0f / lettering.size, scale = min(room, min_lane(room) * kMostStretch);
    std::vector<Stroke> strokes = lettering.strokes;
    for (Stroke& stroke : strokes) {
        stroke = {region.middle + stroke.from * scale, region.middle + stroke.to * scale,
                  std::max(stroke.radius * min_lane(scale), 0.5f * texel_), stroke.has_square_ends && ink != Ink::tube};
    }
    draw(strokes, colour, ink);
}

Rgb Canvas::mean() const {
    const float3 mean = std::ranges::fold_left(texels_, float3(0.0f), std::plus{}) / float(texels_.size());
    return {mean.x, mean.y, mean.z};
}

void Canvas::copy_to(prefab::Image& image, uint2 corner) const {
    constexpr std::size_t kSteps = 4096;
    static const std::vector<std::uint8_t> kEncoded = [] {
        std::vector<std::uint8_t> bytes;
        for (std::size_t step = 0; step <= kSteps; ++step)
            bytes.push_back(std::uint8_t(packed(grey(float(step) / kSteps))));
        return bytes;
    }();
    for (uint y = 0; y < size_.y; ++y) {
        std::uint8_t* out = &image.rgba[4 * (std::size_t{corner.y + size_.y - 1 - y} * image.width + corner.x)];
        for (const float3& colour : std::span(texels_).subspan(std::size_t{y} * size_.x, size_.x)) {
            for (const float lane : colour.lanes) *out++ = kEncoded[std::size_t(saturate(lane) * kSteps)];
            *out++ = 255;
        }
    }
}

}  // namespace sprawl::city
