// A map's roads, cut into links so short that each has one slope.
#pragma once

#include <sprawl/import/osm/layers.h>

#include <boost/container/small_vector.hpp>
#include <boost/unordered/unordered_flat_map.hpp>

#include <functional>

namespace sprawl::import::osm {

/// Each follows the height of those before it, and never moves them.
enum class Rank : std::uint8_t { through, service, foot };

struct Spot {
    city::RoadVertex vertex;
    Rank rank = Rank::foot;  ///< Of its first link in that order.
    bool is_mapped = false;
    bool meets_pavement = false;
    bool is_passed_over = false;
    float lift = 0;
    boost::container::small_vector<std::uint32_t, 2> links{};
};

struct Link {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    const city::Road* road = nullptr;
    float length = 0;
    float grade = 0;  ///< That it takes with ease.
    Rank rank = Rank::through;
    bool is_in_junction = false;

    [[nodiscard]] std::uint32_t beyond(std::uint32_t spot) const { return spot == from ? to : from; }
};

inline bool is_foot_tunnel(const Link& link) { return link.rank == Rank::foot && link.road->tunnel; }

using SpotValues = boost::unordered_flat_map<std::uint32_t, float>;

/// Borrows the roads. It leaves out those that are not drawn.
struct RoadGraph {
    RoadGraph(std::span<const city::Road> roads, const RoadNotes& notes);

    [[nodiscard]] Segment segment(const Link& link) const {
        return {spots[link.from].vertex.position, spots[link.to].vertex.position};
    }
    /// The spots within `reach` of a link's ends along the links that it `takes`, with their distances.
    [[nodiscard]] SpotValues round(const Link& link, double reach, const std::function<bool(const Link&)>& takes) const;

    std::vector<Spot> spots;
    std::vector<Link> links;  ///< Road after road, each from its start.
};

/// Spreads values along links, the largest first. `step` gives what a value becomes across a link, or nothing to stop.
SpotValues spread(const RoadGraph& graph, SpotValues values,
                  const std::function<std::optional<float>(float value, const Link&, std::uint32_t next)>& step);

}  // namespace sprawl::import::osm
