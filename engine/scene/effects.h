// What is made afresh for each frame, and has no slot. Shaders read the same structs.
#pragma once

#include <sprawl/format/effect_names.h>
#include <sprawl/math/matrix.h>
#include <sprawl/math/world_position.h>

#ifndef SPRAWL_SHADERC
#include <sprawl/memory/containers.h>
#include <sprawl/memory/pools.h>
#include <sprawl/scene/camera.h>

#include <array>
#endif

namespace sprawl::scene {

/// The renderer draws no more than these.
constexpr uint kMaxSprites = 32768;
constexpr uint kMaxDecals = 4096;
constexpr uint kMaxDebugLines = 32768;
constexpr uint kMaxSectorIds = 4096;

enum class SpriteShape : uint {
    puff,    ///< A lit, ragged ball of vapour.
    spark,   ///< A streak that adds `opacity` times its colour.
    drop,    ///< A lit streak.
    rain,    ///< A drop that is left out under cover.
    splash,  ///< It stands on the highest surface, whatever its own height.
};

struct alignas(16) Sprite {
    float3 position{};  ///< From SeenEffects::origin.
    float radius = 0;
    float3 streak{};  ///< The way that it came while the shutter was open.
    float opacity = 1;
    uint colour = 0xffffffff;  ///< Linear, with red in the low byte.
    float age = 0;             ///< The share of its life that has passed.
    uint seed = 0;
    SpriteShape shape = SpriteShape::puff;
};

/// A picture that is cast down the Y axis of a box. Its right is +X and its top is -Z.
struct alignas(16) DecalBox {
    float3 centre{};  ///< From SeenEffects::origin.
    float3x3 axes = float3x3::identity();
    float3 half_size{};
    float3 colour{1.0f, 1.0f, 1.0f};
    float opacity = 1;
    float least_facing = 0.5f;  ///< The cosine of the angle from the Y axis at which it has faded from a surface.
    format::DecalMaterial material = format::DecalMaterial::paint;
    uint seed = 0;
};

struct DebugLine {
    WorldPosition from;
    WorldPosition to;
    uint colour = 0xffffffff;  ///< sRGB with red in the low byte, and alpha.
    uint is_depth_tested = 1;
};

/// The stable ids of one sector's nodes.
struct alignas(16) SectorIds {
    uint first = 0;
    uint count = 0;
    uint colour = 0;  ///< As a line's.
};

#ifndef SPRAWL_SHADERC
/// Those that are made for one eye.
struct SeenEffects {
    /// For all that can be drawn, so that no later frame allocates.
    void make_room();

    WorldPosition origin{};
    /// Each is blended over those before it.
    Vector<Sprite> sprites{memory::pools::rendering};
    Vector<DecalBox> decals{memory::pools::rendering};
};

/// Its own sprites and decals are those of the main view and its insets.
struct Effects : SeenEffects {
    /// Makes room for all but the sensors'.
    Effects();

    std::array<SeenEffects, kMaxSensors> of_sensors;  ///< In the order in which the frame lists them.
    Vector<DebugLine> lines{memory::pools::rendering};
    /// Keeps the lines' passes in a frame with none, since a change of passes re-plans the graph.
    bool expects_lines = false;
    Vector<SectorIds> sectors{memory::pools::rendering};  ///< By rising ids, for the debug view.
};
#endif

}  // namespace sprawl::scene
