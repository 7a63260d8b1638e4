// The instances that rays may hit, whether or not they are in view.
#pragma once

#include <sprawl/shader/language.h>

namespace sprawl::render {

constexpr uint kMaxTracedInstances = 1u << 16;
constexpr uint kNotTraced = ~0u;

/// In metres from the eye: the farthest instance, and the farthest pixel that gets rays for the sun and for occlusion.
constexpr float kTracedRange = 1500.0f;
constexpr float kFarthestTracedPixel = 700.0f;
/// How far a traced level of detail may stray, over its distance.
constexpr float kTracedError = 0.002f;

constexpr uint kCasterMask = 1;
constexpr uint kWaterMask = 2;

struct TracedInstance {
    uint64 structure;
    uint slot;
    uint level;
    uint first_triangles[2];  ///< Of the mesh, for each of the structure's two runs.
};

struct TracedSet {
    Ptr<const uint> count;            ///< Null if the frame traces nothing.
    Ptr<const TracedInstance> items;  ///< In slot order.

    uint size() const { return count.is_null() ? 0u : *count; }

    /// The level of detail at which an instance is traced, or kNotTraced.
    uint level_of(uint slot) const {
        uint first = 0;
        for (uint end = size(); first < end;) {
            const uint middle = (first + end) / 2u;
            const TracedInstance item = items[middle];
            if (item.slot == slot) return item.level;
            if (item.slot < slot) {
                first = middle + 1u;
            } else {
                end = middle;
            }
        }
        return kNotTraced;
    }
};

}  // namespace sprawl::render
