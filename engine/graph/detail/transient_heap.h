#pragma once

#include <sprawl/gpu/frame.h>
#include <sprawl/graph/detail/blueprint.h>
#include <sprawl/graph/detail/plan.h>

#include <array>
#include <span>

namespace sprawl::graph::detail {

/// The one block of memory that holds a frame's transient resources, and the plan that laid it out. Both are made
/// again only when the frame changes shape. Frames run one after another on the GPU, so they all share it.
class TransientHeap {
public:
    TransientHeap(gpu::Device& device, bool aliasing) : device_{device}, aliasing_{aliasing} {}

    /// Gives memory to each transient resource that a running pass uses.
    [[nodiscard]] Result<> bind(Blueprint& blueprint, gpu::Frame& frame);

    [[nodiscard]] const Plan& plan() const { return plan_; }
    [[nodiscard]] std::span<const ResourceNeeds> needs() const { return needs_; }
    [[nodiscard]] MemoryUse peak_memory() const { return peak_; }

private:
    [[nodiscard]] bool was_planned(const Blueprint& blueprint) const;
    [[nodiscard]] Result<> rebuild(const Blueprint& blueprint, gpu::Frame& frame);

    gpu::Device& device_;
    bool aliasing_;
    StaticVector<Resource, kMaxResources> planned_resources_;
    StaticVector<PassUses, kMaxPasses> planned_passes_;
    StaticVector<gpu::QueueRole, gpu::kMaxLists> planned_queues_;
    StaticVector<ResourceNeeds, kMaxResources> needs_;
    Plan plan_;
    MemoryUse peak_;
    gpu::Buffer heap_;
    gpu::MemoryNeeds heap_needs_;
    std::array<gpu::Image, kMaxResources> images_;
};

}  // namespace sprawl::graph::detail
