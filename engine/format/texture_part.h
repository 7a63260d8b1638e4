// A part `texture/N`, which unpacks straight to texture.h's layout. The rules in archive.h apply.
#pragma once

#include <sprawl/format/manifest.h>

namespace sprawl::format {

/// Checks that `raw` is a whole texture. It is then uploaded as it is, so there is no copy.
[[nodiscard]] Result<TextureHeader> check_texture(ByteSpan raw);
/// The same, and that it is the one which the manifest lists as `texture/part`.
[[nodiscard]] Result<TextureHeader> check_texture(ByteSpan raw, std::uint32_t part, const Manifest& manifest);

[[nodiscard]] bool is_valid(const TextureHeader& header);

}  // namespace sprawl::format
