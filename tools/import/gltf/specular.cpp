#include <sprawl/import/gltf/specular.h>
#include <sprawl/import/gltf/vectors.h>

#include <cstring>

namespace sprawl::import::gltf {
namespace {

constexpr float kDielectric = 0.04f;

/// In linear light, and white for no image.
float4 texel_at(const std::optional<prefab::Image>& image, uint2 place, uint2 size) {
    static const auto kLinear = [] {
        std::array<float, 256> table{};
        for (std::size_t level = 0; level < table.size(); ++level) {
            const float value = static_cast<float>(level) / 255;
            table[level] = value <= 0.04045f ? value / 12.92f : std::pow((value + 0.055f) / 1.055f, 2.4f);
        }
        return table;
    }();
    if (!image) return float4(1.0f);
    const uint2 own = place * uint2(image->width, image->height) / size;
    const std::uint8_t* rgba = &image->rgba[4 * (std::size_t{own.y} * image->width + own.x)];
    return {kLinear[rgba[0]], kLinear[rgba[1]], kLinear[rgba[2]], static_cast<float>(rgba[3]) / 255};
}

}  // namespace

bool is_dielectric(const SpecularGlossiness& values) {
    constexpr float kRounding = 1e-5f;
    return sum_lanes(values.specular) / 3 <= kDielectric + kRounding;
}

MetalRoughness convert(const SpecularGlossiness& values) {
    const float3 specular = values.specular;
    const float3 diffuse = float3(values.diffuse.xyz) * (1 - max_lane(specular));
    const float shine = sum_lanes(specular) / 3;
    const float linear_term = sum_lanes(diffuse) / 3 / (1 - kDielectric) + shine - 2 * kDielectric;
    const float root = std::sqrt(std::max(0.0f, linear_term * linear_term - 4 * kDielectric * (kDielectric - shine)));
    const float metal = is_dielectric(values) ? 0 : saturate((root - linear_term) / (2 * kDielectric));

    constexpr float kTiny = 1e-4f;
    const float3 from_diffuse = diffuse / ((1 - kDielectric) * std::max(1 - metal, kTiny));
    const float3 from_specular = (specular - kDielectric * (1 - metal)) / std::max(metal, kTiny);
    return {float4(saturate(lerp(from_diffuse, from_specular, metal * metal)), values.diffuse.w), metal,
            1 - values.glossiness};
}

std::array<prefab::Image, 2> convert(const SpecularGlossiness& factors, const std::optional<prefab::Image>& diffuse,
                                     const std::optional<prefab::Image>& specular) {
    uint2 size{};
    for (const auto* image : {&diffuse, &specular}) {
        if (*image && (*image)->width * (*image)->height > size.x * size.y) size = {(*image)->width, (*image)->height};
    }
    prefab::Image colour{.width = size.x, .height = size.y};
    colour.rgba.resize(std::size_t{4} * size.x * size.y);
    prefab::Image finish = colour;
    finish.use = prefab::Image::Use::data;
    for (uint texel = 0; texel < size.x * size.y; ++texel) {
        const uint2 place{texel % size.x, texel / size.x};
        const float4 shine = texel_at(specular, place, size);
        const MetalRoughness found = convert({factors.diffuse * texel_at(diffuse, place, size),
                                              factors.specular * float3(shine.xyz), factors.glossiness * shine.w});
        const uint packed[] = {pack_colour(found.base_colour), pack_unorm4x8({1, found.roughness, found.metallic, 1})};
        std::memcpy(&colour.rgba[std::size_t{4} * texel], &packed[0], sizeof(uint));
        std::memcpy(&finish.rgba[std::size_t{4} * texel], &packed[1], sizeof(uint));
    }
    return {std::move(colour), std::move(finish)};
}

}  // namespace sprawl::import::gltf
