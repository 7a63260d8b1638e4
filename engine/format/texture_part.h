// A part `texture/N`, which unpacks straight to texture.h's layout. The rules in archive.h apply.
#pragma once

#include <sprawl/format/archive.h>
#include <sprawl/format/texture.h>

namespace sprawl::format {

/// Checks that `raw` is a whole texture. It is then uploaded as it is, so there is no copy.
[[nodiscard]] Result<TextureHeader> check_texture(ByteSpan raw);

}  // namespace sprawl::format
