// Writes a frame's changed proxies to their slots.
#pragma once

#include <sprawl/render/detail/common/scene_data.h>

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
    Ptr<PreviousPlace> previous_places;
    uint count;
};

constexpr uint kScatterGroupSize = 256;

SL_COMPUTE(kScatterGroupSize, 1, 1) inline void scatter_instances(const ScatterArgs<InstanceData>& args) {
    if (thread_id().x >= args.count) return;
    const SlotWrite<InstanceData> write = args.writes[thread_id().x];
    const Ptr<InstanceData> held = args.slots + write.slot;
    const uint mover = write.data.extras % kMaxMovers;
    if (mover != 0u)
        args.previous_places[mover] = PreviousPlace{held->position, held->rotation, held->scale, write.slot};
    *held = write.data;
}

SL_COMPUTE(kScatterGroupSize, 1, 1) inline void scatter_lights(const ScatterArgs<LightData>& args) {
    const uint index = thread_id().x;
    if (index < args.count) args.slots[args.writes[index].slot] = args.writes[index].data;
}

}  // namespace sprawl::render
