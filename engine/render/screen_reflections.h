// Stochastic screen-space reflections for any G-buffer. They need nothing else of the renderer.
#pragma once

#include <sprawl/graph/graph.h>
#include <sprawl/render/reflected_light.h>

#include <limits>

namespace sprawl::render {

/// Clip space is Vulkan's, with depth falling from 1 at the near plane to 0 at infinity. The matrices take any one
/// space that has the normals' axes; one with the eye near its origin keeps floats exact.
struct ReflectionInputs {
    graph::Image<float> depth;
    graph::Image<float2> normal;     ///< As format::to_octahedron() folds it.
    graph::Image<float4> roughness;  ///< Perceptual, as in glTF.
    uint roughness_channel = 0;
    graph::Image<float2> motion;  ///< Pixels moved since the last frame.
    graph::Image<float3> radiance;
    float4x4 to_clip;           ///< As it was rasterised.
    float4x4 to_steady_clip;    ///< Without any jitter.
    float4x4 to_previous_clip;  ///< Likewise, for the last frame.
    uint frame_number = 0;      ///< Rises by 1 each frame. 0 starts afresh.
};

struct ReflectionOptions {
    uint rays_a_quad = 1;  ///< 1, 2 or 4. Mirrors, edges, and pixels that are new or noisy always get their own.
    uint most_steps = 96;
    float roughest = 0.45f;                               ///< From here up a pixel is left to the environment.
    float brightest = std::numeric_limits<float>::max();  ///< A brighter hit is dimmed to this.
    float noisiest = 6;  ///< A pixel is noisy where its rays' root mean square is this many times their mean.
};

struct ScreenReflections {
    graph::Buffer<ssr::Memory> memories;
    graph::Buffer<uint> stamps;
    uint2 size{};
    uint stamp = 0;  ///< 0 stands for no reflections.

    [[nodiscard]] ReflectedLight read(graph::Pass& pass) const {
        return stamp == 0 ? ReflectedLight{} : ReflectedLight{{pass.read(memories), pass.read(stamps)}, size, stamp};
    }
};

/// At most once for each view of a frame. The shaders are among shader::programs_of_sprawl_render().
[[nodiscard]] ScreenReflections add_screen_reflections(graph::Graph& graph, const ReflectionInputs& inputs,
                                                       const ReflectionOptions& options = {});

}  // namespace sprawl::render
