// What <sprawl/shader/all.h> adds to the arithmetic.
#pragma once

#include "probe.h"

#include <sprawl/shader/all.h>

namespace sprawl::test {

struct PackedHalves {
    half first;
    uint word;
    half3 three;
};

SL_COMPUTE(kProbeGroupSize, 1, 1) inline void halves(const Probe& probe) {
    const Input in = probe.input();
    Row row{probe};
    const half x = half(in.x), y = half(in.y);
    half3 v{x, y, 0.5f16};
    v.zx = v.yy * 2.0f16;
    v += half(in.b);
    row.put(float3(v));
    row.put(float3(clamp(v, -1.0f16, 2.0f16) + abs(v) - floor(v) + saturate(v)));
    row.put(float(x + y));
    row.put(x < y);
    row.put(int(v.x));
    const Ptr<PackedHalves> stored = probe.scratch.at_byte<PackedHalves>(0) + thread_id().x;
    *stored = {x, in.bits, v};
    row.put(float(stored->first) + float(stored->three.z));
    row.put(stored.at_byte<uint>(0)[2]);
}

SL_COMPUTE(kProbeGroupSize, 1, 1) inline void approximate_halves(const Probe& probe) {
    const Input in = probe.input();
    Row row{probe};
    const half2 v(float2(in.x, in.y));
    row.put(float2(sqrt(abs(v)) + sin(v) + exp2(-abs(v))));
    row.put(float2(normalize(v)));
    row.put(float3(cross(v.xyx, half3(0.0f16, 0.0f16, 1.0f16))));
    row.put(float2(lerp(v, v.yx, 0.25f16) + smoothstep(0.0f16, 2.0f16, v)));
    row.put(float2(half2x2::identity() * v));
}

SL_COMPUTE(kProbeGroupSize, 1, 1) inline void long_swizzles(const Probe& probe) {
    const Input in = probe.input();
    Row row{probe};
    uint4 order{};
    order.zxwy = uint4(1, 2, 3, 4);
    row.put(order);
    float4 a{in.x, in.y, 2.0f, -1.0f}, b{};
    b.wzyx = a.wzyx;
    b.ywxz = b.xxzw;
    b.zwxy += float2(a.yx).xyyx;
    b.rgb = a.bgr * b.a;
    b.g -= float2(a.ba).y;
    row.put(b);
    row.put(b.bgra + float3(a.xyz).zzxy);
    row.put(dot(a.wwxy, b.yzzx));
}

SL_COMPUTE(kProbeGroupSize, 1, 1) inline void matrices(const Probe& probe) {
    const Input in = probe.input();
    Row row{probe};
    float2x3 wide{{{1, 2}, {3, 4}, {5, 6}}};
    row.put(wide.elements<0, 2, 1, 1>());
    row.put(wide * float3(in.x, 1, 2));
    wide.element<1, 0>() = in.y;
    wide.element<0, 1>() += in.x;
    row.put(mul(float2(in.y, 2), wide));
    const float3x3 square = transpose(wide) * wide;
    row.put(square.row(1));
    float2x2 small = wide * transpose(wide);
    small += float2x2::identity() * in.x;
    small *= float2x2{{{0, 1}, {2, 0}}};
    small = -small / 2 - 3 * small;
    row.put(small.elements<0, 0, 0, 1, 1, 0, 1, 1>());
    row.put(small == float2x2{});
    row.put(determinant(truncated<2, 2>(wide)));
    row.put(inverse(float2x2{{{2, 0}, {in.x, 4}}}).columns[1]);
    float4x4 large = float4x4::identity();
    large.columns[3] = {in.x, in.y, 1, 2};
    large.columns[0].w = in.y;
    row.put(determinant(large));
    row.put(mul(truncated<3, 4>(large), float4(1, in.x, 2, 3)));
}

SL_COMPUTE(kProbeGroupSize, 1, 1) inline void exact_intrinsics(const Probe& probe) {
    const Input in = probe.input();
    Row row{probe};
    const float3 v{in.x, in.y, 1.0f};
    const int3 n{in.a, in.b, 0};
    const bool3 less = v < v.yzx;
    row.put(uint3(less) + uint3(n >= 2) * 2 + uint3(equal_lanes(n, n.zyx)) * 4 + uint3(!less & (v > 0)) * 8);
    row.put(uint4(any(less), all(n), any(n), all(v <= 4)));
    row.put(select(less, v, 2.0f));
    row.put(select(unequal_lanes(n, 3) ^ less, n, -n));
    row.put(select(in.a > 0, v, -v));
    row.put(mad(v, v.zxy, 2));
    float3 whole{}, exponent{};
    row.put(modf(v, whole));
    row.put(whole);
    row.put(frexp(v, exponent));
    row.put(exponent);
    row.put(faceforward(v, v.yzx, float3(1, 0, 0)));
    const float2 odd = asfloat(uint2(0x7f80'0000, 0x7fc0'0000) >> (in.bits & 1));
    row.put(uint2(isnan(odd)) + uint2(isinf(odd)) * 2 + uint2(isfinite(odd)) * 4);
    row.put(asuint(asint(v)));
    row.put(asfloat(asint(in.x)));
    const uint2 bits{in.bits, in.bits >> 9 & 0xf0};
    row.put(countbits(bits) + firstbitlow(bits) * 64 + firstbithigh(bits) * 4096);
    row.put(reversebits(bits));
    row.put(firstbithigh(n) + dot(n, n.zxy));
    row.put(dst(float4(1, +v.xy, 2), float4(length(in.x), distance(in.x, 1), v.zy)));
    row.put(f32tof16(v));
    row.put(f16tof32(f32tof16(v)));
}

SL_COMPUTE(kProbeGroupSize, 1, 1) inline void approximate_intrinsics(const Probe& probe) {
    const Input in = probe.input();
    Row row{probe};
    const float2 v{in.x, in.y};
    row.put(float4(sinh(v), cosh(v)));
    row.put(float4(tanh(v), degrees(v)));
    row.put(float4(log10(abs(v)), rcp(v)));
    row.put(float4(fmod(v, 0.37f), ldexp(v, 3)));
    float2 sine{}, cosine{};
    sincos(v, sine, cosine);
    row.put(float4(sine, cosine));
    row.put(lit(in.x, in.y / 4, 3));
    row.put(refract(normalize(float3(v, -1)), float3(0, 0, 1), 0.75f));
    row.put(refract(normalize(float3(9, v.y, -1)), float3(0, 0, 1), 1.5f));
}

SL_COMPUTE(kProbeGroupSize, 1, 1) inline void more_waves(const Probe& probe) {
    const Input in = probe.input();
    Row row{probe};
    row.put(uint4(wave_and(in.bits | 0xff00), wave_or(in.bits & 0x1111), wave_xor(in.bits), wave_product(in.bits | 1)));
    row.put(wave_ballot(in.a > 0));
    row.put(wave_read_lane(float2(in.x, in.y), (wave_lane() + 3) % wave_size()));
    row.put(uint4(wave_count(in.b > 0), wave_prefix_count(in.b > 0), wave_all_equal(in.a), wave_all_equal(group_id())));
    if (in.a > 0) row.put(wave_is_first());

    uint& own = probe.scratch[thread_id().x];
    atomic_xor(own, in.bits);
    atomic_compare_exchange(own, in.a > 0 ? in.bits : 1u, 5u);
    group_memory_barrier();
    row.put(probe.scratch[thread_id().x ^ 17]);
}

struct Grid {
    uint cells[4];

    uint& at(uint x, uint y) { return cells[y * 2 + x]; }
};

SL_SHARED uint alias_cells[kProbeGroupSize];

inline void add_twice(uint& target, const uint& source) {
    target += source;
    target += source;
}

SL_COMPUTE(kProbeGroupSize, 1, 1) inline void aliases(const Probe& probe) {
    const Input in = probe.input();
    Row row{probe};
    Grid grid{};
    grid.at(in.bits & 1, 1) = 3;
    grid.at(in.bits & 1, 1) += 4;
    row.put(grid.cells[2] + grid.cells[3]);
    uint x = in.bits >> 1 & 1;
    uint& kept = grid.at(x, 0);
    x ^= 1;
    kept = 9;
    row.put(uint2(grid.cells[0], grid.cells[1]));
    alias_cells[local_index()] = in.bits;
    add_twice(alias_cells[local_index()], alias_cells[local_index()]);
    row.put(alias_cells[local_index()]);
}

}  // namespace sprawl::test
