// Texture reads and writes on the CPU, by Vulkan's rules.

#include <sprawl/math/functions.h>
#include <sprawl/shader/detail/running_dispatch.h>
#include <sprawl/shader/texture.h>

namespace sprawl::shader::detail {
namespace {

const CpuImage& image_at(uint index) {
    if (index >= current_images().size())
        abandon_dispatch(Text<64>{"uses image ", index, ", which is not in the table"});
    return current_images()[index];
}

int2 level_size(const CpuImage& image, int mip) { return max(int2(image.size) >> mip, 1); }

float4& texel_at(const CpuImage& image, int2 position, int mip) {
    if (mip < 0 || uint(mip) >= image.mip_count)
        abandon_dispatch(Text<64>{"uses mip level ", mip, " of ", image.mip_count});
    const int2 size = level_size(image, mip);
    std::size_t index = std::size_t(position.y) * size.x + position.x;
    for (int larger = 0; larger < mip; ++larger)
        index += std::size_t(level_size(image, larger).x) * level_size(image, larger).y;
    if (clamp(position, 0, size - 1) != position || index >= image.texels.size()) {
        abandon_dispatch(
            Text<128>{"uses texel (", position.x, ", ", position.y, ") of an image of ", size.x, " by ", size.y});
    }
    return image.texels[index];
}

Wrap wrap_of(uint sampler, int axis) {
    if (sampler < kFirstAnisotropicSampler) return sampler == kLinearRepeat.index ? Wrap::repeat : Wrap::clamp;
    const uint wraps = sampler - kFirstAnisotropicSampler;
    return Wrap(axis == 0 ? wraps % kWrapCount : wraps / kWrapCount);
}

int wrapped(int position, int size, Wrap wrap) {
    if (wrap == Wrap::clamp) return clamp(position, 0, size - 1);
    const int period = wrap == Wrap::mirror ? 2 * size : size;
    const int phase = (position % period + period) % period;
    return phase < size ? phase : period - 1 - phase;
}

float4 filter_level(const CpuImage& image, uint sampler, float2 uv, int mip) {
    const int2 size = level_size(image, mip);
    const auto tap = [&](int2 position) {
        return texel_at(
            image, {wrapped(position.x, size.x, wrap_of(sampler, 0)), wrapped(position.y, size.y, wrap_of(sampler, 1))},
            mip);
    };
    if (sampler == kNearestClamp.index) return tap(int2(floor(uv * float2(size))));
    const float2 centres = uv * float2(size) - 0.5f;
    const int2 corner(floor(centres));
    const float2 share = frac(centres);
    return lerp(lerp(tap(corner), tap(corner + int2{1, 0}), share.x),
                lerp(tap(corner + int2{0, 1}), tap(corner + 1), share.x), share.y);
}

}  // namespace

float4 load_texel(uint image, int2 position, int mip) { return texel_at(image_at(image), position, mip); }

void store_texel(uint image, int2 position, float4 value) { texel_at(image_at(image), position, 0) = value; }

float4 sample_level(uint image, uint sampler, float2 uv, float lod) {
    if (sampler >= kSamplerCount) abandon_dispatch(Text<64>{"uses sampler ", sampler, ", which does not exist"});
    const CpuImage& source = image_at(image);
    const float level = clamp(lod, 0, float(source.mip_count - 1));
    if (sampler == kNearestClamp.index) return filter_level(source, sampler, uv, int(ceil(level - 0.5f)));
    const float4 finer = filter_level(source, sampler, uv, int(level));
    return frac(level) == 0 ? finer : lerp(finer, filter_level(source, sampler, uv, int(level) + 1), frac(level));
}

float4 sample_gradients(uint image, uint sampler, float2 uv, float2 ddx, float2 ddy) {
    const float2 size(image_at(image).size);
    return sample_level(image, sampler, uv, log2(max(length(ddx * size), length(ddy * size))));
}

}  // namespace sprawl::shader::detail
