// From what a frame's passes use to how the frame runs. Pure, so it is tested without a device.
#pragma once

#include <sprawl/gpu/command_list.h>
#include <sprawl/gpu/queue_role.h>
#include <sprawl/graph/report.h>
#include <sprawl/memory/containers.h>

#include <bitset>
#include <cstdint>
#include <optional>
#include <span>

namespace sprawl::graph::detail {

constexpr std::size_t kMaxResources = 1536;
using ResourceSet = std::bitset<kMaxResources>;

struct ResourceNeeds {
    /// A resource that outlives the frame has memory of its own, and a pass that writes it is never dropped.
    bool outlives_frame = false;
    std::uint64_t bytes = 0;
    std::uint64_t alignment = 1;

    friend bool operator==(const ResourceNeeds&, const ResourceNeeds&) = default;
};

struct PassUses {
    ResourceSet reads;
    ResourceSet writes;
    std::uint32_t list = 0;  ///< Never less than that of the pass before.

    void add(const PassUses& other) {
        reads |= other.reads;
        writes |= other.writes;
    }
    /// Whether the two must not overlap.
    [[nodiscard]] bool has_hazard_with(const PassUses& other) const {
        return (other.reads & writes).any() || (other.writes & (reads | writes)).any();
    }
    friend bool operator==(const PassUses&, const PassUses&) = default;
};

struct PassPlan {
    bool runs = false;
    bool waits = false;      ///< For every earlier pass on its queue, at a barrier.
    ResourceSet first_uses;  ///< Transient resources whose memory may have held another until now.
};

struct ListPlan {
    bool runs = false;
    std::optional<std::uint32_t> waits_for;  ///< An earlier list on the other queue.
};

struct Plan {
    StaticVector<ListPlan, gpu::kMaxLists> lists;
    StaticVector<PassPlan, kMaxPasses> passes;
    ResourceSet placed;  ///< The transient resources that a running pass uses.
    StaticVector<std::uint64_t, kMaxResources> offsets;
    MemoryUse memory;
};

/// Drops the passes whose results nothing reads, shares memory by lifetime if `aliasing`, and places the barriers and
/// the waits between queues. `queues` has that of each list. List 0 is on the main queue, and all others follow it.
[[nodiscard]] Plan make_plan(std::span<const ResourceNeeds> resources, std::span<const PassUses> passes,
                             std::span<const gpu::QueueRole> queues, bool aliasing);

}  // namespace sprawl::graph::detail
