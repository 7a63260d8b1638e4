#pragma once

#include <sprawl/shader/all.h>

namespace sprawl {

struct Camera {
    float4x4 to_clip;
};
struct Vertex {
    float3 position;
    SL_STREAM("texcoord0") float2 uv;
};
struct Varyings {
    float4 position;
    float2 uv;
};

SL_VERTEX inline Varyings place(Vertex vertex, ConstantBuffer<Camera> camera) {
    return {camera->to_clip * float4(vertex.position, 1.0f), vertex.uv};
}
SL_FRAGMENT inline float4 shade(Varyings in, Texture2D<float4> albedo, Sampler sampler) {
    return albedo.sample(sampler, in.uv);
}

}  // namespace sprawl
