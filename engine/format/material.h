// A world's materials, as stored and as shaders read them.
#pragma once

#include <sprawl/format/layer.h>
#include <sprawl/math/vector.h>

namespace sprawl::format {

/// Detail that the renderer computes over a material's colour. Unless noted, it follows the world position and needs
/// no texture coordinates. The numbers are stored: never reorder.
enum class Pattern : uint {
    none,
    wall,  ///< The material's finish, without windows.
    /// The finish with a window in every unit square of uv: u counts bays, left to right as seen from outside, and v
    /// counts floors upwards. The node's seed chooses the glass, the frames and which rooms are lit.
    facade,
    shop_front,  ///< A ground floor: one display window or door for each unit of u; v runs from 0 to 1 up the storey.
    roof,
    /// On a carriageway, u counts lanes from a lane's edge, and v runs from -1 at one kerb to 1 at the other. Elsewhere
    /// both are 0.
    asphalt,
    road_paint,
    paving,  ///< Slabs, laid along uv, which is in metres.
    grass,
    water,
    leaves,  ///< Cut into leaves along uv, which is in metres, if the material has an alpha cut-off.
    bark,
    billboard,  ///< A glowing picture over uv from (0, 0) at the bottom left to (1, 1), chosen by the node's seed.
};

/// What a `wall`, `facade` or `shop_front` is built of.
enum class Finish : uint { plaster, brick, stone, concrete, metal };

/// The window in one bay of one floor of a `facade`. All are shares, from 0 to 1.
struct WindowLayout {
    float width = 0.5f;
    float height = 0.55f;
    float sill = 0.25f;  ///< Height of the window's lower edge.
    float lit = 0.35f;   ///< Rooms lit at night.
};

constexpr uint kAccentCount = 6;
constexpr uint kGlassTintCount = 4;

/// How plain or gaudy the rooms and shops of a `facade` or `shop_front` are, and how dirty any pattern is.
struct Character {
    /// From 0 for white lamps and sober sign boards, to 1 for a city where many glow in the accents.
    float neon = 0.5f;
    float grime = 0.5f;   ///< From 0 for new to 1.
    float warmth = 0.5f;  ///< Of the rooms' lamps: from 0 for all cold to 1 for all warm.
    /// What panes mirror, face on. The node's seed chooses.
    float3 glass[kGlassTintCount] = {float3(0.22f, 0.32f, 0.44f), float3(0.21f, 0.34f, 0.35f),
                                     float3(0.26f, 0.31f, 0.36f), float3(0.3f, 0.28f, 0.26f)};
    float3 accents[kAccentCount] = {float3(1.0f, 0.05f, 0.35f), float3(0.03f, 0.7f, 1.0f),  float3(1.0f, 0.4f, 0.04f),
                                    float3(0.5f, 0.12f, 1.0f),  float3(0.05f, 1.0f, 0.55f), float3(1.0f, 0.08f, 0.05f)};
};

enum class Wrap : uint { repeat, clamp, mirror };

constexpr uint kNoTexture = 0xffffffffu;

struct TextureUse {
    uint texture = kNoTexture;  ///< Index into the world's textures.
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    /// The texture is read at uv.x * u_axis + uv.y * v_axis + offset.
    float2 u_axis = float2(1.0f, 0.0f);
    float2 v_axis = float2(0.0f, 1.0f);
    float2 offset = float2(0.0f, 0.0f);
};

constexpr uint kMaterialDoubleSided = 1;
constexpr uint kMaterialUnlit = 2;
constexpr uint kMaterialGlowsAtNight = 4;  ///< Emits only while the street lamps are on.
constexpr uint kMaterialTintedGlow = 8;    ///< The vertex colour and the node's tint multiply the emission too.
/// Drawn over what lies behind it, which it covers by its alpha. It has no cut-off, and casts no shadow.
constexpr uint kMaterialBlended = 16;
constexpr uint kMaterialVertexMasks = 32;  ///< The vertex colour is not a colour: it holds the layers' masks.
constexpr uint kMaterialLayersOnUv = 64;   ///< The layers follow uv, taken as metres, and not the position.
constexpr uint kMaterialUntinted = 1024;   ///< The node's tint leaves it alone, as a car's paint does its lamps.

/// glTF's metal-roughness model. Colours are linear.
struct Material {
    float4 base_colour = float4(1.0f, 1.0f, 1.0f, 1.0f);
    float3 emissive = float3(0.0f, 0.0f, 0.0f);  ///< 1 is white on screen at any hour; neon is 5 to 20.
    float metallic = 0.0f;
    float roughness = 1.0f;
    float normal_scale = 1.0f;
    float occlusion_strength = 1.0f;
    float alpha_cutoff = 0.0f;  ///< Pixels with less alpha are not drawn. 0 is opaque.
    float transmission = 0.0f;  ///< The share of a blended material that is clear glass, tinted by its colour.
    float sway = 0.0f;          ///< How strongly wind moves it: 0 is rigid, and 1 is a tree's leaves.
    uint flags = 0;
    Pattern pattern = Pattern::none;
    Finish finish = Finish::plaster;
    WindowLayout windows;
    Character character;
    TextureUse base_colour_map;
    TextureUse metallic_roughness_map;  ///< Roughness in green, metal in blue.
    TextureUse normal_map;              ///< Tangent-space x and y in red and green.
    TextureUse occlusion_map;           ///< In red.
    TextureUse emissive_map;
    TextureUse mask_map;  ///< Three masks for the layers.
    uint layer_count = 0;
    MaterialLayer layers[kMaxMaterialLayers];  ///< From the bottom up, over all of the above.
};

}  // namespace sprawl::format
