#include <sprawl/memory/pools.h>
#include <sprawl/world/detail/range_tests.h>

#include <gtest/gtest.h>

#include <random>
#include <set>

namespace sprawl::world::detail {
namespace {

class Ranges : public testing::Test {
protected:
    float between(float low, float high) { return std::uniform_real_distribution{low, high}(random); }
    float3 point(float most) { return {between(-most, most), between(-most, most), between(-most, most)}; }

    std::mt19937 random{1};
};

TEST_F(Ranges, BoxesAgreeWithAScalarTest) {
    for (const std::uint32_t count : {0u, 1u, 63u, 64u, 65u, 5000u}) {
        BoxSet set{count, memory::pools::streaming};
        std::vector<Aabb> boxes(count);
        for (std::uint32_t index = 0; index < count; ++index) {
            if (index % 7 == 6) continue;
            for (int corner = 0; corner < 2; ++corner)
                boxes[index].grow(point(index % 5 == 0 ? 1e6f : 90) + floor(float(index) / 64));
            set.set(index, boxes[index]);
        }
        const Aabb region{{-20.5f, 0.3f, 11}, {30, 0.3f, 41.2f}};
        BitSet bits{count, memory::pools::streaming};
        set.mark_touching(region, bits);
        bits.for_each([&](std::uint32_t index) { ASSERT_LT(index, count); });
        for (std::uint32_t index = 0; index < count; ++index) {
            const float gap = max_lane(max(boxes[index].low - region.high, region.low - boxes[index].high));
            if (gap <= 0 || gap >= 2 * BoxSet::kStepMetres)
                ASSERT_EQ(bits.test(index), gap <= 0) << index << " of " << count;
        }
    }
}

TEST_F(Ranges, SpheresAgreeWithAScalarTest) {
    for (const std::uint32_t count : {1u, 15u, 16u, 17u, 64u, 100u, 3000u}) {
        for (const float size : {1.0f, 100.0f, 30'000.0f}) {
            std::vector<Sphere> spheres(count);
            for (Sphere& sphere : spheres) sphere = {point(size), between(0, size)};
            SphereSet set{count, memory::pools::streaming};
            set.assign([&](std::uint32_t index) { return spheres[index]; });
            EXPECT_LT(set.tolerance(), 0.11f + size / 1000);

            for (const float3 eye : {point(size / 9), point(size), point(size * 3), float3(-1e7f)}) {
                const float margin = between(0, min(size, SphereSet::kWidestMargin));
                std::vector<BitWord> bits(words_for(count));
                set.mark_near(eye, margin, bits);
                for (std::uint32_t index = 0; index < bits.size() * kWordBits; ++index) {
                    const float gap =
                        index < count ? length(spheres[index].centre - eye) - spheres[index].radius - margin : 1e9f;
                    if (gap <= 0 || gap >= set.tolerance())
                        ASSERT_EQ(test_bit(bits, index), gap <= 0) << index << ": " << gap;
                }
            }
        }
    }
}

TEST_F(Ranges, ABitSetAgreesWithAStandardSet) {
    constexpr std::uint32_t kCount = 10'000;
    BitSet bits{kCount, memory::pools::streaming};
    std::set<std::uint32_t> model;
    for (int change = 0; change < 3000; ++change) {
        const auto index = std::uint32_t(random() % 300 * 33);
        random() % 2 == 0 ? (bits.set(index), void(model.insert(index)))
                          : (bits.reset(index), void(model.erase(index)));
        if (change == 1000) bits.clear(), model.clear();
    }
    std::vector<std::uint32_t> members;
    bits.for_each([&](std::uint32_t index) { members.push_back(index); });
    EXPECT_TRUE(std::ranges::equal(members, model));
}

}  // namespace
}  // namespace sprawl::world::detail
