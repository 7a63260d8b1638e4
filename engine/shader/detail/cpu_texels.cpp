// Texture reads and writes on the CPU, by Vulkan's rules.

#include <sprawl/math/functions.h>
#include <sprawl/shader/detail/group_runner.h>
#include <sprawl/shader/texture.h>

namespace sprawl::shader::detail {
namespace {

constexpr std::array kShapeNames{"a 2D image", "an array", "a 3D image", "a cube", "a multisampled image"};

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

/// The directions of a face's right, down and outwards.
struct Face {
    float3 right, down, out;

    /// From 0 to 1 across the face.
    [[nodiscard]] float2 uv_of(float3 way) const {
        return float2(dot(way, right), dot(way, down)) / dot(way, out) * 0.5f + 0.5f;
    }
};
constexpr Face kFaces[] = {{{0, 0, -1}, {0, -1, 0}, {1, 0, 0}}, {{0, 0, 1}, {0, -1, 0}, {-1, 0, 0}},
                           {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},   {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
                           {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}},  {{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}}};

int face_of(float3 way) {
    const float3 size = abs(way);
    const int axis = size.z >= max(size.x, size.y) ? 2 : size.y >= size.x ? 1 : 0;
    return 2 * axis + (way[axis] < 0 ? 1 : 0);
}

class Reader {
public:
    explicit Reader(const TextureUse& use, uint sampler = 0) : site_{use.site}, sampler_{sampler} {
        const std::span<const CpuImage> images = GroupRunner::current().options().images;
        if (use.image >= images.size()) abandon("uses image ", use.image, ", which is not in the table");
        if (sampler >= kSamplerCount) abandon("uses sampler ", sampler, ", which does not exist");
        image_ = images[use.image];
        if (image_.shape != use.shape) {
            abandon("uses ", kShapeNames[std::to_underlying(image_.shape)], " as ",
                    kShapeNames[std::to_underlying(use.shape)]);
        }
    }

    [[nodiscard]] int3 size(int mip) const {
        if (mip < 0 || uint(mip) >= image_.mip_count) abandon("uses mip level ", mip, " of ", image_.mip_count);
        return max(int3(int2(image_.size) >> mip, int(image_.layers) >> (is(Shape::volume) ? mip : 0)), 1);
    }

    [[nodiscard]] float4& texel(int3 position, int mip) const {
        const int3 sides = size(mip);
        std::size_t index = (std::size_t(position.z) * sides.y + position.y) * sides.x + position.x;
        for (int larger = 0; larger < mip; ++larger)
            index += std::size_t(size(larger).x) * size(larger).y * size(larger).z;
        if (clamp(position, 0, sides - 1) == position && index < image_.texels.size()) return image_.texels[index];
        if (is(Shape::flat))
            abandon("uses texel (", position.x, ", ", position.y, ") of an image of ", sides.x, " by ", sides.y);
        abandon("uses texel (", position.x, ", ", position.y, ", ", position.z, ") of an image of ", sides.x, " by ",
                sides.y, " by ", sides.z);
    }

    /// A texel that may lie beyond an edge.
    [[nodiscard]] float4 tap(int3 position, int mip) const {
        const int3 sides = size(mip);
        if (is(Shape::cube) && !is_nearest()) return cube_tap(position, mip);
        for (int axis = 0; axis < (is(Shape::volume) ? 3 : 2); ++axis)
            position[axis] = wrapped(position[axis], sides[axis], wrap_of(sampler_, axis));
        return texel(position, mip);
    }

    [[nodiscard]] float4 filter(float3 place, float lod) const {
        const float level = is_nan(lod) ? 0.0f : clamp(lod, 0, float(image_.mip_count - 1));
        if (is_nearest()) return filter_level(place, int(ceil(level - 0.5f)));
        const float4 finer = filter_level(place, int(level));
        return frac(level) == 0 ? finer : lerp(finer, filter_level(place, int(level) + 1), frac(level));
    }

    /// How many texels of the largest level a change of `place` crosses.
    [[nodiscard]] float texels_crossed(float3 place, float3 change) const {
        const float3 sides(size(0));
        if (!is(Shape::cube)) return length(change * float3(float2(sides.xy), is(Shape::volume) ? sides.z : 0.0f));
        const Face& face = kFaces[face_of(place)];
        const float2 sideways = float2(dot(change, face.right), dot(change, face.down)) -
                                (face.uv_of(place) * 2.0f - 1.0f) * dot(change, face.out);
        return length(sideways) / dot(place, face.out) * 0.5f * sides.x;
    }

private:
    [[noreturn]] void abandon(const auto&... pieces) const {
        GroupRunner::current().abandon(site_, Text<160>{pieces...});
    }
    [[nodiscard]] bool is(Shape shape) const { return image_.shape == shape; }
    [[nodiscard]] bool is_nearest() const { return sampler_ == kNearestClamp.index; }

    /// Beyond an edge lies the next face, and beyond a corner the mean of the three texels that meet there.
    [[nodiscard]] float4 cube_tap(int3 position, int mip) const {
        const int side = size(mip).x;
        const int3 inside{clamp(int2(position.xy), 0, side - 1), position.z};
        if (inside == position) return texel(position, mip);
        if (inside.x != position.x && inside.y != position.y) {
            return (texel(inside, mip) + cube_tap({position.x, inside.y, position.z}, mip) +
                    cube_tap({inside.x, position.y, position.z}, mip)) /
                   3.0f;
        }
        const Face& face = kFaces[position.z];
        const float2 flat = (float2(int2(position.xy)) + 0.5f) / float(side) * 2.0f - 1.0f;
        const float3 way = face.out + face.right * flat.x + face.down * flat.y;
        const int next = face_of(way);
        return texel({clamp(int2(kFaces[next].uv_of(way) * float(side)), 0, side - 1), next}, mip);
    }

    [[nodiscard]] float4 filter_level(float3 place, int mip) const {
        const float3 sides(size(mip));
        float3 texels = place * sides;
        if (is(Shape::cube)) {
            const int face = face_of(place);
            texels = {kFaces[face].uv_of(place) * sides.x, float(face) + 0.5f};
        } else if (!is(Shape::volume)) {
            texels.z = clamp(round(place.z), 0, sides.z - 1) + 0.5f;
        }
        if (is_nearest()) return tap(int3(floor(texels)), mip);
        const int3 corner(floor(texels - 0.5f));
        const float3 share = frac(texels - 0.5f);
        const auto row = [&](int y, int z) {
            return lerp(tap(corner + int3{0, y, z}, mip), tap(corner + int3{1, y, z}, mip), share.x);
        };
        const float4 near = lerp(row(0, 0), row(1, 0), share.y);
        return is(Shape::volume) ? lerp(near, lerp(row(0, 1), row(1, 1), share.y), share.z) : near;
    }

    CpuImage image_;
    CallSite site_;
    uint sampler_;
};

}  // namespace

uint3 TextureUse::size(int mip) const { return uint3(Reader{*this}.size(mip)); }

float4 TextureUse::load(int3 position, int mip) const { return Reader{*this}.texel(position, mip); }

void TextureUse::store(int3 position, float4 value) const {
    if (!current_invocation().is_helper) Reader{*this}.texel(position, 0) = value;
}

float4 TextureUse::sample(uint sampler, float3 place) const {
    if (GroupRunner::current().program().stage != Stage::fragment) return sample_level(sampler, place, 0);
    const Derivatives changes = meet_quad({place, 0.0f}, site);
    return sample_gradients(sampler, place, changes.across.xyz, changes.down.xyz);
}

float4 TextureUse::sample_level(uint sampler, float3 place, float lod) const {
    return Reader{*this, sampler}.filter(place, lod);
}

float4 TextureUse::sample_gradients(uint sampler, float3 place, float3 across, float3 down) const {
    const Reader reader{*this, sampler};
    return reader.filter(place, log2(max(reader.texels_crossed(place, across), reader.texels_crossed(place, down))));
}

float4 TextureUse::gather(uint sampler, float2 uv, int channel) const {
    const Reader reader{*this, sampler};
    const int2 corner(floor(uv * float2(int2(reader.size(0).xy)) - 0.5f));
    const auto at = [&](int x, int y) { return reader.tap({corner + int2{x, y}, 0}, 0)[channel]; };
    return {at(0, 1), at(1, 1), at(1, 0), at(0, 0)};
}

}  // namespace sprawl::shader::detail
