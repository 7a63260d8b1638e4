// The two SIMD tests that decide what streams in. Both work on 16-bit numbers, rounded outwards, so they never miss
// what is in range. Threads: any jobs may test at once, each into its own bits.
#pragma once

#include <sprawl/format/manifest.h>
#include <sprawl/world/detail/bit_set.h>
#include <sprawl/world/observer.h>

namespace sprawl::world::detail {

/// Boxes in structure-of-arrays form, with a box round each 64 of them. All start empty.
class BoxSet {
public:
    /// Two boxes that are twice this far apart never count as touching, within 65 km of the origin.
    static constexpr float kStepMetres = 2;

    BoxSet(std::size_t count, memory::Pool& pool);

    void clear();
    /// Only for a box that is empty. It is quickest if neighbouring indices lie together.
    void set(std::size_t index, const Aabb& box);
    /// Adds each box that touches `region`.
    void mark_touching(const Aabb& region, BitSet& bits) const;

private:
    /// Low x, y and z, then the negated high x, y and z, so that every face is tested the same way.
    using Faces = std::array<std::int16_t, 6>;
    struct alignas(64) Block {
        std::array<std::array<std::int16_t, kWordBits>, 6> faces;
    };

    [[nodiscard]] static BitWord touching(const Block& block, const Faces& limits);

    Vector<Block> blocks_;
    Vector<Block> outlines_;  ///< One lane for each of `blocks_`.
};

/// The spheres inside which nodes are in range.
class SphereSet {
public:
    static constexpr float kWidestMargin = 256;

    SphereSet(std::size_t count, memory::Pool& pool);
    [[nodiscard]] static std::size_t bytes_for(std::size_t count) { return words_for(count) * sizeof(Block); }

    /// `sphere_at` gives a Sphere for each index.
    template <class SphereAt>
    void assign(SphereAt sphere_at) {
        float extent = 0;
        for (std::uint32_t index = 0; index < count_; ++index) extent = max(extent, extent_of(sphere_at(index)));
        fit(extent);
        for (std::uint32_t index = 0; index < count_; ++index) set(index, sphere_at(index));
    }

    /// Adds to `bits`, which has a bit for each sphere, those that are within `margin` of `point`.
    void mark_near(float3 point, float margin, std::span<BitWord> bits) const;
    /// A sphere that is this much farther than the margin is never marked.
    [[nodiscard]] float tolerance() const;

private:
    /// Pairs, because one instruction multiplies two 16-bit lanes and adds them.
    struct alignas(64) Block {
        std::array<std::int16_t, 2 * kWordBits> x_and_z;
        std::array<std::int16_t, 2 * kWordBits> y_and_radius;
    };

    [[nodiscard]] static float extent_of(const Sphere& sphere) { return max_lane(abs(sphere.centre)) + sphere.radius; }
    void fit(float extent);
    void set(std::uint32_t index, const Sphere& sphere);

    std::size_t count_;
    Vector<Block> blocks_;
    float steps_per_metre_ = 1;
};

/// Where some node of the sector may be in range, with streaming distances multiplied by `distance_scale`.
[[nodiscard]] Aabb streaming_box(const format::SectorInfo& sector, float distance_scale);

}  // namespace sprawl::world::detail
