// One layer of a layered material, as stored and as shaders read it. docs/materials.md explains the blend.
#pragma once

#include <sprawl/math/vector.h>

namespace sprawl::format {

/// The renderer's library of surfaces that tile. The numbers are stored: never reorder.
enum class Tiling : uint {
    asphalt,
    cracks,  ///< Asphalt that has broken up.
    gravel,
    paving,
    concrete,
    plaster,
    brick,
    stone,
    tiles,
    planks,
    paint,
    steel,
    ribs,  ///< Corrugated sheet.
    rust,
    grime,
    moss,
};
constexpr uint kTilingCount = 16;

/// What says where a layer lies, from 0 to 1. The numbers are stored: never reorder.
enum class Mask : uint {
    everywhere,
    map_red,  ///< A channel of Material::mask_map.
    map_green,
    map_blue,
    vertex_red,  ///< A channel of the vertex colour.
    vertex_green,
    vertex_blue,
    noise,    ///< Blotches about `mask_size` across.
    streaks,  ///< Runs down a wall, about `mask_size` wide.
    patches,  ///< Rectangles about `mask_size` long.
    upward,   ///< Faces that look up.
    low,      ///< Fades out over `mask_size` above the node's origin.
};
constexpr uint kMaskCount = 12;

constexpr uint kMaxMaterialLayers = 4;

struct MaterialLayer {
    Tiling surface = Tiling::plaster;
    float size = 2.0f;                       ///< Metres to a tile.
    float3 tint = float3(1.0f, 1.0f, 1.0f);  ///< The mean albedo.
    float inherit = 0.0f;                    ///< How far the material's own colour multiplies the tint.
    float roughness = 0.8f;                  ///< The mean.
    float metallic = 0.0f;
    float relief = 1.0f;  ///< Multiplies the surface's slopes.
    /// What it hides of the colour and finish beneath. The relief beneath shows through by the rest.
    float opacity = 1.0f;

    Mask mask = Mask::everywhere;
    float mask_size = 4.0f;  ///< Metres.
    float coverage = 0.5f;   ///< The layer lies where the mask is above 1 minus this.
    float softness = 0.1f;   ///< The width of its edge, in units of the mask.
    /// How far the height beneath moves the edge: above 0 the layer fills hollows first, and below 0 takes the peaks.
    float settling = 0.0f;
    float grain = 0.0f;  ///< How far the layer's own height, a fine pattern, moves the edge.
};

}  // namespace sprawl::format
