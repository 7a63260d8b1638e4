#pragma once

// Textures of the other shapes. They have the members of Texture2D and RWTexture2D, with a third coordinate.

#include <sprawl/shader/texture.h>

namespace sprawl {

/// The third coordinate is the layer: a sample takes the nearest.
template <class T>
struct Texture2DArray {
    SPRAWL_TEXTURE(texture, array)
    SPRAWL_TEXTURE_SIZE(uint3, xyz)
    SPRAWL_TEXTURE_LOAD(int3, position)
    SPRAWL_TEXTURE_SAMPLE(float3, place, float2, float3(change, 0.0f))
};

/// The third axis wraps as the second does.
template <class T>
struct Texture3D {
    SPRAWL_TEXTURE(texture, volume)
    SPRAWL_TEXTURE_SIZE(uint3, xyz)
    SPRAWL_TEXTURE_LOAD(int3, position)
    SPRAWL_TEXTURE_SAMPLE(float3, place, float3, change)
};

/// Sampled by a direction of any length, with no seams. The faces are +X, -X, +Y, -Y, +Z and -Z.
template <class T>
struct TextureCube {
    SPRAWL_TEXTURE(texture, cube)
    SPRAWL_TEXTURE_SIZE(uint2, xy)
    SPRAWL_TEXTURE_SAMPLE(float3, place, float3, change)
};

template <class T>
struct Texture2DMS {
    SPRAWL_TEXTURE(texture, multisampled)
    SL_INTRINSIC("$T(textureSize($H0))") uint2 size(SL_SITE) const { return use(site).size(0).xy; }
    SL_INTRINSIC("$T(textureSamples($H0))") uint sample_count(SL_SITE) const { return use(site).size(0).z; }

    SL_INTRINSIC("$T(texelFetch($H0, $1, $2))") T load(int2 position, int sample, SL_SITE) const {
        return shader::detail::first_channels<T>(use(site).load({position, sample}, 0));
    }
};

template <class T>
struct RWTexture2DArray {
    SPRAWL_WRITABLE_TEXTURE(array, int3, position, uint3, xyz)
};

template <class T>
struct RWTexture3D {
    SPRAWL_WRITABLE_TEXTURE(volume, int3, position, uint3, xyz)
};

/// The third coordinate is the face. HLSL has no such type.
template <class T>
struct RWTextureCube {
    SPRAWL_WRITABLE_TEXTURE(cube, int3, position, uint2, xy)
};

/// Not every device has these.
template <class T>
struct RWTexture2DMS {
    SPRAWL_TEXTURE(writable_texture, multisampled)
    SL_INTRINSIC("$T(imageSize($H0))") uint2 size(SL_SITE) const { return use(site).size(0).xy; }

    SL_INTRINSIC("$T(imageLoad($H0, $1, $2))") T load(int2 position, int sample, SL_SITE) const {
        return shader::detail::first_channels<T>(use(site).load({position, sample}, 0));
    }
    SL_INTRINSIC("imageStore($H0, $1, $2, $W3)") void store(int2 position, int sample, T value, SL_SITE) const {
        use(site).store({position, sample}, shader::detail::as_texel(value));
    }
};

}  // namespace sprawl
