#pragma once

#include <sprawl/render/frame_context.h>
#include <sprawl/shader/program.h>

#include <span>

namespace sprawl::render {

/// Where in a view an extension's passes go.
enum class Hook : std::uint8_t {
    after_gbuffer,   ///< Only the G-buffer's images exist.
    after_lighting,  ///< Opaque things and glass are in the radiance, which is not yet antialiased.
    before_tone_mapping,
    over_picture,
    over_insets,  ///< Once, for the main view. Only the picture may be used.
};

struct ViewImages {
    graph::Image<float> depth;    ///< The near plane's distance over the depth in metres; 0 is sky.
    graph::Image<float4> albedo;  ///< Its square root, and occlusion.
    graph::Image<float2> normal;  ///< In world axes, as format::to_octahedron() folds it.
    graph::Image<float2> motion;
    graph::Image<float3> radiance;  ///< Scaled so that 1 is about white. An extension may put another in its place.
    graph::Image<float3> picture;   ///< sRGB.
};

/// A game's own passes. Ownership: it outlives the renderer.
class Extension {
public:
    virtual ~Extension() = default;

    /// Those that it dispatches, so that their pipelines are made at start-up.
    [[nodiscard]] virtual std::span<const shader::Program* const> programs() const = 0;
    /// A CPU node, run once a frame between the two calls below. It may spawn jobs, and the second call follows them.
    virtual void update() {}
    /// Called for each hook and view: once to prepare, and once to consume. Threads: several lists may call it at once.
    virtual void add_passes(Hook hook, const FrameContext& frame, ViewImages& images) const = 0;
    /// The same, once for all views: draws over the engine's adverts, as advert_atlas.h lays them out. Gives a bit for
    /// each that it replaces.
    virtual uint add_adverts(const FrameContext&, graph::Image<float3> /*atlas*/) const { return 0; }
};

}  // namespace sprawl::render
