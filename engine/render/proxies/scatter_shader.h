// Writes a frame's changed proxies to their slots.
#pragma once

#include <sprawl/render/proxies/scene_data.h>

namespace sprawl::render {

template <class Data>
struct SlotWrite {
    Data data;
    uint slot;
};

template <class Data>
struct ScatterArgs {
    Ptr<const SlotWrite<Data>> writes;
    Ptr<Data> slots;
    uint count;
};

constexpr uint kScatterGroupSize = 256;

template <class Data>
void scatter(const ScatterArgs<Data>& args) {
    const uint index = thread_id().x;
    if (index < args.count) args.slots[args.writes[index].slot] = args.writes[index].data;
}

SL_COMPUTE(kScatterGroupSize, 1, 1) inline void scatter_instances(const ScatterArgs<InstanceData>& args) {
    scatter(args);
}
SL_COMPUTE(kScatterGroupSize, 1, 1) inline void scatter_lights(const ScatterArgs<LightData>& args) { scatter(args); }

}  // namespace sprawl::render
