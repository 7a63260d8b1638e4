// Copies what the geometry stages make for other passes into an image that a test can read.
#pragma once

#include <sprawl/render/detail/geometry/blended_buffer.h>
#include <sprawl/render/detail/shadows/rain_cover.h>
#include <sprawl/render/detail/tracing/traced_list.h>

namespace sprawl::test {

enum class Probed : uint { traced_set, overdraw, blended_depths, rain_cover };

struct GeometryProbeArgs {
    render::FramePtr frame;
    render::TracedSet traced;
    Ptr<const uint> overdraw;
    render::BlendedBuffer blended;
    render::RainCover cover;
    RWTexture2D<float2> values;
    Probed probed;
};

SL_COMPUTE(8, 8, 1) inline void probe_geometry(const GeometryProbeArgs& args) {
    const int2 pixel = render::this_pixel();
    const uint2 size = args.frame->camera.view.size;
    if (!render::is_inside(pixel, size)) return;
    const uint index = uint(pixel.y) * size.x + uint(pixel.x);
    float2 value = float2(-1.0f);
    if (args.probed == Probed::traced_set) {
        // The slot of one item of the list, and the level of one slot.
        if (index < args.traced.size()) value.x = float(args.traced.items[index].slot);
        value.y = float(int(args.traced.level_of(index)));
    } else if (args.probed == Probed::overdraw) {
        value.x = float(args.overdraw[index]);
    } else if (args.probed == Probed::blended_depths) {
        for (uint layer = 0; layer < 2u; ++layer) {
            const float depth = args.blended.at(args.frame, pixel, layer).depth;
            if (depth > 0.0f) value[layer] = render::to_metres_deep(args.frame, depth);
        }
    } else {
        value.x = max(args.cover.top_at(float2(pixel - int2(size / 2u))), -1000.0f);
    }
    args.values.store(pixel, value);
}

}  // namespace sprawl::test
