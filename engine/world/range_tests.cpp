#include <sprawl/world/range_tests.h>

#include <hwy/highway.h>

#include <algorithm>
#include <limits>

namespace sprawl::world {
namespace {

namespace simd = hwy::HWY_NAMESPACE;

using Floats = simd::CappedTag<float, format::kRangePadding>;
constexpr Floats kFloats;
constexpr std::size_t kLanes = simd::MaxLanes(kFloats);
constexpr int kAxes = 3;

}  // namespace

BoxSet::BoxSet(std::size_t count, memory::Pool& pool)
    : stride_{words_for(count) * kWordBits}, faces_(stride_ * 2 * kAxes, 0.0f, pool) {
    for (std::size_t index = 0; index < stride_; ++index) set(index, Aabb::empty());
}

void BoxSet::set(std::size_t index, const Aabb& box) {
    for (int axis = 0; axis < kAxes; ++axis) {
        faces_[axis * stride_ + index] = box.low[axis];
        faces_[(kAxes + axis) * stride_ + index] = box.high[axis];
    }
}

void BoxSet::mark_touching(const Aabb& region, std::span<BitWord> bits) const {
    const Aabb query = region;
    const auto overlaps = [&](int axis, std::size_t index) {
        const auto low = simd::LoadU(kFloats, faces_.data() + axis * stride_ + index);
        const auto high = simd::LoadU(kFloats, faces_.data() + (kAxes + axis) * stride_ + index);
        return simd::And(simd::Le(low, simd::Set(kFloats, query.high[axis])),
                         simd::Ge(high, simd::Set(kFloats, query.low[axis])));
    };
    for (std::size_t word = 0; word < bits.size(); ++word) {
        BitWord touching = 0;
        for (std::size_t bit = 0; bit < kWordBits; bit += kLanes) {
            const std::size_t index = word * kWordBits + bit;
            const auto mask = simd::And(simd::And(overlaps(0, index), overlaps(1, index)), overlaps(2, index));
            touching |= simd::BitsFromMask(kFloats, mask) << bit;
        }
        bits[word] = touching;
    }
}

SphereResult mark_in_range(const format::NodeRanges& nodes, const SphereQuery& query, std::span<BitWord> bits) {
    const auto all = [](float value) { return simd::Set(kFloats, value); };
    constexpr float kShortestLineSquared = 1e-6f;
    const float3 eye = query.eye, line = query.look_ahead;
    const float3 per_length = line / max(dot(line, line), kShortestLineSquared);
    const auto scale = all(query.distance_scale), margin = all(query.keep_margin);

    auto slack = all(std::numeric_limits<float>::max());
    BitWord changes = 0;
    for (std::size_t word = 0; word < bits.size(); ++word) {
        const BitWord before = bits[word];
        const std::size_t count = std::min<std::size_t>(kWordBits, nodes.x.size() - word * kWordBits);
        BitWord after = 0;
        for (std::size_t bit = 0; bit < count; bit += kLanes) {
            const auto load = [&](std::span<const float> values) {
                return simd::LoadU(kFloats, values.data() + word * kWordBits + bit);
            };
            auto x = load(nodes.x) - all(eye.x), y = load(nodes.y) - all(eye.y), z = load(nodes.z) - all(eye.z);
            const auto along = simd::Clamp(
                simd::MulAdd(x, all(per_length.x), simd::MulAdd(y, all(per_length.y), z * all(per_length.z))),
                all(0.0f), all(1.0f));
            x = simd::NegMulAdd(along, all(line.x), x);
            y = simd::NegMulAdd(along, all(line.y), y);
            z = simd::NegMulAdd(along, all(line.z), z);
            const auto distance = simd::Sqrt(simd::MulAdd(x, x, simd::MulAdd(y, y, z * z)));

            const auto radius = load(nodes.radius);
            const auto beyond = distance - simd::MulAdd(load(nodes.reach) - radius, scale, radius);
            const BitWord marked = before >> bit;
            const auto was_in = simd::LoadMaskBits(kFloats, reinterpret_cast<const std::uint8_t*>(&marked));
            const auto is_in = simd::Lt(beyond, simd::IfThenElseZero(was_in, margin));
            slack = simd::Min(slack, simd::IfThenElse(is_in, margin - beyond, beyond));
            after |= simd::BitsFromMask(kFloats, is_in) << bit;
        }
        changes |= before ^ after;
        bits[word] = after;
    }
    return {.changed = changes != 0, .slack = simd::ReduceMin(kFloats, slack)};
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

}  // namespace sprawl::world
