#include <sprawl/format/geometry.h>
#include <sprawl/format/second_uv.h>
#include <sprawl/memory/pools.h>
#include <sprawl/world/detail/texture_users.h>

namespace sprawl::world::detail {
namespace {

using memory::pools::streaming;

/// Each is twice the sum over the triangles of one material.
struct Areas {
    std::uint32_t material;
    double surface = 0;
    double uv = 0;
    double second_uv = 0;  ///< Means nothing unless the material has one.
};

double area_between(float2 one, float2 other) { return std::abs(double(one.x) * other.y - double(one.y) * other.x); }

/// In order of material.
void measure(const format::MeshView& mesh, Vector<Areas>& all) {
    all.clear();
    for (const format::Cluster& cluster : mesh.clusters) {
        for (const uint triangle : mesh.triangles.subspan(cluster.first_triangle, cluster.triangle_count)) {
            const uint material = cluster.first_material + format::triangle_material_offset(triangle);
            auto areas = std::ranges::lower_bound(all, material, {}, &Areas::material);
            if (areas == all.end() || areas->material != material) areas = all.insert(areas, Areas{material});
            const uint3 corners = format::triangle_corners(triangle) + cluster.first_vertex;
            const float3 position = mesh.positions[corners.x];
            const float2 uv = mesh.attributes[corners.x].uv;
            areas->surface += length(cross(mesh.positions[corners.y] - position, mesh.positions[corners.z] - position));
            areas->uv += area_between(mesh.attributes[corners.y].uv - uv, mesh.attributes[corners.z].uv - uv);
            const auto second = [&](uint corner) { return format::second_uv_in(mesh.attributes[corner].colour); };
            areas->second_uv +=
                area_between(second(corners.y) - second(corners.x), second(corners.z) - second(corners.x));
        }
    }
}

}  // namespace

TextureList find_texture_users(std::span<const std::byte> meshes, const format::Manifest& manifest) {
    TextureList users{streaming};
    if (manifest.textures.empty()) return users;
    Vector<Areas> all{streaming};
    format::for_each_mesh(meshes, [&](const format::MeshView& mesh) {
        const auto offset = std::uint32_t(reinterpret_cast<const std::byte*>(&mesh.header) - meshes.data());
        measure(mesh, all);
        for (const Areas& areas : all) {
            const format::Material& material = manifest.materials[areas.material];
            for (uint index = 0; const format::TextureUse* map : format::maps_of(material)) {
                const bool is_second = (material.flags & format::second_uv_flag(index++)) != 0;
                if (map->texture == format::kNoTexture) continue;
                // Triangles that each take one swatch of a palette have no area in it, and need its finest mip.
                constexpr double kLongest = 1e9;
                const double repeats =
                    (is_second ? areas.second_uv : areas.uv) * area_between(map->u_axis, map->v_axis);
                const double span = repeats > 0 ? std::sqrt(areas.surface / repeats) : kLongest;
                users.push_back({offset, map->texture, float(span < kLongest ? span : kLongest)});
            }
        }
    });
    return users;
}

}  // namespace sprawl::world::detail
