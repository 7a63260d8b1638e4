#pragma once

#include <sprawl/memory/pools.h>
#include <sprawl/world/detail/range_tests.h>
#include <sprawl/world/observer.h>

#include <optional>

namespace sprawl::world::detail {

/// What a set of sectors takes once it is loaded.
struct Demand {
    std::size_t node_bytes = 0;
    std::size_t geometry_bytes = 0;
    std::size_t geometries = 0;

    /// Whether this is at most `share` of `capacity` in every way.
    [[nodiscard]] bool fits(const Demand& capacity, double share = 1) const;
};

/// Which sectors should be loaded.
class SectorSelection {
public:
    explicit SectorSelection(const format::Manifest& manifest);

    /// Selects the sectors of active quests, and those whose nodes may be in range of a region. These stay until every
    /// region is well clear of them. Returns false, having tested nothing, while the last selection still holds.
    bool select(std::span<const Aabb> regions, float distance_scale);
    void select_none();

    void set_quest(std::uint32_t quest, bool is_active);
    [[nodiscard]] bool is_enabled(std::uint32_t sector) const;

    /// The selected sectors whose nodes may be in range of `point`, until the next call.
    [[nodiscard]] const BitSet& needed_at(float3 point);
    [[nodiscard]] const BitSet& selected() const { return selected_; }
    [[nodiscard]] const Demand& demand() const { return demand_; }

private:
    [[nodiscard]] bool still_holds_for(std::span<const Aabb> regions) const;
    void mark(std::span<const Aabb> regions, float margin);
    void change(std::uint32_t sector, bool is_selected);

    std::span<const format::SectorInfo> sectors_;
    BoxSet boxes_;
    std::optional<float> boxes_scale_;
    StaticVector<Aabb, kMaxObservers> regions_;  ///< Of the last selection.
    bool is_stale_ = true;
    BitSet selected_;
    BitSet marked_ = selected_;
    BitSet of_active_quests_ = selected_;
    Vector<std::uint32_t> of_any_quest_{memory::pools::streaming};
    Demand demand_;
};

}  // namespace sprawl::world::detail
