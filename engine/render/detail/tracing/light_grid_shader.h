// Each light sets its bit in the masks of the columns and rows that it reaches, and each cell lists those in both.
#pragma once

#include <sprawl/render/detail/lighting/clusters_shader.h>
#include <sprawl/render/detail/tracing/light_grid.h>

namespace sprawl::render {

struct LightGridArgs {
    FramePtr frame;
    Ptr<VisibleLight> lights;
    Ptr<uint> masks;  ///< For each 32 slots: a word for each column, then for each row.
    Ptr<uint> cells;
};

SL_COMPUTE(64, 1, 1) inline void mark_grid_lights(const LightGridArgs& args) {
    const FramePtr frame = args.frame;
    const uint slot = thread_id().x;
    if (slot >= frame->scene.light_slots || frame->scene.lights[slot].light.range <= 0.0f) return;
    const VisibleLight light = make_visible(frame, frame->scene.lights + slot);
    const int2 first = max(grid_cell_at(float2(light.bounds_centre.xz) - light.bounds_radius), 0);
    const int2 last = min(grid_cell_at(float2(light.bounds_centre.xz) + light.bounds_radius), int(kGridSide) - 1);
    if (max_lane(light.intensity) <= 0.0f || min_lane(last - first) < 0) return;
    args.lights[slot] = light;
    for (uint axis = 0; axis < 2u; ++axis) {
        const Ptr<uint> lines = args.masks + (slot / 32u * 2u + axis) * kGridSide;
        for (int line = first[axis]; line <= last[axis]; ++line) atomic_or(lines[line], 1u << slot % 32u);
    }
}

SL_COMPUTE(kGridSide, 1, 1) inline void list_grid_lights(const LightGridArgs& args) {
    const uint2 cell = thread_id().xy;
    const float2 middle = (float2(cell) + 0.5f - 0.5f * float(kGridSide)) * kGridCellMetres;
    const Ptr<uint> list = args.cells + (cell.y * kGridSide + cell.x) * kGridCellWords;
    uint count = 0;
    for (uint word = 0; word * 32u < args.frame->scene.light_slots; ++word) {
        const Ptr<uint> lines = args.masks + word * 2u * kGridSide;
        for (uint bits = lines[cell.x] & lines[kGridSide + cell.y]; bits != 0u; bits &= bits - 1u) {
            const uint slot = word * 32u + first_bit_low(bits);
            const float3 centre = args.lights[slot].bounds_centre;
            const float apart = length(max(abs(float2(centre.xz) - middle) - 0.5f * kGridCellMetres, 0.0f));
            if (apart < args.lights[slot].bounds_radius && count + 1u < kGridCellWords) list[++count] = slot;
        }
    }
    *list = count;
}

}  // namespace sprawl::render
