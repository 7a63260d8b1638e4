#include <sprawl/world/detail/resident_sector.h>
#include <sprawl/world/detail/sector_selection.h>

namespace sprawl::world::detail {
namespace {

constexpr float kMetresBetweenSelections = 4;
constexpr float kLoadMarginMetres = 20;
constexpr float kSectorKeepMarginMetres = 64;

}  // namespace

bool Demand::fits(const Demand& capacity, double share) const {
    const auto within = [&](std::size_t Demand::* amount) {
        return static_cast<double>(this->*amount) <= static_cast<double>(capacity.*amount) * share;
    };
    return within(&Demand::node_bytes) && within(&Demand::geometry_bytes) && within(&Demand::geometries);
}

SectorSelection::SectorSelection(const format::Manifest& manifest)
    : sectors_{manifest.sectors},
      boxes_{sectors_.size(), memory::pools::streaming},
      selected_{sectors_.size(), memory::pools::streaming} {
    for (std::uint32_t sector = 0; sector < sectors_.size(); ++sector) {
        if (sectors_[sector].realm == format::Realm::quest) of_any_quest_.push_back(sector);
    }
}

bool SectorSelection::still_holds_for(std::span<const Aabb> regions) const {
    return !is_stale_ && std::ranges::equal(regions, regions_, [](const Aabb& now, const Aabb& then) {
        return max_lane(max(abs(now.low - then.low), abs(now.high - then.high))) < kMetresBetweenSelections;
    });
}

void SectorSelection::mark(std::span<const Aabb> regions, float margin) {
    marked_.clear();
    for (const Aabb& region : regions) boxes_.mark_touching({region.low - margin, region.high + margin}, marked_);
    of_active_quests_.for_each([this](std::uint32_t sector) { marked_.set(sector); });
}

bool SectorSelection::select(std::span<const Aabb> regions, float distance_scale) {
    if (std::exchange(boxes_scale_, distance_scale) != distance_scale) {
        boxes_.clear();
        for (std::uint32_t index = 0; const format::SectorInfo& sector : sectors_) {
            if (sector.realm != format::Realm::quest) boxes_.set(index, streaming_box(sector, distance_scale));
            ++index;
        }
        is_stale_ = true;
    }
    if (still_holds_for(regions)) return false;
    is_stale_ = false;
    regions_.assign(regions.begin(), regions.end());

    mark(regions, kSectorKeepMarginMetres);
    selected_.for_each_except(marked_, [this](std::uint32_t sector) { change(sector, false); });
    mark(regions, kLoadMarginMetres);
    marked_.for_each_except(selected_, [this](std::uint32_t sector) { change(sector, true); });
    return true;
}

void SectorSelection::select_none() {
    selected_.for_each([this](std::uint32_t sector) { change(sector, false); });
    is_stale_ = true;
}

void SectorSelection::set_quest(std::uint32_t quest, bool is_active) {
    for (const std::uint32_t sector : of_any_quest_) {
        if (sectors_[sector].quest != quest) continue;
        is_active ? of_active_quests_.set(sector) : of_active_quests_.reset(sector);
        is_stale_ = true;
    }
}

bool SectorSelection::is_enabled(std::uint32_t sector) const {
    return sectors_[sector].realm != format::Realm::quest || of_active_quests_.test(sector);
}

const BitSet& SectorSelection::needed_at(float3 point) {
    mark(std::array{Aabb{point, point}}, 0);
    return marked_;
}

void SectorSelection::change(std::uint32_t sector, bool is_selected) {
    is_selected ? selected_.set(sector) : selected_.reset(sector);
    const auto count = [is_selected](std::size_t& total, std::size_t amount) {
        total = is_selected ? total + amount : total - amount;
    };
    const format::SectorInfo& info = sectors_[sector];
    count(demand_.node_bytes, ResidentSector::bytes_for(info));
    count(demand_.geometry_bytes, info.geometry_bytes);
    count(demand_.geometries, info.geometry_bytes > 0 ? 1 : 0);
}

}  // namespace sprawl::world::detail
