#include <sprawl/format/geometry.h>
#include <sprawl/format/texture_part.h>
#include <sprawl/world/detail/payload.h>

namespace sprawl::world::detail {
namespace {

using format::PartKind;
using memory::pools::streaming;

TextureList textures_of(std::span<const std::byte> meshes, const format::Manifest& manifest) {
    TextureList textures{streaming};
    if (manifest.textures.empty()) return textures;

    Vector<BitWord> materials(words_for(manifest.materials.size()), 0, streaming);
    format::for_each_mesh(meshes, [&](const format::MeshView& mesh) {
        for (const format::Cluster& cluster : mesh.clusters) {
            for (const uint triangle : mesh.triangles.subspan(cluster.first_triangle, cluster.triangle_count)) {
                set_bit(materials, cluster.first_material + format::triangle_material_offset(triangle));
            }
        }
    });
    Vector<BitWord> used(words_for(manifest.textures.size()), 0, streaming);
    for_each_bit(materials, [&](std::uint32_t index) {
        for (const format::TextureUse* map : format::maps_of(manifest.materials[index])) {
            if (map->texture != format::kNoTexture) set_bit(used, map->texture);
        }
    });
    for_each_bit(used, [&](std::uint32_t texture) { textures.push_back(texture); });
    return textures;
}

}  // namespace

Result<Payload> PayloadDecoder::operator()(format::PartName name, memory::SharedBytes raw) const {
    Payload payload;
    if (name.kind == PartKind::texture) {
        SPRAWL_TRY(format::check_texture(raw.span(), name.index, *manifest));
        payload.upload = std::move(raw);
        return payload;
    }
    if (name.kind == PartKind::mesh) {
        payload.upload = SPRAWL_TRY(format::decode_library_mesh(raw.span(), name.index, *manifest, streaming));
    } else {
        format::Sector sector =
            SPRAWL_TRY(format::decode_sector(raw.span(), name.index, *manifest, streaming, streaming));
        payload.upload = std::move(sector.geometry);
        payload.sector = SPRAWL_TRY(ResidentSector::create(std::move(sector), manifest->sectors[name.index]));
    }
    payload.textures = textures_of(payload.upload.span(), *manifest);
    return payload;
}

std::size_t loading_bytes(const format::Part& part, const format::Manifest& manifest) {
    constexpr std::size_t kDecompressorBytes = 192_KiB;
    std::size_t bytes = kDecompressorBytes + part.stored_bytes + part.raw_bytes;
    if (part.name.kind == PartKind::mesh) bytes += manifest.meshes[part.name.index].loaded_bytes;
    if (part.name.kind == PartKind::sector) {
        const format::SectorInfo& sector = manifest.sectors[part.name.index];
        bytes += sector.geometry_bytes + ResidentSector::bytes_for(sector);
    }
    return bytes;
}

}  // namespace sprawl::world::detail
