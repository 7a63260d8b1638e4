// The slots that the renderer's shaders leave for a game. To fill one, derive from it and write its function; then see
// fill.h. Positions are in world axes with the eye at the origin, and light is scaled so that 1 is about white.
#pragma once

#include <sprawl/render/surface.h>

namespace sprawl::render {

struct SurfaceInput {
    FramePtr frame;
    Ptr<const format::Material> material;
    SurfacePoint point;
};

/// Changes a surface after its material and the rain have had their say: in the view, in glass and where rays land.
/// Decals, lighting and shadows follow. Unlit materials are left alone.
struct SurfaceSlot {
    static void paint(const SurfaceInput&, Surface&) {}

    // A filler may hide these two, so that what it leaves alone costs next to nothing.
    static bool covers(Ptr<const format::Material>) { return true; }
    static constexpr bool kCoversGlass = true;
};

struct DisplacementInput {
    Ptr<const InstanceData> instance;
    Ptr<const format::Material> material;
    float3 from_node;  ///< The way from the node's origin to the vertex.
    float seconds;     ///< Wraps every hour. It may be the previous frame's.
};

/// Moves each vertex, by no more than Placeholders::reach. Culling, shadow maps and velocity follow; normals, rays and
/// collision do not.
struct DisplacementSlot {
    static float3 offset(const DisplacementInput&) { return float3(0.0f); }
};

struct PostInput {
    FramePtr frame;
    Texture2D<float3> radiance;
    Texture2D<float> depth;  ///< As in ViewImages. It may have another size, so sample it.
    int2 pixel;
    float2 uv;
};

/// Gives a pixel's light, after anti-aliasing and depth of field, and before exposure and bloom.
struct PostSlot {
    static float3 apply(const PostInput& input) { return input.radiance.load(input.pixel); }
};

struct ToneInput {
    FramePtr frame;
    float3 light;  ///< Exposed, so that mid grey is 0.18.
};

/// From light to linear colour between 0 and 1, in place of the engine's grading and curve. It is baked into a table
/// of 32 steps a channel, once a frame.
struct ToneSlot {
    static inline float3 map(const ToneInput& input);  // In post/tone_shader.h.
};

/// Whether `Filler` is a game's, and not the slot itself.
template <class Filler, class Slot>
inline constexpr bool kFills = !__is_same(Filler, Slot);

template <class Paint>
bool paints(Ptr<const format::Material> material) {
    return kFills<Paint, SurfaceSlot> && (material->flags & format::kMaterialUnlit) == 0u && Paint::covers(material);
}

}  // namespace sprawl::render
