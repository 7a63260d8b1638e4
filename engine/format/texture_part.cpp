#include <sprawl/format/detail/bytes.h>
#include <sprawl/format/texture_part.h>

namespace sprawl::format {

bool is_valid(const TextureHeader& header) {
    const auto [shorter, longer] = std::minmax(header.width, header.height);
    return shorter > 0 && longer <= kMaxTextureSide && header.mip_count > 0 &&
           header.mip_count <= std::uint32_t(std::bit_width(longer)) && header.encoding <= TextureEncoding::rgba8_srgb;
}

Result<TextureHeader> check_texture(ByteSpan raw) {
    detail::Reader reader{raw};
    const auto header = reader.record<TextureHeader>();
    if (!is_valid(header)) return detail::damaged("its size or encoding is impossible");
    reader.bytes(texel_bytes(header));
    SPRAWL_TRY(reader.finish());
    return header;
}

Result<TextureHeader> check_texture(ByteSpan raw, std::uint32_t part, const Manifest& manifest) {
    const TextureHeader header = SPRAWL_TRY(check_texture(raw));
    const TextureInfo& listed = manifest.textures[texture_of_part(manifest, part)];
    if (header != from_mip(listed.header, part - listed.first_part)) {
        return detail::damaged("it is not the size that the manifest lists");
    }
    return header;
}

}  // namespace sprawl::format
