#include <sprawl/city/detail/material_layers.h>
#include <sprawl/city/detail/materials.h>

namespace sprawl::city {
namespace {

using enum format::Finish;
using enum Scale;
using enum Relief;

// Windows are {width, height, sill, lit}. Every scale has every finish.
constexpr Facade kFacades[] = {
    {house, plaster, {0.36f, 0.44f, 0.32f, 0.35f}, 3.0, 2.9},
    {house, plaster, {0.50f, 0.42f, 0.33f, 0.40f}, 3.6, 2.9},
    {house, brick, {0.38f, 0.46f, 0.30f, 0.35f}, 2.9, 2.9},
    {house, stone, {0.34f, 0.48f, 0.30f, 0.30f}, 3.0, 3.0},
    {house, concrete, {0.60f, 0.50f, 0.28f, 0.40f}, 3.8, 3.0},
    {house, metal, {0.70f, 0.60f, 0.20f, 0.40f}, 3.0, 3.0},

    {street, brick, {0.42f, 0.55f, 0.24f, 0.34f}, 2.5, 3.1, fire_escape},
    {street, brick, {0.48f, 0.58f, 0.22f, 0.30f}, 2.2, 3.2, fire_escape},
    {street, brick, {0.72f, 0.62f, 0.22f, 0.28f}, 4.0, 3.7, piers},
    {street, brick, {0.58f, 0.50f, 0.28f, 0.38f}, 3.3, 3.0, balconies},
    {street, brick, {0.40f, 0.52f, 0.26f, 0.32f}, 2.9, 3.2},
    {street, stone, {0.44f, 0.62f, 0.20f, 0.28f}, 2.9, 3.7},
    {street, stone, {0.62f, 0.62f, 0.22f, 0.32f}, 3.2, 3.7, piers},
    {street, stone, {0.50f, 0.56f, 0.24f, 0.26f}, 2.4, 3.4, bands},
    {street, plaster, {0.40f, 0.58f, 0.22f, 0.32f}, 2.9, 3.5},
    {street, plaster, {0.44f, 0.56f, 0.24f, 0.30f}, 2.6, 3.3, bands},
    {street, plaster, {0.54f, 0.62f, 0.14f, 0.38f}, 3.4, 3.0, balconies},
    {street, concrete, {0.97f, 0.44f, 0.32f, 0.36f}, 2.4, 3.5},
    {street, concrete, {0.70f, 0.58f, 0.20f, 0.40f}, 3.6, 3.0, balconies},
    {street, concrete, {0.76f, 0.60f, 0.24f, 0.30f}, 2.8, 3.5},
    {street, metal, {0.92f, 0.74f, 0.18f, 0.40f}, 2.0, 3.7},

    {tower, brick, {0.50f, 0.54f, 0.26f, 0.46f}, 2.5, 3.4, piers},
    {tower, brick, {0.66f, 0.52f, 0.28f, 0.50f}, 3.4, 3.1, balconies},
    {tower, brick, {0.52f, 0.54f, 0.25f, 0.42f}, 2.3, 3.4},
    {tower, stone, {0.52f, 0.60f, 0.22f, 0.46f}, 2.4, 3.7, piers},
    {tower, stone, {0.56f, 0.84f, 0.10f, 0.40f}, 2.7, 3.8, piers},
    {tower, stone, {0.50f, 0.55f, 0.25f, 0.50f}, 2.2, 3.6},
    {tower, plaster, {0.72f, 0.62f, 0.16f, 0.54f}, 3.6, 3.1, balconies},
    {tower, concrete, {0.98f, 0.50f, 0.30f, 0.54f}, 2.6, 3.8},
    {tower, concrete, {0.62f, 0.92f, 0.04f, 0.42f}, 1.9, 3.8, piers},
    {tower, concrete, {0.76f, 0.66f, 0.20f, 0.48f}, 3.0, 3.7},
    {tower, concrete, {0.96f, 0.62f, 0.24f, 0.36f}, 3.2, 3.6, bands},
    {tower, metal, {0.95f, 0.93f, 0.04f, 0.44f}, 1.8, 4.0},
    {tower, metal, {0.93f, 0.70f, 0.24f, 0.56f}, 1.6, 3.9, fins},
    {tower, metal, {0.97f, 0.90f, 0.06f, 0.32f}, 3.0, 4.1},
    {tower, metal, {0.99f, 0.60f, 0.30f, 0.62f}, 2.4, 3.9},
    {tower, metal, {0.88f, 0.94f, 0.03f, 0.40f}, 2.2, 4.0, fins},
    {tower, metal, {0.96f, 0.88f, 0.08f, 0.42f}, 2.0, 4.0, braces},
    {tower, metal, {0.98f, 0.78f, 0.14f, 0.46f}, 2.6, 3.9, bands},

    {works, brick, {0.62f, 0.52f, 0.30f, 0.20f}, 4.6, 4.8, piers},
    {works, concrete, {0.90f, 0.20f, 0.64f, 0.30f}, 5.5, 6.0},
    {works, metal, {0.80f, 0.16f, 0.70f, 0.25f}, 6.0, 7.0},
    {works, plaster, {0.55f, 0.30f, 0.50f, 0.20f}, 5.0, 5.0},
    {works, stone, {0.28f, 0.62f, 0.24f, 0.25f}, 4.5, 9.0, piers},
};

constexpr WindowCut kCuts[] = {WindowCut::usual, WindowCut::narrow, WindowCut::grand};

format::Material plain(float roughness, float metallic = 0, std::uint32_t flags = 0) {
    return {.metallic = metallic, .roughness = roughness, .flags = flags};
}

format::Material patterned(format::Pattern pattern, float roughness, std::uint32_t flags = 0) {
    return {.roughness = roughness, .flags = flags, .pattern = pattern};
}

format::Material glowing(float albedo, float strength, std::uint32_t flags = format::kMaterialGlowsAtNight) {
    return {.base_colour = float4(float3(albedo), 1.0f),
            .emissive = float3(strength),
            .roughness = 0.4f,
            .flags = flags | format::kMaterialTintedGlow};
}

format::Material lamplit(const Style& style, float strength) {
    const Rgb lamp = style.palette.suburb_lamps[0];
    return {.emissive = float3(lamp.red, lamp.green, lamp.blue) * strength,
            .roughness = 0.85f,
            .flags = format::kMaterialGlowsAtNight};
}

/// The signs are the library's only image.
format::Material printed(format::Material material) {
    material.base_colour_map.texture = material.emissive_map.texture = 0;
    return material;
}

format::Material built_of(format::Pattern pattern, format::Finish finish, format::WindowLayout windows = {}) {
    const bool is_metal = finish == metal;
    return {.metallic = is_metal ? 0.6f : 0.0f,
            .roughness = is_metal ? 0.42f : 0.88f,
            .pattern = pattern,
            .finish = finish,
            .windows = windows};
}

void add_materials_of_people(std::span<format::Material> all) {
    using format::kMaterialDoubleSided, format::kMaterialUntinted;
    all[material::dyed_fabric] = plain(0.9f);
    all[material::dyed_leather] = plain(0.48f);
    all[material::fabric] = plain(0.9f, 0, kMaterialUntinted);
    all[material::leather] = plain(0.45f, 0, kMaterialUntinted);
    all[material::skin] = plain(0.6f, 0, kMaterialUntinted);
    all[material::hair] = plain(0.58f, 0, kMaterialUntinted | kMaterialDoubleSided);
    all[material::canopy] = plain(0.42f, 0, kMaterialUntinted | kMaterialDoubleSided);
    all[material::neon_trim] = glowing(0.3f, 3, kMaterialUntinted | kMaterialDoubleSided);
}

/// Repeats a palette, or cuts it short.
void fill_from(std::span<float3> colours, const Style::Palette& palette) {
    for (std::size_t index = 0; float3& colour : colours) {
        const Rgb& given = palette[index++ % palette.size()];
        colour = {given.red, given.green, given.blue};
    }
}

format::Character character_of(const Style& style) {
    format::Character character{
        .neon = float(style.rooms.coloured), .grime = float(style.grime), .warmth = float(style.rooms.warmth)};
    fill_from(character.glass, style.palette.glass);
    fill_from(character.accents, style.palette.neon);
    return character;
}

}  // namespace

std::uint32_t Facade::material(WindowCut cut) const {
    return material::first_facade + std::uint32_t((this - kFacades) * std::ssize(kCuts)) + std::uint32_t(cut);
}

format::WindowLayout Facade::windows_of(WindowCut cut) const {
    if (cut == WindowCut::narrow && finish != metal)
        return {0.6f * windows.width, windows.height, windows.sill, windows.lit};
    if (cut != WindowCut::grand) return windows;
    return {std::max(windows.width, std::min(1.2f * windows.width, 0.72f)), std::max(windows.height, 0.72f),
            std::min(windows.sill, 0.13f), windows.lit};
}

std::span<const Facade> facades() { return kFacades; }

std::vector<format::Material> make_materials(const Style& style) {
    using format::Pattern;
    std::vector<format::Material> all(material::first_facade);
    all[material::matte] = plain(0.9f);
    all[material::cloth] = plain(0.85f, 0, format::kMaterialDoubleSided);
    all[material::painted_metal] = plain(0.5f);
    all[material::bare_metal] = plain(0.42f, 0.85f);
    all[material::plastic] = plain(0.28f);
    all[material::car_paint] = plain(0.13f, 0.6f);
    all[material::car_trim] = plain(0.65f, 0, format::kMaterialUntinted);
    all[material::car_gloss] = plain(0.06f, 0, format::kMaterialUntinted);
    all[material::car_glass] = plain(0.04f, 0, format::kMaterialUntinted | format::kMaterialBlended);
    all[material::car_glass].transmission = 0.97f;
    all[material::car_lamp] = glowing(0.7f, 9);
    all[material::chrome] = plain(0.3f, 0.9f, format::kMaterialUntinted);
    all[material::car_signal] = glowing(0.5f, 14, 0);
    all[material::clean_paint] = all[material::car_paint];
    add_materials_of_people(all);
    all[material::dark_glass] = plain(0.06f);
    all[material::clear_glass] = plain(0.05f, 0, format::kMaterialBlended | format::kMaterialDoubleSided);
    all[material::clear_glass].transmission = 0.94f;
    all[material::asphalt] = patterned(Pattern::asphalt, 0.85f);
    all[material::road_paint] = patterned(Pattern::road_paint, 0.7f);
    all[material::paving] = patterned(Pattern::paving, 0.85f, format::kMaterialLayersOnUv);
    all[material::grass] = patterned(Pattern::grass, 0.95f);
    all[material::water] = patterned(Pattern::water, 0.05f);
    all[material::leaf_card] = patterned(Pattern::leaves, 0.7f, format::kMaterialDoubleSided);
    all[material::leaf_card].alpha_cutoff = 0.5f;
    all[material::leaf_mass] = patterned(Pattern::leaves, 0.9f);
    all[material::leaf_mass].base_colour =
        float4(float3(0.75f), 1.0f);  // A solid crown has no shade between its leaves.
    all[material::leaf_card].sway = 1.0f;
    all[material::leaf_mass].sway = 0.4f;
    all[material::bark] = patterned(Pattern::bark, 0.95f);
    all[material::billboard] = {.base_colour = float4(float3(0.03f), 1.0f),
                                .emissive = float3(1.6f),
                                .roughness = 0.35f,
                                .pattern = Pattern::billboard};
    all[material::neon] = glowing(0.7f, 7);
    all[material::light_strip] = glowing(0.12f, 5);
    all[material::light_box] = glowing(0.7f, 1.2f);
    all[material::letter_face] = glowing(0.8f, 2.5f);
    all[material::printed_sign] = printed(glowing(0.7f, 2.3f));
    all[material::lit_poster] = printed(glowing(0.12f, 1.6f, 0));
    all[material::louvres] = plain(0.55f, 0.3f);
    all[material::printed_tubes] = printed(glowing(0.9f, 7));
    all[material::lamp_glow] = glowing(0.6f, 18);
    all[material::lamp_spark] = glowing(0.1f, 15);
    all[material::signal_glow] = glowing(0.1f, 6, 0);
    all[material::room_glow] = glowing(0.7f, 2.5f, 0);
    all[material::lit_road] = lamplit(style, 0.25f);
    all[material::lit_road].pattern = Pattern::asphalt;
    all[material::lit_land] = lamplit(style, 0.22f);
    all[material::flat_roof] = patterned(Pattern::roof, 0.9f);
    all[material::pitched_roof] = patterned(Pattern::roof, 0.8f, format::kMaterialDoubleSided);
    all[material::metal_roof] = plain(0.45f, 0.4f);
    for (const format::Finish finish : {plaster, brick, stone, concrete, metal}) {
        all[material::wall(finish)] = built_of(Pattern::wall, finish);
        all[material::shop_front(finish)] = built_of(Pattern::shop_front, finish, {0.86f, 0.62f, 0.1f, 0.8f});
    }
    for (const Facade& facade : kFacades) {
        for (const WindowCut cut : kCuts) {
            all.push_back(built_of(Pattern::facade, facade.finish, facade.windows_of(cut)));
            all.back().windows.lit = std::min(facade.windows.lit * float(style.rooms.lit), 1.0f);
        }
    }
    for (format::Material& material : all) material.character = character_of(style);
    add_layers(all);
    all[material::lit_asphalt] = all[material::asphalt];
    all[material::lit_asphalt].emissive = all[material::lit_road].emissive;
    all[material::lit_asphalt].flags |= format::kMaterialGlowsAtNight;
    return all;
}

}  // namespace sprawl::city
