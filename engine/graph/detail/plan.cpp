#include <sprawl/graph/detail/plan.h>

#include <algorithm>
#include <array>

namespace sprawl::graph::detail {

namespace {

constexpr std::size_t kQueues = 2;

/// The first and last pass that use a resource, on each queue where any does.
using Lifetime = std::array<std::optional<std::pair<std::size_t, std::size_t>>, kQueues>;

std::uint64_t round_up(std::uint64_t value, std::uint64_t step) { return (value + step - 1) / step * step; }

class Planner {
public:
    Planner(std::span<const ResourceNeeds> resources, std::span<const PassUses> passes,
            std::span<const gpu::QueueRole> queues)
        : resources_{resources}, passes_{passes}, queues_{queues} {
        plan_.passes.resize(passes.size());
        plan_.lists.resize(queues.size());
        plan_.offsets.resize(resources.size());
    }

    Plan run(bool aliasing) {
        keep_needed_passes();
        join_queues();
        find_lifetimes();
        place_resources(aliasing);
        place_barriers();
        return plan_;
    }

private:
    std::size_t queue_of(std::size_t pass) const { return std::to_underlying(queues_[passes_[pass].list]); }

    void keep_needed_passes() {
        ResourceSet needed;
        for (std::size_t id = 0; id < resources_.size(); ++id) needed[id] = resources_[id].outlives_frame;
        plan_.lists[0].runs = true;
        for (std::size_t pass = passes_.size(); pass-- > 0;) {
            if ((passes_[pass].writes & needed).none()) continue;
            plan_.passes[pass].runs = plan_.lists[passes_[pass].list].runs = true;
            needed |= passes_[pass].reads;
        }
    }

    void join_queues() {
        std::array<PassUses, gpu::kMaxLists> uses{};
        for (std::size_t pass = 0; pass < passes_.size(); ++pass) {
            if (plan_.passes[pass].runs) uses[passes_[pass].list].add(passes_[pass]);
        }
        std::array<std::uint32_t, kQueues> first_unawaited{};
        for (std::uint32_t list = 0; list < queues_.size(); ++list) {
            if (!plan_.lists[list].runs) continue;
            std::uint32_t& first = first_unawaited[std::to_underlying(queues_[list])];
            for (std::uint32_t other = first; other < list; ++other) {
                if (queues_[other] != queues_[list] && (other == 0 || uses[other].has_hazard_with(uses[list]))) {
                    plan_.lists[list].waits_for = other;
                    first = other + 1;
                }
            }
            first_unawaited_by_[list] = first;
        }
    }

    void find_lifetimes() {
        for (std::size_t pass = 0; pass < passes_.size(); ++pass) {
            if (!plan_.passes[pass].runs) continue;
            const ResourceSet used = passes_[pass].reads | passes_[pass].writes;
            for (std::size_t id = 0; id < resources_.size(); ++id) {
                if (!used[id] || resources_[id].outlives_frame) continue;
                plan_.passes[pass].first_uses[id] = !plan_.placed[id];
                plan_.placed[id] = true;
                auto& span = lifetimes_[id][queue_of(pass)];
                span = {span ? span->first : pass, pass};
            }
        }
    }

    /// Sharing memory may add a barrier, but never a wait between the queues: they would no longer overlap.
    bool ends_before(std::size_t early, std::size_t late) const {
        for (const auto& ending : lifetimes_[early]) {
            for (const auto& starting : lifetimes_[late]) {
                if (!ending || !starting) continue;
                const std::size_t last = ending->second, first = starting->first;
                const bool is_awaited = passes_[last].list < first_unawaited_by_[passes_[first].list];
                if (last >= first || (queue_of(last) != queue_of(first) && !is_awaited)) return false;
            }
        }
        return true;
    }

    /// Largest first, each in the lowest gap among those that live at the same time.
    void place_resources(bool aliasing) {
        StaticVector<std::size_t, kMaxResources> by_size, by_offset;
        for (std::size_t id = 0; id < resources_.size(); ++id) {
            if (plan_.placed[id]) by_size.push_back(id);
        }
        std::ranges::sort(by_size, {}, [&](std::size_t id) { return std::pair{~resources_[id].bytes, id}; });

        const auto offset_of = [&](std::size_t id) { return plan_.offsets[id]; };
        for (const std::size_t id : by_size) {
            const ResourceNeeds& needs = resources_[id];
            std::uint64_t offset = 0;
            for (const std::size_t other : by_offset) {
                if (aliasing && (ends_before(id, other) || ends_before(other, id))) continue;
                if (offset + needs.bytes <= plan_.offsets[other]) break;
                offset = std::max(offset, round_up(end_of(other), needs.alignment));
            }
            plan_.offsets[id] = offset;
            by_offset.insert(std::ranges::upper_bound(by_offset, offset, {}, offset_of), id);
            plan_.memory.transient = std::max(plan_.memory.transient, offset + needs.bytes);
            plan_.memory.transient_unaliased =
                round_up(plan_.memory.transient_unaliased, needs.alignment) + needs.bytes;
        }
    }

    std::uint64_t end_of(std::size_t id) const { return plan_.offsets[id] + resources_[id].bytes; }

    bool share_memory(const ResourceSet& these, const ResourceSet& those) const {
        for (std::size_t one = 0; one < resources_.size(); ++one) {
            for (std::size_t other = 0; these[one] && other < resources_.size(); ++other) {
                if (those[other] && plan_.offsets[one] < end_of(other) && plan_.offsets[other] < end_of(one))
                    return true;
            }
        }
        return false;
    }

    void place_barriers() {
        std::array<PassUses, kQueues> since_barrier{};
        for (std::size_t index = 0; index < passes_.size(); ++index) {
            PassPlan& pass = plan_.passes[index];
            if (!pass.runs) continue;
            PassUses& busy = since_barrier[queue_of(index)];
            pass.waits = busy.has_hazard_with(passes_[index]) ||
                         share_memory(pass.first_uses, (busy.reads | busy.writes) & plan_.placed);
            if (pass.waits) busy = {};
            busy.add(passes_[index]);
        }
    }

    std::span<const ResourceNeeds> resources_;
    std::span<const PassUses> passes_;
    std::span<const gpu::QueueRole> queues_;
    Plan plan_;
    std::array<Lifetime, kMaxResources> lifetimes_;
    /// For each list: those on the other queue with a lower index than this have finished when it starts.
    std::array<std::uint32_t, gpu::kMaxLists> first_unawaited_by_{};
};

}  // namespace

Plan make_plan(std::span<const ResourceNeeds> resources, std::span<const PassUses> passes,
               std::span<const gpu::QueueRole> queues, bool aliasing) {
    return Planner{resources, passes, queues}.run(aliasing);
}

}  // namespace sprawl::graph::detail
