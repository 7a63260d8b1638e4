// The roads of a description, cut at their junctions and measured.
#pragma once

#include <sprawl/city/detail/geometry/grid_index.h>
#include <sprawl/city/detail/geometry/path.h>
#include <sprawl/city/detail/site/density.h>
#include <sprawl/city/detail/site/terrain.h>

#include <array>
#include <functional>
#include <optional>

namespace sprawl::city {

constexpr bool carries_cars(RoadClass road_class) { return road_class < RoadClass::pedestrian; }

/// Where a street meets a junction.
struct StreetEnd {
    double setback = 0;  ///< How far along the street the other carriageways reach; 0 if none cross.
    bool zebra = false;
    bool signals = false;
    bool gives_way = false;
    double bridge_run = 0;  ///< On a deck without lifts: the distance along the bridge to the ground.
};

/// How a carriageway's width is shared out. Offsets are to the right of the centre line.
struct LaneLayout {
    int lanes = 1;
    int oncoming = 0;  ///< The leftmost lanes.
    double left = 0;   ///< The offset of the first lane's left edge.
    double lane_width = 0;
    bool parking_left = false;
    bool parking_right = false;

    [[nodiscard]] double edge(int lane) const { return left + lane * lane_width; }
    /// How many lead to one end of the street,
    [[nodiscard]] int count_towards(std::size_t end) const { return end == 0 ? oncoming : lanes - oncoming; }
    /// which of them is so many from its drivers' left,
    [[nodiscard]] int lane_towards(std::size_t end, int from_left) const {
        return end == 0 ? oncoming - 1 - from_left : oncoming + from_left;
    }
    /// and how far its middle is to their right of the centre line.
    [[nodiscard]] double offset_towards(std::size_t end, int from_left) const {
        return (edge(lane_towards(end, from_left)) + lane_width / 2) * (end == 0 ? -1 : 1);
    }
};

/// A stretch of one road with no junction inside it.
struct Street {
    const Road* road;
    Path path;
    double half_width = 0;
    double pavement = 0;       ///< The width on each side.
    double deck_height = 0;    ///< That a bridge without lifts climbs to.
    std::vector<float> lifts;  ///< The road's, at each bend.
    bool urban = false;
    LaneLayout lanes;
    std::array<StreetEnd, 2> ends;
    std::array<std::int64_t, 2> end_ids{};
    std::vector<double> crossings;                   ///< Stations of zebra crossings away from the ends.
    std::vector<Ring> corners;                       ///< Carriageway that rounds off the junctions,
    std::vector<Ring> pavement_elbows;               ///< and pavement that fills the outside of their bends.
    std::vector<std::vector<Metres3>> deck_corners;  ///< Corners off the ground, as fans. Y is the lift.

    [[nodiscard]] bool has_cars() const { return carries_cars(road->road_class); }
    /// Whether it has a surface of its own, above or below the ground.
    [[nodiscard]] bool is_deck() const { return deck_height > 0 || !lifts.empty(); }
    [[nodiscard]] bool is_sunken() const { return !lifts.empty() && std::ranges::min(lifts) < 0; }
    [[nodiscard]] bool is_walkway() const { return !has_cars() && road->road_class != RoadClass::railway; }
    /// Of the surface above the ground.
    [[nodiscard]] double lift(double station) const;
    /// The station that lies `reach` from one end.
    [[nodiscard]] double from_end(std::size_t end, double reach) const {
        return end == 0 ? reach : path.length() - reach;
    }
};

struct StreetPoint {
    const Street* street;
    Point position;  ///< On the centre line.
    double station = 0;
    double gap = 0;  ///< From the kerb; negative on the carriageway.

    [[nodiscard]] double lift() const { return street->lift(station); }
    /// Whether the point lies beside the street, and not off one of its ends.
    [[nodiscard]] bool is_abreast() const { return station > 0.01 && station < street->path.length() - 0.01; }
};

/// Threads: read-only once made. The description outlives it.
class StreetMap {
public:
    StreetMap(const Description& description, const Density& density);

    /// The streets that may reach into a region, with their pavements and corners, in a fixed order.
    [[nodiscard]] std::vector<const Street*> near(const Bounds& region) const;
    /// The nearest carriageway, other than `ignored`, whose kerb is within `reach`. None in a tunnel counts.
    [[nodiscard]] std::optional<StreetPoint> nearest(Point point, double reach, const Street* ignored = nullptr) const;
    /// Every such carriageway.
    [[nodiscard]] std::vector<const Street*> carriageways_at(Point point, double reach) const;
    /// Whether `counts` holds for any street, of any class and at any height, whose kerb is within `reach`.
    [[nodiscard]] bool any_at(Point point, double reach, const std::function<bool(const StreetPoint&)>& counts) const;
    /// Whether the deck of a footbridge is within `reach`.
    [[nodiscard]] bool is_under_walkway(Point point, double reach) const;
    [[nodiscard]] std::span<const Street> all() const { return streets_; }

private:
    struct Segment {
        std::uint32_t street;
        std::uint32_t first_bend;
    };

    void index_segments(const Bounds& extent);
    void add_crossing(Point position);
    [[nodiscard]] StreetPoint closest(std::uint32_t segment, Point point) const;

    std::vector<Street> streets_;
    std::vector<Segment> segments_;
    GridIndex index_;
};

}  // namespace sprawl::city
