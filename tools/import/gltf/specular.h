// From the specular-glossiness model to the metal-roughness one.
#pragma once

#include <sprawl/prefab/world_source.h>

#include <optional>

namespace sprawl::import::gltf {

struct SpecularGlossiness {
    float4 diffuse;
    float3 specular;
    float glossiness = 0;
};

struct MetalRoughness {
    float4 base_colour;
    float metallic = 0;
    float roughness = 0;
};

/// Whether it is no metal, whatever its diffuse colour.
[[nodiscard]] bool is_dielectric(const SpecularGlossiness& values);

/// Finds the share of metal and the base colour that reflect as much as the diffuse and the specular colour do.
[[nodiscard]] MetalRoughness convert(const SpecularGlossiness& values);

/// The same for each texel, as a base colour map and a metal-roughness map of the larger size. One image may be absent.
[[nodiscard]] std::array<prefab::Image, 2> convert(const SpecularGlossiness& factors,
                                                   const std::optional<prefab::Image>& diffuse,
                                                   const std::optional<prefab::Image>& specular);

}  // namespace sprawl::import::gltf
