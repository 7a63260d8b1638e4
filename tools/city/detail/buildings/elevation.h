#pragma once

#include <sprawl/city/detail/buildings/look.h>

namespace sprawl::city {

/// What a floor is for.
enum class Tier : std::uint8_t { base, shaft, plant, crown };
/// What a bay is, all the way up.
enum class Strip : std::uint8_t { usual, end, blank, feature };

/// One bay of one floor.
struct Cell {
    const Facade* facade = nullptr;  ///< Null if it has no window.
    WindowCut cut = WindowCut::usual;
};

/// How one wall is composed. Its bays and floors stay even, so that a far level has each window in the same place.
struct Elevation {
    const Look* look = nullptr;
    int bays = 0;
    int floors = 0;
    bool has_base = false;
    bool has_tiers = false;
    bool has_strips = false;

    [[nodiscard]] Tier tier(int floor) const;
    [[nodiscard]] Strip strip(int bay) const;
    /// Whether a broad pier stands on the line to the left of a bay.
    [[nodiscard]] bool has_pier(int bay) const;
    /// Whether a ledge runs under a floor.
    [[nodiscard]] bool has_belt(int floor) const;
    [[nodiscard]] Cell cell(int bay, int floor) const;
    [[nodiscard]] Paint paint(int bay, int floor) const;
};

}  // namespace sprawl::city
