// The instances that rays may hit, whether or not they are in view.
#pragma once

#include <sprawl/shader/language.h>

namespace sprawl::render {

constexpr uint kMaxTracedInstances = 1u << 16;
constexpr uint kNotTraced = ~0u;

struct TracedInstance {
    uint slot;
    uint level;
};

struct TracedSet {
    Ptr<const uint> count;
    Ptr<const TracedInstance> items;  ///< In slot order.

    uint size() const { return *count; }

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
