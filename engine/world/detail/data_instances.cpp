#include <sprawl/jobs/builder.h>
#include <sprawl/memory/pools.h>
#include <sprawl/world/detail/data_instances.h>

namespace sprawl::world::detail {

DataInstances::DataInstances(std::size_t count) : slots_{memory::pools::streaming} { slots_.resize(count); }

bool DataInstances::start(std::uint32_t index, NodeType* type, NodeView node) {
    Slot& slot = slots_[index];
    if (type != nullptr) slot.instance = type->create(std::move(node));
    if (slot.instance) slot.initialised = slot.instance->initialise();
    // Asking whether it is done would let a race decide the order of attachment.
    return slot.initialised.state() == nullptr;
}

bool DataInstances::attach(std::uint32_t index) {
    Slot& slot = slots_[index];
    if (!slot.initialised.is_done()) return false;
    slot.initialised = {};
    if (slot.instance) slot.instance->attach();
    return true;
}

void DataInstances::detach(std::uint32_t index) {
    if (const Unique<NodeInstance> instance = std::move(slots_[index].instance)) instance->detach();
}

void DataInstances::cancel(std::uint32_t index) {
    Slot slot = std::exchange(slots_[index], {});
    if (!slot.instance) return;
    slot.instance->cancel();
    jobs::Builder chain{jobs::Priority::background};
    chain.wait_for(std::move(slot.initialised));
    chain.add("streaming.cancel_node", [instance = std::move(slot.instance)] {});
}

}  // namespace sprawl::world::detail
