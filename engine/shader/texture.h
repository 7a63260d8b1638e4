#pragma once

// Textures and samplers are indices into the bindless tables of descriptor set 0: binding 0 holds sampled images,
// binding 1 samplers, and binding 2 storage images of float, unorm or snorm formats. An index may differ between lanes.

#include <sprawl/math/vector.h>

namespace sprawl {

struct Sampler {
    uint index;
};

enum class Wrap : uint { repeat, clamp, mirror };

inline constexpr Sampler kLinearClamp{0};
inline constexpr Sampler kNearestClamp{1};
inline constexpr Sampler kLinearRepeat{2};
inline constexpr uint kFirstAnisotropicSampler = 3;
inline constexpr uint kWrapCount = 3;
inline constexpr uint kSamplerCount = kFirstAnisotropicSampler + kWrapCount * kWrapCount;

/// Trilinear and anisotropic.
constexpr Sampler anisotropic_sampler(Wrap u, Wrap v) {
    return {kFirstAnisotropicSampler + uint(u) + kWrapCount * uint(v)};
}

namespace shader::detail {

// The host bodies are in cpu_image.cpp.
#define SPRAWL_SAMPLED "nonuniformEXT(sampler2D(sl_textures[nonuniformEXT($0)], sl_samplers[nonuniformEXT($1)]))"
SL_INTRINSIC("textureLod(" SPRAWL_SAMPLED ", $2, $3)")
float4 sample_level(uint image, uint sampler, float2 uv, float lod);
SL_INTRINSIC("textureGrad(" SPRAWL_SAMPLED ", $2, $3, $4)")
float4 sample_gradients(uint image, uint sampler, float2 uv, float2 ddx, float2 ddy);
SL_INTRINSIC("texelFetch(sl_textures[nonuniformEXT($0)], $1, $2)")
float4 load_texel(uint image, int2 position, int mip);
SL_INTRINSIC("imageStore(sl_images[nonuniformEXT($0)], $1, $2)")
void store_texel(uint image, int2 position, float4 value);
SL_INTRINSIC("imageLoad(sl_images[nonuniformEXT($0)], $1)") inline float4 load_stored_texel(uint image, int2 position) {
    return load_texel(image, position, 0);
}
#undef SPRAWL_SAMPLED

template <class T>
SL_INTRINSIC("$R($0)")
T first_channels(float4 texel) {
    static_assert(math_detail::Same<math_detail::LaneOf<T>, float>, "a texel is a float, float2, float3 or float4");
    T channels;
    __builtin_memcpy(&channels, &texel, sizeof channels);
    return channels;
}

inline float4 as_texel(float value) { return {value, 0.0f, 0.0f, 1.0f}; }
inline float4 as_texel(float2 value) { return {value, 0.0f, 1.0f}; }
inline float4 as_texel(float3 value) { return {value, 1.0f}; }
inline float4 as_texel(float4 value) { return value; }

}  // namespace shader::detail

/// An image to read. `T` is float, float2, float3 or float4. Positions given to load() must lie inside the level.
template <class T>
struct Texture2D {
    uint index;

    T load(int2 position, int mip = 0) const {
        return shader::detail::first_channels<T>(shader::detail::load_texel(index, position, mip));
    }

    T sample(Sampler sampler, float2 uv, float lod = 0) const {
        return shader::detail::first_channels<T>(shader::detail::sample_level(index, sampler.index, uv, lod));
    }

    /// `ddx` and `ddy` are the changes of `uv` from one pixel to the next.
    T sample_grad(Sampler sampler, float2 uv, float2 ddx, float2 ddy) const {
        return shader::detail::first_channels<T>(shader::detail::sample_gradients(index, sampler.index, uv, ddx, ddy));
    }
};

/// An image to write and read. Channels that `T` lacks are stored as 0, and alpha as 1.
template <class T>
struct RWTexture2D {
    uint index;

    T load(int2 position) const {
        return shader::detail::first_channels<T>(shader::detail::load_stored_texel(index, position));
    }

    void store(int2 position, T value) const {
        shader::detail::store_texel(index, position, shader::detail::as_texel(value));
    }
};

}  // namespace sprawl
