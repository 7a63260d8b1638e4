#include <sprawl/math/bounds.h>
#include <sprawl/math/quaternion.h>
#include <sprawl/math/world_position.h>

#include <gtest/gtest.h>

#include <limits>
#include <random>

namespace sprawl {
namespace {

constexpr float kTolerance = 1e-5f;
constexpr int kLowest = std::numeric_limits<int>::min();
constexpr int kHighest = std::numeric_limits<int>::max();

template <class V>
V random_vector(std::mt19937& random) {
    V vector;
    for (float& lane : vector.lanes) lane = std::uniform_real_distribution<float>{-1, 1}(random);
    return vector;
}

TEST(Matrix, AppliesTheRightFactorFirst) {
    const float4x4 move{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {10, 20, 30, 1}}};
    const float4x4 scale{{{2, 0, 0, 0}, {0, 3, 0, 0}, {0, 0, 4, 0}, {0, 0, 0, 1}}};
    EXPECT_EQ(move * scale * float4(1), float4(12, 23, 34, 1));
    EXPECT_EQ(transpose(move) * float4(1), float4(1, 1, 1, 61));
    EXPECT_EQ(determinant(float3x3{{{2, 0, 0}, {5, 3, 0}, {6, 7, 4}}}), 24);
}

TEST(Matrix, TheInverseUndoesIt) {
    std::mt19937 random{1};
    for (int round = 0; round < 100; ++round) {
        // A heavy diagonal keeps them far from singular.
        float4x4 large = float4x4::identity();
        float3x3 small = float3x3::identity();
        for (float4& column : large.columns) column = column * 5 + random_vector<float4>(random);
        for (float3& column : small.columns) column = column * 4 + random_vector<float3>(random);
        const auto point = random_vector<float4>(random);
        ASSERT_LT(distance(inverse(large) * (large * point), point), kTolerance);
        ASSERT_LT(distance(inverse(small) * small * point.xyz, point.xyz), kTolerance);
    }
}

TEST(Quat, TurnsAnticlockwiseAndAppliesTheRightFactorFirst) {
    const Quat about_y = Quat::from_axis_angle({0, 1, 0}, kPi / 2);
    const Quat about_x = Quat::from_axis_angle({1, 0, 0}, kPi / 2);
    EXPECT_EQ(rotate(Quat{}, {1, 2, 3}), float3(1, 2, 3));
    EXPECT_LT(distance(rotate(about_y, {1, 0, 0}), {0, 0, -1}), kTolerance);
    EXPECT_LT(distance(rotate(about_x * about_y, {1, 0, 0}), {0, 1, 0}), kTolerance);
    EXPECT_LT(distance(rotate(conjugate(about_y), {1, 0, 0}), {0, 0, 1}), kTolerance);
}

TEST(Quat, SurvivesARoundTripThroughAMatrixEvenAtHalfTurns) {
    std::mt19937 random{2};
    for (int round = 0; round < 200; ++round) {
        const Quat turn = Quat::from_axis_angle(normalize(random_vector<float3>(random)), float(round % 8) * kPi / 4);
        const auto point = random_vector<float3>(random);
        ASSERT_LT(distance(to_matrix(turn) * point, rotate(turn, point)), kTolerance);
        ASSERT_LT(distance(rotate(Quat::from_matrix(to_matrix(turn)), point), rotate(turn, point)), kTolerance);
    }
}

TEST(Aabb, GrowsFromEmpty) {
    Aabb box = Aabb::empty();
    box.grow(Aabb{});
    EXPECT_TRUE(box.is_empty());
    EXPECT_EQ(box.size(), float3{});
    box.grow(float3{1, 2, 3});
    EXPECT_FALSE(box.is_empty());
    box.grow(float3{-3, 6, 3});
    EXPECT_EQ(box.centre(), float3(-1, 4, 3));
    EXPECT_EQ(box.size(), float3(4, 4, 0));
}

TEST(WorldPosition, OffsetsAreRightAcrossTheWorldAndExactNearItsEdge) {
    const WorldPosition corner{{kLowest, kHighest, kHighest}};
    EXPECT_EQ(offset_between(corner, {{kHighest, kLowest, kHighest - 1}}), float3(32768, -32768, -0x1p-17f));
}

TEST(WorldPosition, RefusesPointsOutsideTheWorld) {
    EXPECT_EQ(to_world_position({-16384, 1.5, 16384 - 0x1p-17}), (WorldPosition{{kLowest, 3 << 16, kHighest}}));
    EXPECT_FALSE(to_world_position({16384, 0, 0}));
    EXPECT_FALSE(to_world_position({0, -16384.001, 0}));
    EXPECT_FALSE(to_world_position({0, 0, std::numeric_limits<double>::quiet_NaN()}));
    EXPECT_EQ(to_metres({{kHighest, -1, 0}}).x, 16384 - 0x1p-17);
}

TEST(WorldPosition, MovesByOneStepAnywhereAndStopsAtTheEdge) {
    const WorldPosition start{{kHighest - 2, 5, 5}};
    EXPECT_EQ(translated(start, {0x1p-17f, -1e9f, std::numeric_limits<float>::quiet_NaN()}),
              (WorldPosition{{kHighest - 1, kLowest, 5}}));
    EXPECT_EQ(translated(start, {1, 0, 0}).fixed.x, kHighest);
}

}  // namespace
}  // namespace sprawl
