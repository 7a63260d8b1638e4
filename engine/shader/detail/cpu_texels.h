#pragma once

// What the host bodies of textures ask of the CPU runtime. An integer texel is held as the bits of a float4.

#include <sprawl/shader/detail/cpu_calls.h>
#include <sprawl/shader/interface.h>

namespace sprawl::shader::detail {

/// One use of a texture.
struct TextureUse {
    uint image;
    Shape shape;
    CallSite site;

    uint3 size(int mip) const;
    float4 load(int3 position, int mip) const;
    void store(int3 position, float4 value) const;
    /// By the derivatives of `place` in a fragment shader, and elsewhere at level 0.
    float4 sample(uint sampler, float3 place) const;
    float4 sample_level(uint sampler, float3 place, float lod) const;
    float4 sample_gradients(uint sampler, float3 place, float3 across, float3 down) const;
    float4 gather(uint sampler, float2 uv, int channel) const;
};

template <class T>
concept Texel = sizeof(math_detail::LaneOf<T>) == sizeof(float);

template <class T>
concept Filterable = math_detail::Same<math_detail::LaneOf<T>, float>;

template <class T>
T first_channels(float4 texel) {
    T channels;
    __builtin_memcpy(&channels, &texel, sizeof channels);
    return channels;
}

template <class T>
float4 as_texel(T channels) {
    float4 texel{0.0f, 0.0f, 0.0f, __builtin_bit_cast(float, math_detail::LaneOf<T>(1))};
    __builtin_memcpy(&texel, &channels, sizeof channels);
    return texel;
}

}  // namespace sprawl::shader::detail

// The members that textures of several shapes share. `place3` and `position3` widen an argument to three lanes.
#define SPRAWL_TEXTURE(kind, shape)                                                           \
    static_assert(shader::detail::Texel<T>, "a texel has one to four floats, ints or uints"); \
    static constexpr shader::ResourceKind kKind = shader::ResourceKind::kind;                 \
    static constexpr shader::Shape kShape = shader::Shape::shape;                             \
    uint index;                                                                               \
    shader::detail::TextureUse use(shader::detail::CallSite site) const { return {index, kShape, site}; }

#define SPRAWL_TEXTURE_SIZE(Size, lanes)     \
    SL_INTRINSIC("$T(textureSize($H0, $1))") \
    Size size(int mip = 0, SL_SITE) const { return use(site).size(mip).lanes; }

#define SPRAWL_TEXTURE_LOAD(Position, position3)                                  \
    SL_INTRINSIC("$T(texelFetch($H0, $1, $2))")                                   \
    T load(Position position, int mip = 0, SL_SITE) const {                       \
        return shader::detail::first_channels<T>(use(site).load(position3, mip)); \
    }

#define SPRAWL_TEXTURE_SAMPLE(Place, place3, Change, change3)                                         \
    SL_INTRINSIC("$T(texture($S, $2))")                                                               \
    T sample(Sampler sampler, Place place, SL_SITE) const                                             \
        requires shader::detail::Filterable<T>                                                        \
    {                                                                                                 \
        return shader::detail::first_channels<T>(use(site).sample(sampler.index, place3));            \
    }                                                                                                 \
    SL_INTRINSIC("$T(textureLod($S, $2, $3))")                                                        \
    T sample(Sampler sampler, Place place, float lod, SL_SITE) const                                  \
        requires shader::detail::Filterable<T>                                                        \
    {                                                                                                 \
        return shader::detail::first_channels<T>(use(site).sample_level(sampler.index, place3, lod)); \
    }                                                                                                 \
    SL_INTRINSIC("$T(textureGrad($S, $2, $3, $4))")                                                   \
    T sample_grad(Sampler sampler, Place place, Change across, Change down, SL_SITE) const            \
        requires shader::detail::Filterable<T>                                                        \
    {                                                                                                 \
        const auto widened = [](Change change) { return change3; };                                   \
        return shader::detail::first_channels<T>(                                                     \
            use(site).sample_gradients(sampler.index, place3, widened(across), widened(down)));       \
    }

#define SPRAWL_WRITABLE_TEXTURE(shape, Position, position3, Size, lanes)                            \
    SPRAWL_TEXTURE(writable_texture, shape)                                                         \
    SL_INTRINSIC("$T(imageSize($H0))") Size size(SL_SITE) const { return use(site).size(0).lanes; } \
    SL_INTRINSIC("$T(imageLoad($H0, $1))")                                                          \
    T load(Position position, SL_SITE) const {                                                      \
        return shader::detail::first_channels<T>(use(site).load(position3, 0));                     \
    }                                                                                               \
    SL_INTRINSIC("imageStore($H0, $1, $W2)")                                                        \
    void store(Position position, T value, SL_SITE) const {                                         \
        use(site).store(position3, shader::detail::as_texel(value));                                \
    }
