// Debug lines, over the finished picture.
#pragma once

#include <sprawl/render/detail/common/shapes.h>
#include <sprawl/render/detail/effects/stroke.h>
#include <sprawl/scene/effects.h>

namespace sprawl::render {

static_assert(scene::kMaxDebugLines <= kMaxPaintedItems);

constexpr float kLineHalfWidth = 0.75f;
constexpr float kLineReach = kLineHalfWidth + 0.5f;

struct ScreenLine {
    Stroke stroke;
    uint colour;
    uint is_depth_tested;
};

struct ProjectLinesArgs {
    FramePtr frame;
    Ptr<const scene::DebugLine> lines;
    Ptr<ScreenLine> projected;
    Ptr<uint> tiles;
    uint2 size;
    uint count;
};

SL_COMPUTE(64, 1, 1) inline void project_lines(const ProjectLinesArgs& args) {
    const uint index = thread_id().x;
    if (index >= args.count) return;
    const scene::DebugLine line = args.lines[index];
    const WorldPosition eye = args.frame->camera.eye;
    const Stroke stroke =
        project_stroke(args.frame, offset_between(eye, line.from), offset_between(eye, line.to), args.size);
    args.projected[index] = {stroke, line.colour, line.is_depth_tested};
    args.tiles[index] = stroke.tiles(kLineReach, args.size);
}

struct LinePainter {
    FramePtr frame;
    Ptr<const ScreenLine> lines;
    Ptr<const uint> tiles;
    Texture2D<float> depth;
    RWTexture2D<float3> picture;
    uint2 size;
    uint count;

    bool touches(uint item, uint2 tile) const {
        return has_tile(tiles[item], tile) && lines[item].stroke.touches(tile, kLineReach);
    }

    void paint(int2 pixel, ItemWalk walk) const {
        constexpr float kDepthBias = 1.01f;  // So that a line shows on the surface in which it lies.
        const float2 centre = float2(pixel) + 0.5f;
        const float surface_depth = depth_under(frame, depth, pixel, size);
        float3 colour = picture.load(pixel);
        while (walk.advance()) {
            const ScreenLine line = lines[walk.item];
            const float share = line.stroke.share_at(centre);
            if (line.is_depth_tested != 0u && line.stroke.depth_at(share) * kDepthBias < surface_depth) continue;
            const float4 ink = unpack_unorm4x8(line.colour);
            const float coverage = band(line.stroke.distance_at(centre, share), 1.0f, -kLineHalfWidth, kLineHalfWidth);
            colour = lerp(colour, float3(ink.xyz), ink.w * coverage);
        }
        picture.store(pixel, colour);
    }
};

SL_COMPUTE(kPaintGroupSide, kPaintGroupSide, 1) inline void paint_lines(const LinePainter& args) { paint_tile(args); }

}  // namespace sprawl::render
