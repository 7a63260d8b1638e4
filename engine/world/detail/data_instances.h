#pragma once

#include <sprawl/format/sector.h>
#include <sprawl/world/node_type.h>

namespace sprawl::world::detail {

/// The instances of one sector's data nodes, by their index among those.
class DataInstances {
public:
    explicit DataInstances(std::size_t count);
    [[nodiscard]] static std::size_t bytes_for(std::size_t count) { return count * sizeof(Slot); }

    /// Creates and initialises the instance. Returns whether it may be attached at once.
    bool start(std::uint32_t index, NodeType* type, NodeView node);
    /// Returns false if it is still initialising.
    bool attach(std::uint32_t index);
    void detach(std::uint32_t index);
    /// For one that was started but not attached.
    void cancel(std::uint32_t index);

    [[nodiscard]] const jobs::Counter& initialised(std::uint32_t index) const { return slots_[index].initialised; }

private:
    struct Slot {
        Unique<NodeInstance> instance;
        jobs::Counter initialised;
    };

    Vector<Slot> slots_;
};

}  // namespace sprawl::world::detail
