#include <sprawl/cook/detail/proxy.h>
#include <sprawl/cook/detail/rounding.h>
#include <sprawl/cook/detail/srgb.h>
#include <sprawl/format/second_uv.h>

namespace sprawl::cook::detail {
namespace {

uint tinted(uint colour, uint tint) {
    if (tint == ~0u) return colour;
    float4 product = unpack_unorm4x8(colour) * unpack_unorm4x8(tint);
    for (int lane = 0; lane < 3; ++lane) {
        product[lane] =
            kSrgb.encode(kSrgb.decode(std::uint8_t(colour >> 8 * lane)) * kSrgb.decode(std::uint8_t(tint >> 8 * lane)));
    }
    return pack_unorm4x8(product);
}

}  // namespace

void bake(const PackedSurface& shape, const format::Placement& placement, const SkylineTier& tier,
          std::span<const format::Material> materials, PackedSurface& merged) {
    const float3x3 turn = to_matrix(placement.rotation);
    const float3 scale = placement.scale;
    const bool is_mirrored = scale.x * scale.y * scale.z < 0;
    const float3 normal_scale =
        float3(scale.y * scale.z, scale.z * scale.x, scale.x * scale.y) * (is_mirrored ? -1.0f : 1.0f);
    const Metres3 origin = to_metres(placement.position);
    // In doubles, so that a corner that two nodes share is rounded the same way for both.
    const auto on_grid = [step = double(tier.position_step)](double metres) {
        return float(std::rint(metres / step) * step) + 0.0f;
    };

    const auto first = uint(merged.vertices.size());
    for (const auto& [position, attributes, material] : shape.vertices) {
        const float3 offset = turn * (position * scale);
        const bool takes_tint = (materials[material].flags & (format::kMaterialUntinted | format::kSecondUvAny)) == 0;
        uint colour = takes_tint ? tinted(attributes.colour, placement.tint) : attributes.colour;
        if (has_pattern(materials[material])) {
            colour = format::with_seed(colour, placement.seed ^ format::seed_in(attributes.colour));
        }
        merged.vertices.push_back(
            {{on_grid(origin.x + offset.x), on_grid(origin.y + offset.y), on_grid(origin.z + offset.z)},
             {pack_normal(turn * (format::unpack_normal(attributes.normal) * normal_scale), true), colour,
              pack_uv(attributes.uv, materials[material], true)},
             material});
    }
    for (std::size_t index = 0; index < shape.indices.size(); index += 3) {
        uint3 corners = uint3(shape.indices[index], shape.indices[index + 1], shape.indices[index + 2]) + first;
        if (is_mirrored) corners = {corners.x, corners.z, corners.y};
        if (has_three_corners(merged.vertices[corners.x].position, merged.vertices[corners.y].position,
                              merged.vertices[corners.z].position)) {
            merged.indices.insert(merged.indices.end(), {corners.x, corners.y, corners.z});
        }
    }
}

std::uint64_t estimate_loaded_bytes(const PackedSurface& surface) {
    constexpr std::uint64_t kVertexBytes = sizeof(float3) + sizeof(format::VertexAttributes);
    const std::uint64_t clustered_vertices = std::min(surface.vertices.size() * 7 / 4, surface.indices.size());
    return clustered_vertices * kVertexBytes + surface.indices.size() * 2;
}

NodeSet make_proxy(std::vector<FarSurface> far, std::uint32_t tier, const Aabb& sector_bounds,
                   std::span<const format::Material> materials) {
    const float3 origin =
        round(clamp(sector_bounds.centre(), -kWorldLimitMetres, kWorldLimitMetres - 1)) * float3(1, 0, 1);
    NodeSet proxy{.sources = {""}, .stands_for = sector_bounds};
    std::ranges::stable_sort(far, {}, &FarSurface::kind);
    for (FarSurface& one : far) {
        if (one.surface.indices.empty()) continue;
        if (one.tier != tier) {
            proxy.far.push_back(std::move(one));
            continue;
        }
        for (PackedVertex& vertex : one.surface.vertices) vertex.position -= origin;
        const Level level{one.surface.vertices, std::move(one.surface.indices)};
        proxy.meshes.push_back({.node = {.kind = one.kind,
                                         .mesh = proxy.add_geometry(build_clusters({&level, 1}, materials)),
                                         .streaming_distance = kSkylineTiers[tier].distance},
                                .placement = {.position = translated({}, origin)}});
    }
    return proxy;
}

}  // namespace sprawl::cook::detail
