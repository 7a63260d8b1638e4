#include <sprawl/format/geometry.h>
#include <sprawl/format/texture_part.h>
#include <sprawl/world/detail/payload.h>

namespace sprawl::world::detail {

using format::PartKind;
using memory::pools::streaming;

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
    payload.textures = find_texture_users(payload.upload.span(), *manifest);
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
