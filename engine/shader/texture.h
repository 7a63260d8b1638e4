#pragma once

// A texture or sampler that an entry point takes as a parameter is bound to a descriptor of its own. Anywhere else it
// is an index into the bindless tables of descriptor set 0: binding 0 holds sampled images, binding 1 samplers, and
// binding 2 storage images. An index may differ between lanes. texture_shapes.h has the shapes other than 2D.

#include <sprawl/shader/detail/cpu_texels.h>

namespace sprawl {

struct Sampler {
    static constexpr shader::ResourceKind kKind = shader::ResourceKind::sampler;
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

/// An image to read. `T` has one to four floats, ints or uints, as its format does; only floats are filtered.
///
///     load(pixel, mip)                        The pixel must lie inside the level.
///     sample(sampler, uv)                     At level 0, except in a fragment shader, which uses derivatives.
///     sample(sampler, uv, lod)
///     sample_grad(sampler, uv, across, down)  With the changes of `uv` from one pixel to the next.
///     size(mip)
template <class T>
struct Texture2D {
    SPRAWL_TEXTURE(texture, flat)
    SPRAWL_TEXTURE_SIZE(uint2, xy)
    SPRAWL_TEXTURE_LOAD(int2, int3(position, 0))
    SPRAWL_TEXTURE_SAMPLE(float2, float3(place, 0.0f), float2, float3(change, 0.0f))

    /// One channel of the four texels that a bilinear sample mixes, anticlockwise from the lower left.
    template <int Channel = 0>
        requires shader::detail::Filterable<T> && (Channel >= 0 && Channel < math_detail::Traits<T>::kSize)
    float4 gather(Sampler sampler, float2 uv, SL_SITE) const {
        return gather_channel(sampler, uv, Channel, site);
    }

private:
    SL_INTRINSIC("textureGather($S, $2, $3)")
    float4 gather_channel(Sampler sampler, float2 uv, int channel, shader::detail::CallSite site) const {
        return use(site).gather(sampler.index, uv, channel);
    }
};

/// An image to write and read: load(pixel), store(pixel, value) and size(). Channels that `T` lacks are stored as 0,
/// and alpha as 1.
template <class T>
struct RWTexture2D {
    SPRAWL_WRITABLE_TEXTURE(flat, int2, int3(position, 0), uint2, xy)
};

}  // namespace sprawl
