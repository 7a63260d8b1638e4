#pragma once

#include <sprawl/render/detail/tracing/ray_count.h>
#include <sprawl/render/detail/tracing/traced_list.h>
#include <sprawl/render/frame_context.h>

namespace sprawl::render {

struct TracedHit;
struct TracedWorld;
struct VisibleLight;

struct TracedBuffers {
    graph::Buffer<uint> structures;  ///< It stands for all of them.
    graph::Buffer<uint> count;
    graph::Buffer<TracedInstance> items;  ///< It has no elements if the frame traces nothing.
    RayScene top{};

    [[nodiscard]] TracedSet read_set(graph::Pass& pass) const;
    [[nodiscard]] TracedWorld read(graph::Pass& pass, const FrameContext& frame) const;
};

struct TracingResources {
    TracedBuffers scene;
    graph::Buffer<VisibleLight> grid_lights;
    graph::Buffer<uint> grid_cells;
};

/// Rays that a pass lists, another traces, and add_hit_lighting() lights.
struct RayBatch {
    /// The pass empties it.
    [[nodiscard]] static RayBatch make(graph::Graph& graph, graph::Pass& pass, uint capacity);

    /// The count as two triples, of which the second is for a compute dispatch.
    [[nodiscard]] graph::Buffer<uint3> groups() const { return {count.id, 2}; }

    graph::Buffer<RayCount> count;
    graph::Buffer<TracedHit> hits;
};

/// The programs that only a frame with rays needs.
[[nodiscard]] bool is_for_tracing(const shader::Program& program);

/// On async compute.
void add_light_grid(const FrameContext& frame, FrameResources& resources);
void add_traced_occlusion(const FrameContext& frame, FrameResources& resources);
void add_traced_sunlight(const FrameContext& frame, FrameResources& resources);
/// Turns each TracedHit into a LitHit. It needs the grid and the lamps' shadows.
void add_hit_lighting(const FrameContext& frame, const FrameResources& resources, const RayBatch& rays,
                      const char* name);

}  // namespace sprawl::render
