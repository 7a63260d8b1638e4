#pragma once

#include <sprawl/city/detail/network/stretches.h>

#include <functional>

namespace sprawl::city {

/// A lane along a stretch, before it is stored.
struct LaneDraft {
    std::uint32_t stretch = 0;
    std::size_t end = 1;  ///< That it leads to.
    double offset = 0;    ///< To its drivers' right of the centre line.
    Curve curve;
};

/// Finds the lanes that a line would run into. The lanes outlive it.
class LaneIndex {
public:
    LaneIndex(const StretchMap& map, std::span<const LaneDraft> lanes);

    /// Whether any of the points comes within `reach` of a lane that `counts`.
    [[nodiscard]] bool touches(std::span<const CurvePoint> curve, double reach,
                               const std::function<bool(std::uint32_t)>& counts) const;

private:
    std::span<const LaneDraft> lanes_;
    GridIndex index_;
};

/// Those of one stretch and direction come together, from the drivers' left. Left out are bus lanes, lanes that
/// a building stands on, and those that overlap the lanes of a greater street.
[[nodiscard]] std::vector<LaneDraft> draft_lanes(const StretchMap& map);

/// Adds a lane and its knots, with nothing after it yet.
format::Lane& store_lane(const StretchMap& map, const Street& street, const Curve& curve, prefab::RoadNetwork& network);

}  // namespace sprawl::city
