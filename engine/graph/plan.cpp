#include <sprawl/graph/plan.h>

#include <algorithm>
#include <array>

namespace sprawl::graph {
namespace {

struct Lifetime {
    std::size_t first_pass = kMaxPasses;
    std::size_t last_pass = 0;
};
using Lifetimes = std::array<Lifetime, kMaxResources>;

std::uint64_t round_up(std::uint64_t value, std::uint64_t step) { return (value + step - 1) / step * step; }

void keep_needed_passes(std::span<const ResourceNeeds> resources, std::span<const PassUses> passes, Plan& plan) {
    ResourceSet needed;
    for (std::size_t index = 0; index < resources.size(); ++index) needed[index] = resources[index].outlives_frame;
    for (std::size_t index = passes.size(); index-- > 0;) {
        plan.passes[index].runs = (passes[index].writes & needed).any();
        if (plan.passes[index].runs) needed |= passes[index].reads;
    }
}

Lifetimes find_lifetimes(std::span<const ResourceNeeds> resources, std::span<const PassUses> passes, Plan& plan) {
    Lifetimes lifetimes;
    for (std::size_t pass = 0; pass < passes.size(); ++pass) {
        if (!plan.passes[pass].runs) continue;
        const ResourceSet used = passes[pass].reads | passes[pass].writes;
        for (std::size_t resource = 0; resource < resources.size(); ++resource) {
            if (!used[resource] || resources[resource].outlives_frame) continue;
            if (!plan.placed[resource]) {
                plan.placed[resource] = true;
                plan.passes[pass].first_uses[resource] = true;
                lifetimes[resource].first_pass = pass;
            }
            lifetimes[resource].last_pass = pass;
        }
    }
    return lifetimes;
}

/// Largest first, each in the lowest gap among those that live at the same time.
void place_resources(std::span<const ResourceNeeds> resources, const Lifetimes& lifetimes, bool aliasing, Plan& plan) {
    StaticVector<std::size_t, kMaxResources> by_size;
    for (std::size_t index = 0; index < resources.size(); ++index) {
        if (plan.placed[index]) by_size.push_back(index);
    }
    std::ranges::sort(by_size, {}, [&](std::size_t index) { return std::pair{~resources[index].bytes, index}; });

    StaticVector<std::size_t, kMaxResources> by_offset;
    const auto offset_of = [&](std::size_t index) { return plan.offsets[index]; };
    for (const std::size_t index : by_size) {
        const ResourceNeeds& needs = resources[index];
        std::uint64_t offset = 0;
        for (const std::size_t other : by_offset) {
            const bool are_apart = lifetimes[other].last_pass < lifetimes[index].first_pass ||
                                   lifetimes[index].last_pass < lifetimes[other].first_pass;
            if (aliasing && are_apart) continue;
            if (offset + needs.bytes <= plan.offsets[other]) break;
            offset = std::max(offset, round_up(plan.offsets[other] + resources[other].bytes, needs.alignment));
        }
        plan.offsets[index] = offset;
        by_offset.insert(std::ranges::upper_bound(by_offset, offset, {}, offset_of), index);
        plan.memory.transient = std::max(plan.memory.transient, offset + needs.bytes);
        plan.memory.transient_unaliased = round_up(plan.memory.transient_unaliased, needs.alignment) + needs.bytes;
    }
}

bool shares_memory(std::span<const ResourceNeeds> resources, const Plan& plan, ResourceSet these, ResourceSet those) {
    for (std::size_t one = 0; one < resources.size(); ++one) {
        if (!these[one]) continue;
        for (std::size_t other = 0; other < resources.size(); ++other) {
            if (those[other] && plan.offsets[one] < plan.offsets[other] + resources[other].bytes &&
                plan.offsets[other] < plan.offsets[one] + resources[one].bytes) {
                return true;
            }
        }
    }
    return false;
}

void place_barriers(std::span<const ResourceNeeds> resources, std::span<const PassUses> passes, Plan& plan) {
    PassUses since_barrier;
    for (std::size_t index = 0; index < passes.size(); ++index) {
        PassPlan& pass = plan.passes[index];
        if (!pass.runs) continue;
        const PassUses& uses = passes[index];
        const ResourceSet busy = since_barrier.reads | since_barrier.writes;
        pass.waits = (uses.reads & since_barrier.writes).any() || (uses.writes & busy).any() ||
                     shares_memory(resources, plan, pass.first_uses, busy & plan.placed);
        if (pass.waits) since_barrier = {};
        since_barrier.reads |= uses.reads;
        since_barrier.writes |= uses.writes;
    }
}

}  // namespace

Plan make_plan(std::span<const ResourceNeeds> resources, std::span<const PassUses> passes, bool aliasing) {
    Plan plan;
    plan.passes.resize(passes.size());
    plan.offsets.resize(resources.size());
    keep_needed_passes(resources, passes, plan);
    place_resources(resources, find_lifetimes(resources, passes, plan), aliasing, plan);
    place_barriers(resources, passes, plan);
    return plan;
}

}  // namespace sprawl::graph
