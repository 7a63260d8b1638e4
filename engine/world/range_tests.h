// The two SIMD tests that decide what streams in. Threads: any jobs may test at once, each into its own bits.
#pragma once

#include <sprawl/format/sector.h>
#include <sprawl/math/bounds.h>
#include <sprawl/memory/containers.h>
#include <sprawl/world/bits.h>

#include <span>

namespace sprawl::world {

/// Boxes in structure-of-arrays form. All start empty.
class BoxSet {
public:
    BoxSet(std::size_t count, memory::Pool& pool);

    void set(std::size_t index, const Aabb& box);
    /// Sets the bit of each box that touches `region`, and clears the rest. `bits` has words_for(count) words.
    void mark_touching(const Aabb& region, std::span<BitWord> bits) const;

private:
    std::size_t stride_;
    Vector<float> faces_;  ///< Every low x, then low y and z, then the same for high.
};

/// Distances are measured from the nearest point of the line from `eye` to `eye + look_ahead`.
struct SphereQuery {
    float3 eye{};  ///< Relative to the sector's origin.
    float3 look_ahead{};
    float distance_scale = 1;  ///< Multiplies streaming distances, but not radii.
    float keep_margin = 0;     ///< How much farther out a node that is already marked stays so.
};

struct SphereResult {
    bool changed = false;
    float slack = 0;  ///< No bit would change before an end of the line has moved this far.
};

/// Brings `bits`, one for each node, up to date with which nodes are in range.
SphereResult mark_in_range(const format::NodeRanges& nodes, const SphereQuery& query, std::span<BitWord> bits);

/// Where some node of the sector may be in range, with streaming distances multiplied by `distance_scale`.
[[nodiscard]] Aabb streaming_box(const format::SectorInfo& sector, float distance_scale);

}  // namespace sprawl::world
