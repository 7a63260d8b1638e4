#include <sprawl/cook/detail/srgb.h>
#include <sprawl/cook/detail/texture_cook.h>
#include <sprawl/format/texture.h>
#include <sprawl/math/functions.h>
#include <sprawl/math/packing.h>

namespace sprawl::cook::detail {
namespace {

using ImageUse = prefab::Image::Use;

float4 load(const prefab::Image& image, std::size_t texel) {
    const std::uint8_t* bytes = &image.rgba[4 * texel];
    const float4 value = float4(uint4(bytes[0], bytes[1], bytes[2], bytes[3])) / 255.0f;
    if (image.use == ImageUse::colour)
        return {kSrgb.decode(bytes[0]), kSrgb.decode(bytes[1]), kSrgb.decode(bytes[2]), value.w};
    if (image.use == ImageUse::data) return value;
    const float2 slope = float2(value.xy) * 2.0f - 1.0f;  // As the shader does, which has no third channel.
    return {slope, sqrt(max(1.0f - dot(slope, slope), 0.0f)), value.w};
}

void store(prefab::Image& image, std::size_t texel, float3 value, float alpha) {
    if (image.use == ImageUse::colour) value = {kSrgb.encode(value.x), kSrgb.encode(value.y), kSrgb.encode(value.z)};
    if (image.use == ImageUse::normal) value = (length(value) > 0 ? normalize(value) : float3(0, 0, 1)) * 0.5f + 0.5f;
    const uint packed = pack_unorm4x8(float4(value, alpha));
    std::memcpy(&image.rgba[4 * texel], &packed, sizeof packed);
}

/// The texels of a row or a column that lie under one of the next mip: two, or parts of three where the side is odd.
struct Footprint {
    uint count;
    std::array<float, 3> weights;

    Footprint(uint side, uint index) : count(side == 1 ? 1 : 2 + side % 2) {
        const uint half = side / 2;
        if (count == 3) {
            weights = {float(half - index), float(half), float(index + 1)};
        } else {
            weights.fill(1);
        }
    }
};

}  // namespace

prefab::Image halve(const prefab::Image& image, bool weigh_by_alpha) {
    constexpr float kLeastWeight = 1e-4f;  // So that an area with no alpha at all keeps its colour.
    prefab::Image mip{image.use, format::mip_side(image.width, 1), format::mip_side(image.height, 1), {}};
    mip.rgba.resize(std::size_t{4} * mip.width * mip.height);
    for (uint y = 0; y < mip.height; ++y) {
        const Footprint rows{image.height, y};
        for (uint x = 0; x < mip.width; ++x) {
            const Footprint columns{image.width, x};
            float4 colour{};
            float2 alpha{};  // Each is a sum, and last the sum of its weights.
            for (uint row = 0; row < rows.count; ++row) {
                for (uint column = 0; column < columns.count; ++column) {
                    const float4 texel = load(image, std::size_t{2 * y + row} * image.width + 2 * x + column);
                    const float area = rows.weights[row] * columns.weights[column];
                    colour +=
                        float4(float3(texel.xyz), 1.0f) * (weigh_by_alpha ? area * (texel.w + kLeastWeight) : area);
                    alpha += float2(texel.w, 1.0f) * area;
                }
            }
            store(mip, std::size_t{y} * mip.width + x, float3(colour.xyz) / colour.w, alpha.x / alpha.y);
        }
    }
    return mip;
}

}  // namespace sprawl::cook::detail
