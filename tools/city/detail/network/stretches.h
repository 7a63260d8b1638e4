// The streets as traffic sees them: unbroken by driveways, and cut at crossings.
#pragma once

#include <sprawl/city/detail/network/curve.h>
#include <sprawl/city/detail/site/site.h>

#include <deque>

namespace sprawl::city {

/// Streets of one cross-section, end to end.
struct Chain {
    std::vector<const Street*> streets;
    Path path;

    /// The street at a station of the chain, and the station on that street.
    [[nodiscard]] std::pair<const Street*, double> locate(double station) const;
    [[nodiscard]] double lift(double station) const;
};

struct StretchEnd {
    std::uint32_t hub = 0;
    const Street* street = nullptr;  ///< Whose rules hold there. Null part of the way along one.
    StreetEnd rules;
    double trim = 0;              ///< How far from the hub the lanes stop.
    std::optional<double> zebra;  ///< How far from it the middle of a painted crossing is.
};

/// Part of a chain, from hub to hub.
struct Stretch {
    const Chain* chain;
    double from = 0;
    double to = 0;
    std::array<StretchEnd, 2> ends;

    [[nodiscard]] const Street& street() const { return *chain->streets.front(); }
    [[nodiscard]] double from_end(std::size_t end, double reach) const { return end == 0 ? from + reach : to - reach; }
    /// Too short to hold a car, and so part of a junction.
    [[nodiscard]] bool is_inside_junction() const;
};

struct StretchArm {
    std::uint32_t stretch = 0;
    std::size_t end = 0;
};

/// Where stretches meet.
struct Hub {
    std::vector<StretchArm> arms;  ///< Anticlockwise.
    std::uint32_t junction = 0;
};

struct StretchMap {
    /// Of the streets of rank `least` and above.
    StretchMap(const Site& whole, RoadClass least);
    StretchMap(const StretchMap&) = delete;

    /// Looking away from the hub, `reach` from it and `right` of the centre line.
    [[nodiscard]] Bearing outwards(StretchArm arm, double reach, double right) const;
    [[nodiscard]] const StretchEnd& end_of(StretchArm arm) const { return stretches[arm.stretch].ends[arm.end]; }
    /// Of the carriageway at a point beside a station.
    [[nodiscard]] double height(const Stretch& stretch, double station, Point point) const;

    const Site& site;
    std::deque<Chain> chains;
    std::vector<Stretch> stretches;
    std::vector<Hub> hubs;
    std::vector<std::vector<std::uint32_t>> junctions;  ///< The hubs of each.
};

/// Whether a building's walls stand on a point, which an arch or a canopy's do not.
[[nodiscard]] bool is_walled(const Site& site, Point point);
/// The same for anywhere on a line.
[[nodiscard]] bool is_walled(const Site& site, Point from, Point to);

}  // namespace sprawl::city
