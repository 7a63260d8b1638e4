#include <sprawl/core/hash.h>

#include <gtest/gtest.h>

namespace sprawl {
namespace {

TEST(Hash, GivesThePublishedValuesOfFnv1aAndSplitMix64) {
    EXPECT_EQ(hash_name("a"), 0xaf63dc4c8601ec8c);
    EXPECT_EQ(hash_name("foobar"), 0x85944171f73967e8);
    EXPECT_EQ(hash_mix(0), 0xe220a8397b1dcdaf);
}

TEST(Hash, CombiningSmallNumbersNeverCollides) {
    std::vector<std::uint64_t> hashes;
    for (std::uint64_t pair = 0; pair < 10'000; ++pair) hashes.push_back(hash_combine(pair / 100, pair % 100));
    std::ranges::sort(hashes);
    EXPECT_EQ(std::ranges::adjacent_find(hashes), hashes.end());
}

}  // namespace
}  // namespace sprawl
