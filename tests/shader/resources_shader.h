// Shaders that bind their resources, and so have HLSL too.
#pragma once

#include <sprawl/shader/all.h>

namespace sprawl::test {

struct Lamp {
    float3 colour;
    bool is_on;
    float2 cone;
};

/// Each layout puts most of these somewhere else.
struct Lighting {
    float exposure;
    float3 ambient;
    float weights[3];
    Lamp lamps[2];
    int2 shift;
    float3x3 turn;
    uint grid[2][2];
    float last;
};

struct Gain {
    float factor;
};

inline constexpr uint kLightingRows = 9;

inline void list_lighting(const Lighting& lighting, RWBuffer<float4> rows, uint first) {
    rows[first] = float4(lighting.ambient, lighting.exposure);
    rows[first + 1] = float4(lighting.weights[0], lighting.weights[1], lighting.weights[2], lighting.last);
    for (uint lamp = 0; lamp < 2; ++lamp) {
        rows[first + 2 + lamp] = float4(lighting.lamps[lamp].colour, lighting.lamps[lamp].is_on ? 1.0f : 0.0f);
    }
    rows[first + 4] = float4(lighting.lamps[1].cone, float2(lighting.shift));
    for (uint column = 0; column < 3; ++column) rows[first + 5 + column] = float4(lighting.turn.columns[column], 0.0f);
    rows[first + 8] = float4(uint4(lighting.grid[0][0], lighting.grid[0][1], lighting.grid[1][0], lighting.grid[1][1]));
}

SL_COMPUTE(1, 1, 1)
inline void list_constants(ConstantBuffer<Lighting> wide, ConstantBuffer<Lighting, Layout::std430> medium,
                           ConstantBuffer<Lighting, Layout::scalar> tight, RWBuffer<float4> rows) {
    list_lighting(*wide, rows, 0);
    list_lighting(*medium, rows, kLightingRows);
    Lighting copy = *tight;
    const Lamp lamps[2] = {tight->lamps[0], copy.exposure > 0 ? wide->lamps[1] : copy.lamps[0]};
    for (uint lamp = 0; lamp < 2; ++lamp) copy.lamps[lamp] = lamps[lamp];
    list_lighting(copy, rows, 2 * kLightingRows);
}

struct Particle {
    float3 position;
    uint hits;
};

struct Slot {
    uint index;
};

SL_COMPUTE(4, 1, 1)
inline void scale_particles(const Slot& slot, ConstantBuffer<Gain> gain, Buffer<Particle> from, RWBuffer<Particle> to,
                            Texture2D<float4> image, Sampler sampler, RWTexture2D<float2> target) {
    const uint index = thread_id().x;
    if (index >= from.size()) return;
    to[index].position = from[index].position * gain->factor + image.sample(sampler, {0.5f, 0.5f}).xyz;
    atomic_add(to[slot.index].hits, from[index].hits);
    target.store({int(index), 0}, float2(image.size()) + image.gather<1>(sampler, {0.5f, 0.5f}).xz);
}

SL_COMPUTE(1, 1, 1) inline void note_gain(const Slot& slot, ConstantBuffer<Gain> gain, RWBuffer<float> notes) {
    notes[slot.index] = gain->factor;
}

struct ShapeArgs {
    Texture2DArray<float4> array;
    Texture3D<float4> volume;
    TextureCube<float4> cube;
    Texture2D<int4> integers;
    Ptr<float4> results;
};

inline constexpr uint kShapeRows = 12;

SL_COMPUTE(32, 1, 1) inline void read_shapes(const ShapeArgs& args) {
    const uint index = local_index();
    const int3 texel(uint3(index % 4, index / 4 % 4, index / 16));
    const float3 place = (float3(texel) + float3(0.25f, 0.75f, 0.75f)) / 4;
    const float3 way = float3(sin(float(index)), cos(float(index) * 2.4f), sin(float(index) * 0.7f + 2));
    const Ptr<float4> rows = args.results + index * kShapeRows;
    rows[0] = args.array.load(texel);
    rows[1] = args.array.sample(kLinearRepeat, {place.xy, float(texel.z) + 0.25f}, 0.5f);
    rows[2] = args.array.sample_grad(kLinearClamp, {place.xy, 1.0f}, {0.5f, 0}, {0, 0.25f});
    rows[3] = args.volume.load(texel / 2, 1);
    rows[4] = args.volume.sample(kLinearClamp, place);
    rows[5] = args.volume.sample(kLinearRepeat, place - 0.5f, 0.25f);
    rows[6] = args.cube.sample(kLinearClamp, way);
    rows[7] = args.cube.sample(kNearestClamp, way * 3, 1);
    rows[8] = args.cube.sample(kLinearClamp, way, 0.5f);
    rows[9] = float4(args.integers.load(texel.xy));
    rows[10] = float4(uint4(args.array.size(1), args.cube.size().x));
    rows[11] = float4(uint4(args.volume.size(1), args.integers.size().y));
}

struct WritableShapeArgs {
    RWTexture2DArray<float2> array;
    RWTexture3D<float4> volume;
    RWTextureCube<float> cube;
    RWTexture2D<uint2> naturals;
};

SL_COMPUTE(4, 4, 2) inline void write_shapes(const WritableShapeArgs& args) {
    const int3 texel(local_id());
    args.array.store(texel, args.array.load(texel).yx + float(args.array.size().z));
    args.volume.store(texel, args.volume.load(texel) + float4(float3(texel), float(args.volume.size().z)));
    args.cube.store({texel.xy, texel.z * 5}, args.cube.load({texel.xy, texel.z * 5}) + float(args.cube.size().x));
    if (texel.z == 0) args.naturals.store(texel.xy, uint2(local_index(), 0x3f80'0000));
}

struct SampleArgs {
    RWTexture2DMS<float4> target;
    Texture2DMS<float4> source;
    Ptr<float4> results;
};

SL_COMPUTE(2, 2, 4) inline void write_samples(const SampleArgs& args) {
    const int3 place(local_id());
    args.target.store(place.xy, place.z, float4(float3(place), float(args.target.size().x)));
}

SL_COMPUTE(2, 2, 4) inline void read_samples(const SampleArgs& args) {
    const int3 place(local_id());
    args.results[local_index()] = args.source.load(place.xy, 3 - place.z) + args.target.load(place.xy, place.z) * 10 +
                                  float(args.source.sample_count() * args.source.size().y) * 100;
}

struct Vertex {
    float3 position;
    SL_STREAM("texcoord0") float2 uv;
    float2 offset;
};

struct Varyings {
    float2 uv;
    SL_POSITION float4 clip;
    uint corner;
    SL_FLAT float first_u;
};

struct Fragment {
    float4 colour;
    float4 facts;
};

SL_VERTEX inline Varyings place_vertex(Vertex vertex, ConstantBuffer<Gain> gain) {
    const float w = vertex.position.z;
    return {vertex.uv,
            float4((vertex.position.xy * gain->factor + vertex.offset) * w, 0.25f + 0.5f * float(instance_id()), w),
            vertex_id() + 10 * instance_id(), vertex.uv.x};
}

SL_FRAGMENT inline Fragment shade_fragment(Varyings in, Texture2D<float4> image, Sampler sampler) {
    clip(distance(in.clip.xy, float2(6, 6)) - 1);
    return {image.sample(sampler, in.uv),
            {in.uv.x + in.first_u, ddx(in.uv.y) * 8 + fwidth(in.uv.x), float(in.corner),
             is_front_facing() ? in.clip.z : -in.clip.w}};
}

}  // namespace sprawl::test
