#pragma once

#include <sprawl/city/detail/geometry/plane.h>

#include <cstdint>
#include <vector>

namespace sprawl::city {

/// Finds items by their bounds, in a fixed order. Threads: read-only once made.
class GridIndex {
public:
    GridIndex() = default;
    /// Items that lie outside `extent` are found too.
    GridIndex(const Bounds& extent, double cell_size, std::vector<Bounds> items);

    [[nodiscard]] const Bounds& bounds(std::uint32_t item) const { return items_[item]; }

    /// Whether `test(item)` holds for an item that overlaps `region`. It may see an item more than once,
    /// but sees those over a single point once each and in ascending order.
    bool any(const Bounds& region, auto&& test) const {
        return any_cell(region, [&](std::size_t cell) {
            for (std::uint32_t entry = starts_[cell]; entry < starts_[cell + 1]; ++entry) {
                if (overlap(items_[entries_[entry]], region) && test(entries_[entry])) return true;
            }
            return false;
        });
    }

    /// The items that overlap `region`, ascending.
    [[nodiscard]] std::vector<std::uint32_t> find(const Bounds& region) const;

private:
    bool any_cell(const Bounds& region, auto&& test) const {
        const auto cell = [&](double offset, std::size_t count) {
            return std::size_t(std::clamp(offset / cell_size_, 0.0, double(count - 1)));
        };
        const Point low = region.min - origin_, high = region.max - origin_;
        const std::size_t first_column = cell(low.x, columns_), last_column = cell(high.x, columns_);
        for (std::size_t row = cell(low.z, rows_), last_row = cell(high.z, rows_); row <= last_row; ++row) {
            for (std::size_t column = first_column; column <= last_column; ++column) {
                if (test(row * columns_ + column)) return true;
            }
        }
        return false;
    }

    Point origin_;
    double cell_size_ = 1;
    std::size_t columns_ = 1;
    std::size_t rows_ = 1;
    std::vector<Bounds> items_;
    std::vector<std::uint32_t> starts_{0, 0};
    std::vector<std::uint32_t> entries_;
};

inline GridIndex::GridIndex(const Bounds& extent, double cell_size, std::vector<Bounds> items)
    : origin_(extent.min),
      cell_size_(cell_size),
      columns_(std::size_t((extent.max.x - extent.min.x) / cell_size) + 1),
      rows_(std::size_t((extent.max.z - extent.min.z) / cell_size) + 1),
      items_(std::move(items)),
      starts_(columns_ * rows_ + 1) {
    for (const Bounds& item : items_) any_cell(item, [&](std::size_t cell) { return ++starts_[cell], false; });
    for (std::size_t cell = 1; cell < starts_.size(); ++cell) starts_[cell] += starts_[cell - 1];
    entries_.resize(starts_.back());
    for (auto item = std::uint32_t(items_.size()); item-- > 0;) {
        any_cell(items_[item], [&](std::size_t cell) { return entries_[--starts_[cell]] = item, false; });
    }
}

inline std::vector<std::uint32_t> GridIndex::find(const Bounds& region) const {
    std::vector<std::uint32_t> found;
    any(region, [&](std::uint32_t item) { return found.push_back(item), false; });
    std::ranges::sort(found);
    found.erase(std::ranges::unique(found).begin(), found.end());
    return found;
}

}  // namespace sprawl::city
