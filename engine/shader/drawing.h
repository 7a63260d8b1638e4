#pragma once

// Vertex and fragment shaders.
//
//     struct Vertex { float3 position; SL_STREAM("texcoord0") float2 uv; };
//     struct Varyings { float4 position; float2 uv; };
//     SL_VERTEX inline Varyings place(Vertex vertex, ConstantBuffer<Camera> camera);
//     SL_FRAGMENT inline float4 shade(Varyings in, Texture2D<float4> albedo, Sampler sampler);
//
// A struct that comes first and by value is the stage's input. Its members, and those of the result, are 32-bit scalars
// and vectors. A fragment shader returns nothing, one texel, or a struct with a member for each target.

#include <sprawl/math/intrinsics.h>
#include <sprawl/shader/detail/cpu_calls.h>

// SL_STREAM("name")  before a vertex's member: the stream that feeds it, if that is not the member's own name.
// SL_POSITION        before a float4 that is not called `position`: a vertex's place in clip space. A fragment gets the
//                    middle of its pixel, its depth and 1 / w there.
// SL_DEPTH           before a float of a fragment's result that is not called `depth`: it replaces the depth.
// SL_FLAT            before a member that is not interpolated, but taken from the first corner. Integers always are.
#ifdef SPRAWL_SHADERC
#define SL_VERTEX [[clang::annotate("sl.vertex")]]
#define SL_FRAGMENT [[clang::annotate("sl.fragment")]]
#define SL_STREAM(name) [[clang::annotate("sl.stream:" name)]]
#define SL_POSITION [[clang::annotate("sl.position")]]
#define SL_DEPTH [[clang::annotate("sl.depth")]]
#define SL_FLAT [[clang::annotate("sl.flat")]]
#else
#define SL_VERTEX
#define SL_FRAGMENT
#define SL_STREAM(name)
#define SL_POSITION
#define SL_DEPTH
#define SL_FLAT
#endif

namespace sprawl {

SL_INTRINSIC("uint(gl_VertexIndex)") inline uint vertex_id() {
    return shader::detail::current_invocation().thread_id.x;
}
SL_INTRINSIC("uint(gl_InstanceIndex)") inline uint instance_id() {
    return shader::detail::current_invocation().thread_id.y;
}

/// Whether the triangle's corners run anticlockwise in the picture.
SL_INTRINSIC("gl_FrontFacing") inline bool is_front_facing() {
    return shader::detail::current_invocation().is_front_facing;
}

/// The fragment writes nothing from here on. It goes on running, so that its neighbours keep their derivatives.
SL_INTRINSIC("demote") inline void discard() { shader::detail::become_helper(); }

/// Discards if any lane is negative.
template <class A>
void clip(const A& value) {
    if (any(math_detail::ValueOf<A>(value) < 0)) discard();
}

// The change to the next pixel within a quad of two by two, all of which must reach the call.
#define SPRAWL_DERIVATIVE(name, glsl, direction)                               \
    template <math_detail::MadeOf<float> A, class R = math_detail::ValueOf<A>> \
    SL_INTRINSIC(glsl "($0)")                                                  \
    R name(const A& value, SL_SITE) {                                          \
        R result = value;                                                      \
        float4 lanes{};                                                        \
        __builtin_memcpy(&lanes, &result, sizeof result);                      \
        lanes = shader::detail::meet_quad(lanes, site).direction;              \
        __builtin_memcpy(&result, &lanes, sizeof result);                      \
        return result;                                                         \
    }
SPRAWL_DERIVATIVE(ddx, "dFdxFine", across)
SPRAWL_DERIVATIVE(ddy, "dFdyFine", down)
#undef SPRAWL_DERIVATIVE

template <math_detail::MadeOf<float> A>
math_detail::ValueOf<A> fwidth(const A& value, SL_SITE) {
    const math_detail::ValueOf<A> across = ddx(value, site);
    return sprawl::abs(across) + sprawl::abs(ddy(value, site));
}

}  // namespace sprawl
