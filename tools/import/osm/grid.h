#pragma once

#include <sprawl/import/osm/origin.h>
#include <sprawl/import/osm/plane.h>

#include <boost/unordered/unordered_flat_map.hpp>

#include <cstdint>

namespace sprawl::import::osm {

/// Finds what lies near a point. It holds nothing far beyond the world's limit.
class Grid {
public:
    /// Lists `item` in every cell that the bounds touch.
    void add(const Bounds& bounds, std::size_t item) {
        if (is_empty(overlap(bounds, kWorldBounds))) return;
        for (int row = cell_of(bounds.min.z); row <= cell_of(bounds.max.z); ++row) {
            for (int column = cell_of(bounds.min.x); column <= cell_of(bounds.max.x); ++column) {
                cells_[{column, row}].push_back(item);
            }
        }
    }

    /// The items in the point's cell, in the order in which they were added.
    [[nodiscard]] std::span<const std::size_t> at(Point point) const {
        const auto found = cells_.find({cell_of(point.x), cell_of(point.z)});
        return found == cells_.end() ? std::span<const std::size_t>{} : found->second;
    }

private:
    static int cell_of(double metres) {
        constexpr double kCellSize = 64;
        return static_cast<int>(std::floor(metres / kCellSize));
    }

    boost::unordered_flat_map<std::pair<int, int>, std::vector<std::size_t>> cells_;
};

}  // namespace sprawl::import::osm
