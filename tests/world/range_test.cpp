#include <sprawl/memory/pools.h>
#include <sprawl/world/range_tests.h>

#include <gtest/gtest.h>

#include <random>

namespace sprawl::world {
namespace {

class Ranges : public testing::Test {
protected:
    float between(float low, float high) { return std::uniform_real_distribution{low, high}(random); }
    float3 point(float most) { return {between(-most, most), between(-most, most), between(-most, most)}; }

    std::mt19937 random{1};
};

TEST_F(Ranges, BoxesAgreeWithAScalarTest) {
    for (const std::uint32_t count : {0u, 1u, 63u, 64u, 65u, 1000u}) {
        BoxSet set{count, memory::pools::streaming};
        std::vector<Aabb> boxes(count);
        for (std::uint32_t index = 0; index < count; ++index) {
            // Whole numbers, so that some boxes only touch.
            for (int corner = 0; corner < 2; ++corner) boxes[index].grow(round(point(10)));
            set.set(index, boxes[index]);
        }
        const Aabb region{{-2, 0, 1}, {3, 0, 4}};
        std::vector<BitWord> bits(words_for(count), ~BitWord{0});
        set.mark_touching(region, bits);
        for (std::uint32_t index = 0; index < bits.size() * kWordBits; ++index) {
            const bool touches =
                index < count && max_lane(max(boxes[index].low - region.high, region.low - boxes[index].high)) <= 0;
            ASSERT_EQ(test_bit(bits, index), touches) << index << " of " << count;
        }
    }
}

double distance_to_line(float3 point, float3 from, float3 along) {
    constexpr int kSteps = 2000;
    float nearest = length(point - from);
    for (int step = 1; step <= kSteps; ++step)
        nearest = min(nearest, length(point - from - along * (float(step) / kSteps)));
    return nearest;
}

TEST_F(Ranges, SpheresAgreeWithAScalarTestAndHoldForTheirSlack) {
    for (const std::uint32_t count : {1u, 15u, 16u, 17u, 64u, 100u, 700u}) {
        const std::size_t padded = (count + format::kRangePadding - 1) / format::kRangePadding * format::kRangePadding;
        std::vector<float> x(padded), y(padded), z(padded), radius(padded), reach(padded);
        std::vector<BitWord> before(words_for(count));
        for (std::uint32_t node = 0; node < count; ++node) {
            for (auto* axis : {&x, &y, &z}) (*axis)[node] = between(-100, 100);
            radius[node] = between(0, 10);
            reach[node] = radius[node] + between(10, 120);
            if (random() % 2 == 0) set_bit(before, node);
        }
        const format::NodeRanges ranges{x, y, z, radius, reach};
        SphereQuery query{point(30), count % 2 == 0 ? point(40) : float3{}, between(0.5f, 1.5f), 12};

        std::vector<BitWord> bits = before;
        const SphereResult result = mark_in_range(ranges, query, bits);
        EXPECT_EQ(result.changed, bits != before);
        for (std::uint32_t node = 0; node < count; ++node) {
            const double limit = radius[node] + (reach[node] - radius[node]) * query.distance_scale +
                                 (test_bit(before, node) ? query.keep_margin : 0);
            const double distance = distance_to_line({x[node], y[node], z[node]}, query.eye, query.look_ahead);
            if (std::abs(distance - limit) > 1e-3) ASSERT_EQ(test_bit(bits, node), distance < limit) << node;
        }
        for (std::uint32_t padding = count; padding < bits.size() * kWordBits; ++padding)
            EXPECT_FALSE(test_bit(bits, padding));

        EXPECT_GT(result.slack, 0);
        for (int attempt = 0; attempt < 50; ++attempt) {
            SphereQuery moved = query;
            moved.eye += normalize(point(1)) * result.slack * 0.99f;
            EXPECT_FALSE(mark_in_range(ranges, moved, bits).changed);
        }
    }
}

}  // namespace
}  // namespace sprawl::world
