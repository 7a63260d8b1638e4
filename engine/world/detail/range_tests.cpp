#include <sprawl/world/detail/range_tests.h>

#include <hwy/highway.h>

#include <algorithm>
#include <limits>
#include <ranges>

namespace sprawl::world::detail {
namespace {

namespace simd = hwy::HWY_NAMESPACE;

constexpr simd::ScalableTag<std::int16_t> kShorts;
constexpr simd::Repartition<std::int32_t, decltype(kShorts)> kInts;
constexpr std::size_t kShortLanes = simd::MaxLanes(kShorts);

/// No region's limit reaches it, so a face with this value touches nothing.
constexpr std::int16_t kEmptyFace = std::numeric_limits<std::int16_t>::max();

/// Spheres with their margins stay inside this, and the point inside 2^14, so that no difference or sum overflows.
constexpr float kSphereSteps = 16000;
constexpr float kPointSteps = 16383;
/// Rounding moves a centre and the point by under a step each.
constexpr float kRoundingSteps = 2;

std::int16_t to_face(float steps) { return std::int16_t(clamp(steps, -float(kEmptyFace), kEmptyFace - 1.0f)); }

auto repeated(float first, float second) {
    const auto pair = std::bit_cast<std::int32_t>(std::array{std::int16_t(first), std::int16_t(second)});
    return simd::BitCast(kShorts, simd::Set(kInts, pair));
}

}  // namespace

BoxSet::BoxSet(std::size_t count, memory::Pool& pool)
    : blocks_(words_for(count), Block{}, pool), outlines_(words_for(blocks_.size()), Block{}, pool) {
    clear();
}

void BoxSet::clear() {
    for (Vector<Block>* blocks : {&blocks_, &outlines_}) {
        for (Block& block : *blocks) std::ranges::fill(block.faces | std::views::join, kEmptyFace);
    }
}

void BoxSet::set(std::size_t index, const Aabb& box) {
    if (box.is_empty()) return;
    const std::size_t block = index / kWordBits;
    for (int face = 0; face < 6; ++face) {
        const std::int16_t steps = to_face(floor((face < 3 ? box.low[face] : -box.high[face - 3]) / kStepMetres));
        blocks_[block].faces[face][index % kWordBits] = steps;
        std::int16_t& outline = outlines_[block / kWordBits].faces[face][block % kWordBits];
        outline = std::min(outline, steps);
    }
}

BitWord BoxSet::touching(const Block& block, const Faces& limits) {
    BitWord apart = 0;
#pragma unroll
    for (std::size_t lane = 0; lane < kWordBits; lane += kShortLanes) {
        const auto is_beyond = [&](int face) {
            return simd::Gt(simd::Load(kShorts, &block.faces[face][lane]), simd::Set(kShorts, limits[face]));
        };
        const auto any = simd::Or(simd::Or(simd::Or(is_beyond(0), is_beyond(1)), simd::Or(is_beyond(2), is_beyond(3))),
                                  simd::Or(is_beyond(4), is_beyond(5)));
        apart |= simd::BitsFromMask(kShorts, any) << lane;
    }
    return ~apart;
}

void BoxSet::mark_touching(const Aabb& region, BitSet& bits) const {
    Faces limits;
    for (int face = 0; face < 6; ++face) {
        limits[face] = to_face(floor((face < 3 ? region.high[face] : -region.low[face - 3]) / kStepMetres));
    }
    for (std::uint32_t group = 0; group < outlines_.size(); ++group) {
        for (BitWord near = touching(outlines_[group], limits); near != 0; near &= near - 1) {
            const std::uint32_t block = group * kWordBits + std::countr_zero(near);
            bits.add_word(block, touching(blocks_[block], limits));
        }
    }
}

SphereSet::SphereSet(std::size_t count, memory::Pool& pool) : count_{count}, blocks_(words_for(count), Block{}, pool) {}

void SphereSet::fit(float extent) { steps_per_metre_ = kSphereSteps / (extent + kWidestMargin); }

void SphereSet::set(std::uint32_t index, const Sphere& sphere) {
    const float3 centre = round(sphere.centre * steps_per_metre_);
    Block& block = blocks_[index / kWordBits];
    const std::size_t lane = 2 * std::size_t{index % kWordBits};
    block.x_and_z[lane] = std::int16_t(centre.x);
    block.x_and_z[lane + 1] = std::int16_t(centre.z);
    block.y_and_radius[lane] = std::int16_t(centre.y);
    block.y_and_radius[lane + 1] = std::int16_t(ceil(sphere.radius * steps_per_metre_) + kRoundingSteps);
}

float SphereSet::tolerance() const { return (2 * kRoundingSteps + 2) / steps_per_metre_; }

void SphereSet::mark_near(float3 point, float margin, std::span<BitWord> bits) const {
    const float3 at = round(clamp(point * steps_per_metre_, -kPointSteps, kPointSteps));
    const auto x_and_z = repeated(at.x, at.z);
    const auto y_and_margin = repeated(at.y, -ceil(min(margin, kWidestMargin) * steps_per_metre_));
    const auto signs = repeated(-1, 1);
    for (std::size_t word = 0; word < bits.size(); ++word) {
        const Block& block = blocks_[word];
        BitWord inside = 0;
#pragma unroll
        for (std::size_t lane = 0; lane < 2 * std::size_t{kWordBits}; lane += kShortLanes) {
            // dx² + dz² < r² - dy²
            const auto across = simd::Load(kShorts, &block.x_and_z[lane]) - x_and_z;
            const auto up = simd::Load(kShorts, &block.y_and_radius[lane]) - y_and_margin;
            const auto is_inside = simd::Lt(simd::WidenMulPairwiseAdd(kInts, across, across),
                                            simd::WidenMulPairwiseAdd(kInts, up, up * signs));
            inside |= simd::BitsFromMask(kInts, is_inside) << (lane / 2);
        }
        bits[word] |= inside;
    }
    if (const std::size_t last = count_ % kWordBits; last != 0) bits.back() &= (BitWord{1} << last) - 1;
}

Aabb streaming_box(const format::SectorInfo& sector, float distance_scale) {
    const Aabb& box = sector.streaming_box;
    if (distance_scale >= 1) {
        const float growth = (distance_scale - 1) * sector.streaming_distance;
        return {box.low - growth, box.high + growth};
    }
    // Each face is the outermost of the nodes' own, which move linearly with the scale, so it never passes this line.
    return {lerp(sector.bounds.low, box.low, distance_scale), lerp(sector.bounds.high, box.high, distance_scale)};
}

}  // namespace sprawl::world::detail
