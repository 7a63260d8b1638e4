#pragma once

#include "probe.h"

namespace sprawl::test {

enum class Kind : uint { none, lamp, tree };

/// Has four bytes of padding at its end, which GLSL would leave out.
struct Tail {
    Ptr<const Input> input;
    float weight;
};

struct alignas(16) Wide {
    float3 position;
};

struct Record {
    Kind kind;
    Tail tail;
    uint after_tail;
    Wide wide[2];
    uint64 key;
    float4x4 matrix;
    Ptr<Record> next;

    float height() const { return wide[1].position.y; }
    void promote() { kind = Kind::tree; }
};

inline float4 last_column(const float4x4& matrix) { return matrix.columns[3]; }

/// With copies in place of references, this would give the old value.
inline uint write_then_read(uint& written, const uint& read) {
    written += 5;
    return read;
}

SL_COMPUTE(kProbeGroupSize, 1, 1) inline void buffers(const Probe& probe) {
    const Input in = probe.input();
    Row row{probe};
    const Ptr<Record> record = probe.scratch.at_byte<Record>(0) + thread_id().x;
    *record = {
        .kind = Kind::lamp, .tail = {probe.inputs + 1, in.x}, .after_tail = in.bits, .key = uint64(in.bits) << 20};
    record->wide[1].position.zy = float2(in.x, in.y);
    record[0].wide[in.bits & 1].position[0] += 3.0f;
    record->matrix.columns[3] = float4(in.y);
    row.put(record->next.is_null());
    record->next = record;
    record->next->promote();
    row.put(write_then_read(record->after_tail, record->after_tail));

    Record& same = *record;
    ++same.key;
    row.put(same.height());
    row.put(last_column(same.matrix));
    row.put(same.tail.input[-1].a);
    const Record copy = *record;
    row.put(copy.kind == Kind::tree ? copy.key : 0);
    row.put(copy.wide[0].position + copy.wide[1].position);

    const Ptr<const Input> inputs = probe.inputs;
    row.put(*inputs.at_byte<const float>(sizeof(Input) + __builtin_offsetof(Input, y)));
}

struct View {
    float4x4 matrix;
    float4 planes[6];
    Record record;
};

struct ViewArgs {
    Ptr<const View> view;
    Tail tail;
    float scales[3];
    Ptr<float4> results;
};

inline float4 plane(const View& view, uint index) { return view.planes[index]; }
inline float scale(const ViewArgs& args, uint index) { return args.scales[index % 3] * args.tail.weight; }

SL_COMPUTE(6, 1, 1) inline void read_view(const ViewArgs& args) {
    const uint index = local_index();
    const Record& record = args.view->record;
    args.results[index] = args.view->matrix * plane(*args.view, index) * scale(args, index) + record.height();
}

struct Counters {
    uint sum;
    int least;
    int most;
    uint all_bits;
    uint exchanged;
    uint64 best;
    uint2 pair;
};

SL_SHARED uint group_total;
SL_SHARED uint64 group_best;

SL_COMPUTE(kProbeGroupSize, 1, 1) inline void atomics(const Probe& probe) {
    const Input in = probe.input();
    const Ptr<Counters> counters = probe.scratch.at_byte<Counters>(0);
    if (local_index() == 0) group_best = group_total = 0;
    group_barrier();
    atomic_add(counters->sum, 1u);
    atomic_min(counters[0].least, in.a);
    atomic_max(counters->most, in.a);
    atomic_or(counters->all_bits, 1u << (in.bits & 15));
    atomic_add(counters->pair.y, 2);
    atomic_add(group_total, in.bits);
    atomic_max(group_best, uint64(in.bits) << 32 | local_index());
    group_barrier();
    atomic_max(counters->best, group_best);

    Row row{probe};
    row.put(group_total);
    Counters& own = counters[1 + thread_id().x];
    row.put(atomic_exchange(own.exchanged, in.bits));
    row.put(atomic_and(own.exchanged, 0xffu));
    row.put(atomic_add(own.best, ~uint64{0}));
}

SL_SHARED float2 tile[kProbeGroupSize];

inline float2 reduce(float2 (&values)[kProbeGroupSize]) {
    for (uint stride = kProbeGroupSize / 2; stride > 0; stride /= 2) {
        group_barrier();
        if (local_index() < stride) values[local_index()] += values[local_index() + stride];
    }
    group_barrier();
    return values[0];
}

SL_COMPUTE(kProbeGroupSize, 1, 1) inline void shared_memory(const Probe& probe) {
    const Input in = probe.input();
    Row row{probe};
    float2& own = tile[local_index()];
    own = {in.x, in.y};
    group_barrier();
    row.put(max_lane(tile[(local_index() + 1) % kProbeGroupSize]));
    row.put(reduce(tile));
}

SL_COMPUTE(kProbeGroupSize, 1, 1) inline void waves(const Probe& probe) {
    const Input in = probe.input();
    Row row{probe};
    row.put(uint2(wave_size(), wave_lane()));
    row.put(wave_any(in.a > 15));
    row.put(wave_all(in.a > -15));
    row.put(wave_sum(float2(in.x, in.y)));
    row.put(wave_min(in.a));
    row.put(wave_max(in.bits));
    row.put(wave_prefix_sum(in.bits & 0xff));
    if (in.b > 0) {
        row.put(wave_read_first(in.a));
    } else {
        row.put(wave_sum(1u));
    }
    row.put(wave_sum(in.b));
}

SL_COMPUTE(4, 2, 2) inline void coordinates(const Probe& probe) {
    const uint3 group = group_id();
    const uint index = ((group.z * group_count().y + group.y) * group_count().x + group.x) * 16 + local_index();
    const Ptr<uint3> out = probe.scratch.at_byte<uint3>(0) + 2 * index;
    out[0] = thread_id();
    out[1] = local_id();
}

SL_COMPUTE(4, 1, 1) inline void divergent_barrier(const Probe&) {
    if (local_index() == 2) return;
    group_barrier();
}

struct ImageArgs {
    Texture2D<float4> sources[2];
    RWTexture2D<float2> target;
    Ptr<float4> results;
};

SL_COMPUTE(4, 4, 1) inline void textures(const ImageArgs& args) {
    const int2 pixel(thread_id().xy);
    const Texture2D<float4> source = args.sources[local_index() & 1];
    const float2 uv = float2(pixel) * 0.4375f - 0.28125f;
    const Ptr<float4> out = args.results + local_index() * (kSamplerCount + 2);
    for (uint sampler = 0; sampler < kSamplerCount; ++sampler) out[sampler] = source.sample({sampler}, uv);
    out[kSamplerCount] = source.sample_grad(kLinearRepeat, uv, {0.01f, 0}, {0, 0.01f});
    out[kSamplerCount + 1] =
        float4(Texture2D<float3>{source.index}.load(pixel), Texture2D<float>{source.index}.load(pixel, 0));
    args.target.store(pixel, args.target.load(pixel) + source.load(pixel).zw);
}

SL_COMPUTE(1, 1, 1) inline void mip_levels(const ImageArgs& args) {
    const Texture2D<float4> source = args.sources[0];
    args.results[0] = source.load({1, 0}, 1);
    args.results[1] = source.sample(kLinearClamp, {0.5f, 0.5f}, 1.5f);
    args.results[2] = source.sample(kNearestClamp, {0.1f, 0.1f}, 1.75f);
    args.results[3] = source.sample_grad(kLinearClamp, {0.25f, 0.25f}, {0.5f, 0}, {0, 0.5f});
}

}  // namespace sprawl::test
