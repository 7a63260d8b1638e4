#include <sprawl/city/detail/material_layers.h>
#include <sprawl/city/detail/materials.h>

#include <algorithm>

namespace sprawl::city {
namespace {

using format::Mask;
using format::Tiling;
using Layer = format::MaterialLayer;

void stack(format::Material& material, std::initializer_list<Layer> layers) {
    std::ranges::copy(layers, material.layers);
    material.layer_count = uint(layers.size());
}

/// In the material's own colour, everywhere.
Layer made_of(Tiling surface, float size, float roughness, float metallic = 0) {
    return {.surface = surface, .size = size, .inherit = 1, .roughness = roughness, .metallic = metallic};
}

Layer masked(Layer layer, Mask mask, float mask_size, float coverage, float softness) {
    layer.mask = mask;
    layer.mask_size = mask_size;
    layer.coverage = coverage;
    layer.softness = softness;
    return layer;
}

/// It gathers in joints and pores first.
Layer grime(Mask mask, float mask_size, float coverage, float opacity) {
    return masked({.surface = Tiling::grime,
                   .tint = {0.3f, 0.28f, 0.25f},
                   .inherit = 1,
                   .roughness = 0.85f,
                   .opacity = opacity,
                   .settling = 0.4f,
                   .grain = 0.35f},
                  mask, mask_size, coverage, 0.4f);
}

Layer rust(Mask mask, float mask_size, float coverage) {
    return masked(
        {.surface = Tiling::rust, .size = 1, .tint = {0.12f, 0.045f, 0.018f}, .opacity = 0.85f, .grain = 0.5f}, mask,
        mask_size, coverage, 0.08f);
}

Layer moss(float mask_size, float coverage) {
    return masked({.surface = Tiling::moss,
                   .size = 1,
                   .tint = {0.045f, 0.06f, 0.025f},
                   .roughness = 0.95f,
                   .opacity = 0.8f,
                   .settling = 0.7f,
                   .grain = 0.3f},
                  Mask::noise, mask_size, coverage, 0.15f);
}

// The sizes of a road's tiles are powers of two, since its coordinates wrap at one.
void layer_ground(std::span<format::Material> all) {
    const Layer asphalt = made_of(Tiling::asphalt, 2, 0.85f);
    Layer patch = masked(made_of(Tiling::asphalt, 1, 0.7f), Mask::patches, 8, 0.2f, 0.05f);
    patch.tint = float3(0.62f);
    patch.grain = 0.25f;
    stack(all[material::asphalt], {asphalt, masked(made_of(Tiling::cracks, 4, 0.88f), Mask::noise, 4, 0.27f, 0.12f),
                                   patch, grime(Mask::noise, 1, 0.16f, 0.5f)});

    Layer beneath = asphalt;
    beneath.inherit = 0;
    beneath.tint = float3(0.06f);
    Layer paint = masked(made_of(Tiling::paint, 1, 0.65f), Mask::noise, 1, 0.66f, 0.3f);
    paint.settling = -0.9f;
    paint.grain = 0.5f;
    paint.opacity = 0.75f;
    stack(all[material::road_paint], {beneath, paint});
    stack(all[material::paving], {made_of(Tiling::paving, 3.2f, 0.85f), grime(Mask::noise, 2, 0.26f, 0.5f)});
    stack(all[material::flat_roof],
          {made_of(Tiling::gravel, 2, 0.9f), grime(Mask::noise, 4, 0.35f, 0.6f), moss(2, 0.06f)});
}

void layer_wall(format::Material& wall) {
    const Layer streaks = grime(Mask::streaks, 0.5f, 0.3f, 0.32f), splashes = grime(Mask::low, 1.6f, 0.6f, 0.65f);
    switch (wall.finish) {
        case format::Finish::plaster: {
            Layer repair = masked(made_of(Tiling::concrete, 2, 0.9f), Mask::noise, 2, 0.1f, 0.03f);
            repair.tint = float3(0.8f);
            repair.grain = 0.25f;
            return stack(wall, {made_of(Tiling::plaster, 3, 0.88f), repair, streaks, splashes});
        }
        case format::Finish::brick:
            return stack(wall, {made_of(Tiling::brick, 1.92f, 0.88f), streaks, splashes});
        case format::Finish::stone:
            return stack(wall, {made_of(Tiling::stone, 3.2f, 0.82f), streaks, splashes});
        case format::Finish::concrete:
            return stack(wall, {made_of(Tiling::concrete, 3, 0.88f), streaks, splashes});
        case format::Finish::metal:
            return stack(wall, {made_of(Tiling::paint, 3, wall.roughness, wall.metallic), splashes});
    }
}

}  // namespace

void add_layers(std::span<format::Material> materials) {
    layer_ground(materials);
    stack(materials[material::painted_metal], {made_of(Tiling::paint, 1, 0.5f), rust(Mask::low, 0.25f, 0.15f)});
    Layer road_dust = grime(Mask::low, 0.6f, 0.5f, 0.35f);
    road_dust.inherit = 0;
    road_dust.tint = {0.1f, 0.085f, 0.07f};
    road_dust.softness = 0.7f;
    stack(materials[material::car_paint], {road_dust});
    stack(materials[material::bare_metal],
          {made_of(Tiling::steel, 1, 0.42f, 0.85f), rust(Mask::streaks, 0.12f, 0.05f)});
    stack(materials[material::louvres], {made_of(Tiling::ribs, 4, 0.55f, 0.3f)});
    stack(materials[material::metal_roof], {made_of(Tiling::ribs, 3, 0.45f, 0.4f), rust(Mask::streaks, 1, 0.22f)});
    for (format::Material& wall : materials.subspan(material::first_wall)) layer_wall(wall);
    for (format::Material& material : materials) {
        for (Layer& layer : std::span{material.layers, material.layer_count}) {
            if (layer.surface == Tiling::grime)
                layer.opacity = std::min(layer.opacity * 2 * material.character.grime, 0.95f);
        }
    }
}

}  // namespace sprawl::city
