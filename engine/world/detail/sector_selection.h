#pragma once

#include <sprawl/world/range_tests.h>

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
    explicit SectorSelection(std::span<const format::SectorInfo> sectors);

    /// Selects the sectors whose nodes may be in range of `region`. They stay until it is well clear of them.
    void select(const Aabb& region, float distance_scale);
    void select_none();

    [[nodiscard]] std::span<const BitWord> selected() const { return selected_; }
    [[nodiscard]] const Demand& demand() const { return demand_; }

private:
    void change_word(std::uint32_t word, BitWord selected);

    std::span<const format::SectorInfo> sectors_;
    BoxSet boxes_;
    float boxes_scale_ = 0;
    Vector<BitWord> selected_;
    Vector<BitWord> to_load_ = selected_;
    Vector<BitWord> to_keep_ = selected_;
    Demand demand_;
};

}  // namespace sprawl::world::detail
