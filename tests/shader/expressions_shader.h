#pragma once

#include "probe.h"

namespace sprawl::test {

SL_COMPUTE(kProbeGroupSize, 1, 1) inline void signed_remainders(const Probe& probe) {
    const Input in = probe.input();
    Row row{probe};
    row.put(in.a % in.b);
    int compound = in.a;
    compound %= in.b;
    row.put(compound);
    row.put(int2(in.a, -in.a) % in.b);
    row.put(int64(in.a) % in.b);
}

SL_COMPUTE(kProbeGroupSize, 1, 1) inline void scalars(const Probe& probe) {
    const Input in = probe.input();
    Row row{probe};
    row.put(in.a / in.b - -in.a * (in.b + 1));
    row.put((in.bits >> 3 ^ ~in.bits << 2) | (in.bits & 0xff'00'00'0fu) % 7);
    row.put(in.a >> 1);
    row.put(in.a * in.x + in.y / 4);
    row.put(static_cast<int>(in.x) + int(in.y * -3.0f));
    row.put(in.bits + in.a);
    row.put((in.a > 0 && in.x < in.y) || !(in.bits & 1));
    row.put((in.a > 0) + (in.b > 0));
    row.put(bool(in.x) != bool(in.bits & 2));
    row.put(uint(sizeof(Input) * in.a));
    row.put(in.a < 0 ? -__INT_MAX__ - 1 : __INT_MAX__);
    row.put(in.a < 0 ? 0.1f : 1e-20f);
    row.put(in.a < 0 ? __builtin_inff() : -__FLT_MAX__);

    int mixed = in.a;
    mixed *= 1.5f;
    mixed += in.bits;
    mixed >>= 2u;
    bool any = in.a > 5;
    any |= in.b > 0;
    row.put(mixed);
    row.put(any);

    auto counter = in.a;
    row.put(counter++);
    row.put(--counter);
    int chained = 0;
    chained = counter = in.b;
    row.put(chained + counter);
    // The right side must not run.
    if (in.a > 0 || ++counter > 0) row.put(counter);
    row.put(in.a > 0 ? counter++ : counter--);
    row.put(counter);
}

SL_COMPUTE(kProbeGroupSize, 1, 1) inline void wide_integers(const Probe& probe) {
    const Input in = probe.input();
    Row row{probe};
    const uint64 key = uint64(in.bits) << 32 | thread_id().x;
    const int64 area = int64(in.a) * 3'000'000'000 * in.b;
    row.put(key * 0x9e37'79b9'7f4a'7c15u);
    row.put(area >> 7);
    row.put(area / in.b);
    row.put(area < 0);
    row.put(key > uint64(area));
    row.put(uint64(in.a));
    row.put(int64(in.bits));
    row.put(int(area));
    row.put(float(int64(in.a) << 40));
    row.put(int64(in.x * 1099511627776.0f));
    row.put(min(area, int64{5}) + abs(area));
    row.put(uint3(count_bits(key), first_bit_low(key), first_bit_high(key)));
}

SL_COMPUTE(kProbeGroupSize, 1, 1) inline void vectors(const Probe& probe) {
    const Input in = probe.input();
    Row row{probe};
    float4 a{in.x, in.y, 2.0f, -1.0f};
    const float4 b(float2(in.y), a.xy + 1);
    a.zx = b.yw;
    a.xy = b.xy;
    a.yzw *= 2;
    a.xy = a.yx;
    a.zw += b.zx;
    a[in.bits & 3] -= 0.5f;
    row.put(a);
    row.put(2.0f * a.wzyx - b / 4.0f);
    row.put(1 - -float3(a.w, b.zw));
    row.put(float4(a.xyz, 1.0f) == a);
    row.put(a.xy != b.xy);
    row.put(float3{});
    row.put((a + b).zy);

    int3 whole(a.xyz * 4.0f);
    whole /= in.b;
    row.put(whole);
    row.put(uint2(whole.xy) >> 3 ^ 1u << uint2(thread_id().x % 32, 4));
    row.put(~uint3(in.bits) % 10u & 6);
    row.put(float2(thread_id().xy) + 0.5f);
}

SL_COMPUTE(kProbeGroupSize, 1, 1) inline void exact_functions(const Probe& probe) {
    const Input in = probe.input();
    Row row{probe};
    const float3 v{in.x, in.y, in.x * in.y};
    row.put(min(v, 1) + max(in.x, v) + clamp(v, -1.0f, 2.0f) + saturate(v));
    row.put(int3(abs(in.a), sign(in.b), clamp(in.a, -3, 4)));
    row.put(uint2(abs(in.bits), min(in.bits, 7u)));
    row.put(abs(v) * sign(v.zxy));
    row.put(floor(v) + ceil(v) * 16 + trunc(v) * 256);
    row.put(round(floor(v) + 0.5f));
    row.put(frac(v));
    row.put(lerp(v, v.yzx, 0.25f) + step(0.5f, v));
    row.put(float3(dot(v, v.zxy), min_lane(v), max_lane(v.xy)));
    row.put(cross(v, {1, 2, 3}) + reflect(v, {0, 1, 0}));
    row.put(is_nan(asfloat(in.bits | 0x7fc0'0000u)) && !is_nan(v));
    row.put(asfloat(asuint(v) ^ 0x8000'0000u));
    row.put(uint4(count_bits(in.bits), first_bit_low(in.bits), first_bit_high(in.bits),
                  first_bit_high(in.bits >> 31 >> 1)));
    row.put(unpack_half2(pack_half2(v.xy)));
    row.put(pack_unorm4x8(unpack_unorm4x8(in.bits)));
    row.put(pack_unorm2x16(unpack_unorm2x16(in.bits)));
    row.put(pack_snorm2x16(unpack_snorm2x16(in.bits)));
    row.put(uint3(pack_unorm4x8(float4(v, 0.2f) * 0.3f), pack_unorm2x16(v.xy * 8 + 2), pack_snorm2x16(v.xy * 16)));
    const int far = int(in.bits);
    row.put(offset_between(WorldPosition{{far, in.a, -far}}, WorldPosition{{-far, in.b, far}}));
}

SL_COMPUTE(kProbeGroupSize, 1, 1) inline void approximate_functions(const Probe& probe) {
    const Input in = probe.input();
    Row row{probe};
    const float3 v{in.x, in.y, 1.0f};
    const float2 positive = abs(v.xy);
    row.put(float4(sqrt(positive), rsqrt(positive)));
    row.put(float4(exp(v.xy), exp2(v.xy)));
    row.put(float4(log(positive), log2(positive)));
    row.put(float4(pow(positive, in.y), sin(in.x), cos(in.x)));
    row.put(float4(tan(in.x / 4), asin(in.x / 4), acos(in.x / 4), atan(in.x)));
    row.put(float4(atan2(in.y, in.x), radians(in.x), length(v), distance(v, v.zxy)));
    row.put(smoothstep(2.0f, -2.0f, v));

    const Quat turn = Quat::from_axis_angle(normalize(v), in.y) * conjugate(Quat{0.6f, 0, 0, 0.8f});
    row.put(rotate(Quat::from_matrix(to_matrix(turn)), v));
    row.put(inverse(to_matrix(turn)) * transpose(to_matrix(turn)) * v);
    float4x4 move = float4x4::identity();
    move.columns[3] = float4(v, 2.0f);
    row.put(inverse(move * move) * float4(v.zyx, 1.0f));
    Aabb box;
    box.grow(v);
    box.grow(v.yzx);
    row.put(box.centre() + box.size());
}

// With a fused multiply-add, the rounding error of the product would be left over.
SL_COMPUTE(kProbeGroupSize, 1, 1) inline void precise_arithmetic(const Probe& probe) {
    const Input in = probe.input();
    const float third = asfloat(asuint(in.x) | 0x2aaau);
    SL_PRECISE const float edge = third * 1.1f - in.x;
    Row{probe}.put(edge);
}

}  // namespace sprawl::test
