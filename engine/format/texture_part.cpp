#include <sprawl/format/detail/bytes.h>
#include <sprawl/format/texture_part.h>

namespace sprawl::format {

Result<TextureHeader> check_texture(ByteSpan raw) {
    detail::Reader reader{raw};
    const auto header = reader.record<TextureHeader>();
    const auto [shorter, longer] = std::minmax(header.width, header.height);
    if (shorter == 0 || longer > kMaxTextureSide || header.mip_count == 0 ||
        header.mip_count > std::uint32_t(std::bit_width(longer)) || header.encoding > TextureEncoding::rgba8_srgb) {
        return detail::damaged("its size or encoding is impossible");
    }
    for (std::uint32_t mip = 0; mip < header.mip_count; ++mip) reader.bytes(mip_bytes(header, mip));
    SPRAWL_TRY(reader.finish());
    return header;
}

}  // namespace sprawl::format
