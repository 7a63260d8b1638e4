#pragma once

#include <sprawl/ai/detail/density_map.h>
#include <sprawl/ai/detail/road_graph.h>
#include <sprawl/math/world_position.h>

#include <array>
#include <cstdint>
#include <optional>

namespace sprawl::ai {

/// An endless drive along the roads, in a lane and with rounded corners. It prefers wide, straight streets that it has
/// not driven yet, in dense parts. It depends only on the world and on where it starts.
/// Threads: one job at a time. Only making one allocates.
class Route {
public:
    /// Null if there is no road to drive on. `start` is X and Z in metres: the drive begins on a street close to it.
    /// Without one, it begins on a main street near the densest spot.
    [[nodiscard]] static Unique<Route> create(const format::Manifest& manifest, const format::Roads& roads,
                                              std::optional<float2> start);
    Route(const format::Manifest& manifest, const format::Roads& roads);

    void advance(float metres);
    /// Goes on from the street closest to X and Z.
    void move_near(float2 point);
    /// Goes on from some other street. Each call picks the next of a fixed series.
    void jump();

    /// On the road's surface, `ahead` metres on: from -kMostMetresBehind to kMostMetresAhead.
    [[nodiscard]] WorldPosition position(float ahead = 0) const;
    /// Where a driver looks. It turns a little before the corner.
    [[nodiscard]] float3 direction() const;

    /// How often it has started somewhere,
    [[nodiscard]] std::uint32_t starts() const { return starts_; }
    /// and how far it has advanced since it last did, in whole metres.
    [[nodiscard]] std::uint32_t metres() const { return samples_added_ - kSampleCount; }

    static constexpr float kMostMetresBehind = 40;
    static constexpr float kMostMetresAhead = 680;

private:
    static constexpr std::uint32_t kSampleCount = 768;  ///< One a metre.
    static constexpr float kSamplesBehind = 64;

    void begin_near(float2 point, float metres_per_appeal);
    void begin_on(detail::Leg leg, float metres_along);
    void enter(detail::Leg leg);
    /// How far short of its end this leg's lane meets the next one's, and how far along that.
    [[nodiscard]] float2 corner_cut() const;
    [[nodiscard]] float lane_offset(detail::Leg leg) const { return graph_.link(leg).lane_offsets[leg % 2]; }
    void add_sample();
    [[nodiscard]] detail::Leg choose_after(detail::Leg leg) const;
    [[nodiscard]] float appeal(detail::Leg leg) const;
    [[nodiscard]] WorldPosition smoothed(float ahead, float radius) const;

    detail::RoadGraph graph_;
    detail::DensityMap density_;
    Vector<std::uint32_t> visits_;  ///< By link.
    std::uint32_t jumps_ = 0;
    std::uint32_t starts_ = 0;

    detail::Leg leg_ = 0;  ///< Where the next sample lies.
    detail::Leg next_leg_ = 0;
    float metres_along_leg_ = 0;
    std::array<WorldPosition, kSampleCount> samples_{};
    std::uint32_t samples_added_ = 0;
    float between_samples_ = 0;  ///< How far the car is past its sample.
};

}  // namespace sprawl::ai
