// Stacks the library's tilings under their masks. docs/materials.md explains the blend.
#pragma once

#include <sprawl/render/detail/common/maps.h>
#include <sprawl/render/detail/common/noise.h>
#include <sprawl/render/detail/materials/library/slots.h>

namespace sprawl::render {

inline Ptr<const format::MaterialLayer> layers_of(Ptr<const format::Material> material) {
    constexpr uint kOffset = __builtin_offsetof(format::Material, layers);
    return material.at_byte<const format::MaterialLayer>(kOffset);
}

/// How the layers lie on a surface. All is in metres.
struct LayerPlane {
    float2 place;
    float2 long_side;  ///< Of the pixel.
    float2 short_side;
    float3 right;
    float3 up;
    float footprint;
    bool is_anisotropic = true;
};

inline LayerPlane layer_plane(Ptr<const format::Material> material, const SurfacePoint& point) {
    const float3 normal = point.face_normal;
    if ((material->flags & format::kMaterialLayersOnUv) != 0u) {
        return {point.uv,
                point.uv_dx,
                point.uv_dy,
                across(point.u_step, normal),
                across(point.v_step, normal),
                sqrt(length(point.uv_dx) * length(point.uv_dy))};
    }
    const bool is_level = abs(normal.y) > 0.97f;
    const float3 right = is_level ? float3(1.0f, 0.0f, 0.0f) : normalize(float3(normal.z, 0.0f, -normal.x));
    const float3 up = is_level ? float3(0.0f, 0.0f, 1.0f) : cross(normal, right);
    // A road runs on from one node to the next. Anything else takes its layers with it.
    const bool is_road =
        material->pattern == format::Pattern::asphalt || material->pattern == format::Pattern::road_paint;
    const float2 place =
        is_road && is_level ? point.ground : float2(dot(point.from_node, right), dot(point.from_node, up));
    const float2 sight = normalize(float2(dot(point.to_eye, right), dot(point.to_eye, up)) + 1e-6f);
    // No more than four to one, since each step of anisotropy is another read of every image.
    const float squash = sqrt(max(dot(point.to_eye, normal), 0.01f));
    return {place,
            sight * (point.footprint / squash),
            float2(-sight.y, sight.x) * (point.footprint * max(squash, 0.25f / squash)),
            right,
            up,
            point.footprint};
}

/// The two images of a tiling at one point; slots.h says what they hold.
struct TilingTexel {
    float4 colour;
    float4 relief;
};

inline TilingTexel read_tiling(FramePtr frame, format::Tiling tiling, const LayerPlane& plane, float scale,
                               float2 offset) {
    const Sampler sampler = plane.is_anisotropic ? anisotropic_sampler(Wrap::repeat, Wrap::repeat) : kLinearRepeat;
    const float2 uv = plane.place * scale + offset;
    const float2 along = (plane.is_anisotropic ? plane.long_side : float2(plane.footprint, 0.0f)) * scale;
    const float2 athwart = plane.short_side * scale;
    return {library_image(frame, colour_slot(tiling)).sample_grad(sampler, uv, along, athwart),
            library_image(frame, relief_slot(tiling)).sample_grad(sampler, uv, along, athwart)};
}

inline TilingTexel mixed(const TilingTexel& one, const TilingTexel& other, float share) {
    return {lerp(one.colour, other.colour, share), lerp(one.relief, other.relief, share)};
}

inline float2 random_offset(uint bits) { return unpack_unorm2x16(scramble(bits)); }

/// No repeat shows: each block of a lattice takes a block of the tile at random, and any other surface is moved by
/// another offset between each two contours of `wander`, a noise.
inline TilingTexel sample_tiling(FramePtr frame, format::Tiling tiling, const LayerPlane& plane, float size,
                                 float wander) {
    const TilingTexel mean{float4(0.5f), float4(0.5f, 0.5f, 0.5f, 1.0f)};
    const float detail = saturate(2.0f - 16.0f * plane.footprint / size);
    if (detail == 0.0f) return mean;
    const Lattice lattice = lattice_of(tiling);
    const bool has_blocks = lattice.blocks.x > 0.0f;
    const uint region = uint(wander * 6.0f);
    float2 offset =
        random_offset(has_blocks ? scramble(9u, int2(floor(lattice.place_of(plane.place / size)))) : region);
    if (has_blocks) {
        // Two rows at a time, so that the stagger stays.
        const float2 steps = float2(lattice.blocks.x, max(0.5f * lattice.blocks.y, 1.0f));
        offset = floor(offset * steps) / steps;
    }
    TilingTexel texel = read_tiling(frame, tiling, plane, 1.0f / size, offset);
    const float onwards = has_blocks ? 0.0f : smoothstep(0.8f, 1.0f, frac(wander * 6.0f));
    if (onwards > 0.0f) {
        texel = mixed(texel, read_tiling(frame, tiling, plane, 1.0f / size, random_offset(region + 1u)), onwards);
    }
    return mixed(mean, texel, detail);
}

struct MaskValue {
    float value;
    float spread;  ///< Of the values within the pixel.
};

/// Rectangles, of which `coverage` of the cells have one. The value crosses the layer's threshold at their edges.
inline MaskValue patch_mask(float2 place, float frequency, float coverage, float footprint) {
    const float2 cells = frequency * float2(1.0f, 2.0f);
    const float2 scaled = place * cells;
    const uint cell = scramble(13u, int2(floor(scaled)) & (int2(cells * kPatternPeriod) - 1));
    const float4 edges = 0.05f + 0.35f * four_units(scramble(cell));
    const float2 inside =
        min(frac(scaled) - float2(edges.x, edges.y), 1.0f - frac(scaled) - float2(edges.z, edges.w)) / cells;
    const float steepness = 20.0f * frequency;
    const float ramp = to_unit(cell) < coverage ? clamp(min_lane(inside) * steepness, -1.0f, 1.0f) : -1.0f;
    return {1.0f - coverage + ramp, min(footprint * steepness, 1.0f)};
}

/// `painted` is the mask map's texel.
inline MaskValue mask_at(Ptr<const format::MaterialLayer> layer, const SurfacePoint& point, const LayerPlane& plane,
                         float3 painted, float3 vertex_colour) {
    using format::Mask;
    const Mask mask = layer->mask;
    if (mask == Mask::everywhere) return {1.0f, 0.0f};
    if (mask == Mask::upward) return {saturate(point.face_normal.y), 0.0f};
    if (mask <= Mask::vertex_blue) {
        const float3 channels = mask <= Mask::map_blue ? painted : vertex_colour;
        return {channels[int(uint(mask) - uint(Mask::map_red)) % 3], 0.0f};
    }
    const float size = layer->mask_size;
    const float lowness = 1.0f - point.from_node.y / size;
    if (mask == Mask::low && lowness < -1.0f) return {lowness, 0.0f};
    // A power of two, so that a road has no seam where its coordinates wrap.
    const float frequency = clamp(exp2(round(-log2(size))), 1.0f / 256.0f, 64.0f);
    if (mask == Mask::patches) return patch_mask(plane.place, frequency, layer->coverage, plane.footprint);
    const float2 place =
        plane.place * float2(1.0f, mask == Mask::streaks ? 0.0625f : 1.0f) + 37.3f * float(uint(layer->surface));
    const float noise = filtered_noise(place, frequency, plane.footprint).x +
                        0.5f * filtered_noise(place, 4.0f * frequency, plane.footprint).y;
    if (mask == Mask::low) return {lowness + 0.5f * noise, 0.0f};
    return {0.5f + noise, 0.8f * saturate(1.5f * frequency * plane.footprint - 0.3f)};
}

/// Gives the height of the top of the stack, from -0.5 to 0.5.
inline float apply_layers(FramePtr frame, Ptr<const format::Material> material, const SurfacePoint& point,
                          float3 vertex_colour, bool is_anisotropic, Surface& surface) {
    const uint count = material->layer_count;
    if (count == 0u) return 0.0f;
    LayerPlane plane = layer_plane(material, point);
    plane.is_anisotropic = is_anisotropic;
    const float3 own_colour = surface.albedo;
    const float3 painted = float3(sample_map(frame, material->mask_map, point).xyz);
    const float wander = value_noise(plane.place, 0.25f).z;
    float3 relief = float3(0.0f);  // Two slopes and the height.
    float openness = 1.0f;
    for (uint index = 0; index < count; ++index) {
        const Ptr<const format::MaterialLayer> layer = layers_of(material) + index;
        const MaskValue mask = mask_at(layer, point, plane, painted, vertex_colour);
        const float size = layer->size;
        const float grain = layer->grain;
        const float settling = layer->settling;
        // Heights too fine to see still fray the edge.
        const float fray = 0.4f * (abs(grain) + abs(settling)) * saturate(64.0f * plane.footprint / size);
        const float edge = max(layer->softness + mask.spread + fray, 1e-3f);
        const float excess = mask.value - (1.0f - layer->coverage) - settling * relief.z;
        if (excess + 0.5f * (abs(grain) + edge) <= 0.0f) continue;

        // The repeats of a film do not show.
        const TilingTexel texel =
            sample_tiling(frame, layer->surface, plane, size, layer->opacity < 1.0f ? 0.0f : wander);
        const float height = texel.relief.z - 0.5f;
        const float presence = saturate(0.5f + (excess + grain * height) / edge);
        const float share = presence * layer->opacity;
        const float3 colour =
            layer->tint * lerp(float3(1.0f), own_colour, layer->inherit) * float3(texel.colour.xyz) * 2.0f;
        surface.albedo = lerp(surface.albedo, colour, share);
        surface.roughness = lerp(surface.roughness, saturate(layer->roughness + texel.colour.w - 0.5f), share);
        surface.metallic = lerp(surface.metallic, layer->metallic, share);
        openness = lerp(openness, texel.relief.w, share);
        relief = lerp(relief, float3((float2(texel.relief.xy) * 2.0f - 1.0f) * layer->relief, height), share);
    }
    surface.occlusion *= openness;
    surface.normal = normalize(surface.normal - plane.right * relief.x - plane.up * relief.y);
    return relief.z;
}

}  // namespace sprawl::render
