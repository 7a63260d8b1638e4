#include <sprawl/math/functions.h>

#include <gtest/gtest.h>

#include <limits>

namespace sprawl {
namespace {

static_assert(sizeof(float3) == 12 && alignof(float4) == 4 && sizeof(uint2) == 8);
static_assert(std::is_trivially_copyable_v<float4> && std::is_standard_layout_v<int3>);
static_assert(float3{} == float3(0, 0, 0) && (uint2(4, 8) >> 1) % 3u == uint2(2, 1) && float4(1, {2, 3, 4})[3] == 4);

template <class A, class B>
concept Multiplies = requires(A a, B b) { a * b; };
template <class A, class B>
concept HasMin = requires(A a, B b) { sprawl::min(a, b); };

static_assert(Multiplies<float2, int> && !Multiplies<int2, float> && !Multiplies<int2, float2>);
static_assert(HasMin<float, int> && !HasMin<float, double> && !HasMin<uint, int> && !HasMin<std::size_t, uint>);
static_assert(!std::is_copy_constructible_v<decltype(float4::zw)>, "auto must not take a swizzle");

TEST(Vector, SwizzlesChangeOnlyTheLanesTheyName) {
    float4 a{1, 2, 3, 4};
    float4 b{5, 6, 7, 8};
    const float4 c{9, 10, 11, 12};
    a.zw = b.zw;
    EXPECT_EQ(a, float4(1, 2, 7, 8));
    a.xyz = c.xyz;
    EXPECT_EQ(a, float4(9, 10, 11, 8));
    a.zx = b.yy;
    EXPECT_EQ(a, float4(6, 10, 6, 8));
    a.yw -= b.xy * 2;
    EXPECT_EQ(a, float4(6, 0, 6, -4));
}

TEST(Vector, ASwizzleMayReadTheLanesThatItWrites) {
    int3 v{1, 2, 3};
    v.xyz = v.zxy;
    EXPECT_EQ(v, int3(3, 1, 2));
    v = v.yzx;
    EXPECT_EQ(v, int3(1, 2, 3));
    v *= v.y;
    EXPECT_EQ(v, int3(2, 4, 6));
}

TEST(Vector, ConvertsLanesAsCastsDo) {
    const float3 v{-1.75f, 2.5f, 3};
    EXPECT_EQ(int3(v), int3(-1, 2, 3));
    EXPECT_EQ(uint2(v.zy), uint2(3, 2));
    EXPECT_EQ(float2(v.zy), float2(3, 2.5f));
    EXPECT_EQ(12 / int2(-5, 4), int2(-2, 3));
}

TEST(Functions, KeepDoublesAndSizesWide) {
    EXPECT_EQ(sqrt(2.0), std::sqrt(2.0));
    EXPECT_EQ(abs(-1e300), 1e300);
    EXPECT_EQ(abs(int64{-1} << 40), int64{1} << 40);
    EXPECT_EQ(max(std::size_t{1} << 40, std::size_t{7}), std::size_t{1} << 40);
    EXPECT_EQ(clamp(1 + 1e-12, 0, 2), 1 + 1e-12);
}

TEST(Functions, RoundAsHlslDoes) {
    EXPECT_EQ(round(float4(0.5f, 1.5f, -2.5f, 2.6f)), float4(0, 2, -2, 3));
    EXPECT_EQ(frac(float2(-0.25f, 3.5f)), float2(0.75f, 0.5f));
    EXPECT_EQ(floor(float2(-0.25f, 3.5f)), float2(-1, 3));
    EXPECT_EQ(sign(float3(-3, 0, 0.1f)), float3(-1, 0, 1));
}

TEST(Functions, Interpolate) {
    EXPECT_EQ(lerp(float2(1e8f, 2), float2(0.1f, 6), 1.0f), float2(0.1f, 6));
    EXPECT_EQ(lerp(2.0f, 6.0f, 0.25f), 3);
    EXPECT_EQ(step(1.0f, float3(0.5f, 1, 2)), float3(0, 1, 1));
    EXPECT_EQ(smoothstep(0.0f, 4.0f, float3(-1, 1, 9)), float3(0, 5.0f / 32, 1));
    EXPECT_EQ(smoothstep(4.0f, 0.0f, 3.0f), 5.0f / 32);
}

TEST(Functions, MeasureGeometry) {
    EXPECT_EQ(length(float3(2, 3, 6)), 7);
    EXPECT_EQ(distance(float2(1, 1), {4, 5}), 5);
    EXPECT_EQ(normalize(float2(0, -8)), float2(0, -1));
    EXPECT_EQ(cross({1, 0, 0}, {0, 1, 0}), float3(0, 0, 1));
    EXPECT_EQ(reflect(float3(1, -2, 0), {0, 1, 0}), float3(1, 2, 0));
    EXPECT_EQ(min_lane(int4(3, 1, 2, -4)), -4);
    EXPECT_FLOAT_EQ(atan2(1.0f, -1.0f), radians(135.0f));
    EXPECT_TRUE(is_nan(float2(1, std::numeric_limits<float>::quiet_NaN())));
    EXPECT_FALSE(is_nan(float2(1, std::numeric_limits<float>::infinity())));
}

TEST(Packing, GivesTheBitsOfEachFormat) {
    EXPECT_EQ(asuint(float2(1, -2)), uint2(0x3f80'0000, 0xc000'0000));
    EXPECT_EQ(pack_half2({1, -65504}), 0xfbff'3c00u);
    EXPECT_EQ(pack_unorm4x8({-1, 0.2f, 1, 7}), 0xffff'3300u);
    EXPECT_EQ(pack_unorm2x16({0.2f, 1}), 0xffff'3333u);
    EXPECT_EQ(pack_snorm2x16({-3, 1}), 0x7fff'8001u);
    EXPECT_EQ(unpack_snorm2x16(0x7fff'8000u), float2(-1, 1));
    EXPECT_EQ(unpack_half2(0x0001'c000u), float2(-2, 0x1p-24f));
}

TEST(Packing, EveryNormalisedValueSurvivesARoundTrip) {
    for (uint bits = 0; bits <= 0xffff; ++bits) {
        ASSERT_EQ(pack_unorm2x16(unpack_unorm2x16(bits)), bits);
        ASSERT_EQ(pack_unorm4x8(unpack_unorm4x8(bits << 16)), bits << 16);
        ASSERT_EQ(pack_snorm2x16(unpack_snorm2x16(bits)), bits == 0x8000 ? 0x8001 : bits);
    }
}

TEST(Packing, FindsBits) {
    EXPECT_EQ(uint3(count_bits(0x58u), first_bit_low(0x58u), first_bit_high(0x58u)), uint3(3, 3, 6));
    const uint64 wide = uint64{0x58} << 32;
    EXPECT_EQ(uint3(count_bits(wide), first_bit_low(wide), first_bit_high(wide)), uint3(3, 35, 38));
    EXPECT_EQ(uint2(first_bit_low(uint64{0}), first_bit_high(0u)), uint2(kNoBit));
}

}  // namespace
}  // namespace sprawl
