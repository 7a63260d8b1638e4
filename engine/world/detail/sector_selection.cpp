#include <sprawl/world/detail/resident_sector.h>
#include <sprawl/world/detail/sector_selection.h>

namespace sprawl::world::detail {
namespace {

constexpr float kLoadMarginMetres = 16;
constexpr float kKeepMarginMetres = 64;

Aabb grown(const Aabb& box, float margin) { return {box.low - margin, box.high + margin}; }

}  // namespace

bool Demand::fits(const Demand& capacity, double share) const {
    const auto within = [&](std::size_t Demand::* amount) {
        return static_cast<double>(this->*amount) <= static_cast<double>(capacity.*amount) * share;
    };
    return within(&Demand::node_bytes) && within(&Demand::geometry_bytes) && within(&Demand::geometries);
}

SectorSelection::SectorSelection(std::span<const format::SectorInfo> sectors)
    : sectors_{sectors},
      boxes_{sectors.size(), memory::pools::streaming},
      selected_(words_for(sectors.size()), 0, memory::pools::streaming) {}

void SectorSelection::select(const Aabb& region, float distance_scale) {
    if (std::exchange(boxes_scale_, distance_scale) != distance_scale) {
        for (std::size_t index = 0; index < sectors_.size(); ++index) {
            boxes_.set(index, streaming_box(sectors_[index], distance_scale));
        }
    }
    boxes_.mark_touching(grown(region, kLoadMarginMetres), to_load_);
    boxes_.mark_touching(grown(region, kKeepMarginMetres), to_keep_);
    for (std::uint32_t word = 0; word < selected_.size(); ++word) {
        change_word(word, to_load_[word] | (selected_[word] & to_keep_[word]));
    }
}

void SectorSelection::select_none() {
    for (std::uint32_t word = 0; word < selected_.size(); ++word) change_word(word, 0);
}

void SectorSelection::change_word(std::uint32_t word, BitWord selected) {
    const BitWord changed = std::exchange(selected_[word], selected) ^ selected;
    for_each_bit({&changed, 1}, [&](std::uint32_t bit) {
        const format::SectorInfo& sector = sectors_[word * kWordBits + bit];
        const bool is_added = test_bit({&selected, 1}, bit);
        const auto count = [is_added](std::size_t& total, std::size_t amount) {
            total = is_added ? total + amount : total - amount;
        };
        count(demand_.node_bytes, ResidentSector::bytes_for(sector));
        count(demand_.geometry_bytes, sector.geometry_bytes);
        count(demand_.geometries, sector.geometry_bytes > 0 ? 1 : 0);
    });
}

}  // namespace sprawl::world::detail
