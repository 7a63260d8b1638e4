// A part `sources/N`: where each placement of a sector came from, such as "way/123". The rules in archive.h apply.
#pragma once

#include <sprawl/format/archive.h>

#include <string_view>

namespace sprawl::format {

struct Sources {
    std::span<const std::string_view> names;  ///< In the order of Sector::placements.
    memory::SharedBytes storage;
};

[[nodiscard]] Result<Sources> decode_sources(ByteSpan raw, std::uint32_t placement_count, memory::Pool& pool);
[[nodiscard]] memory::SharedBytes encode_sources(std::span<const std::string_view> names, memory::Pool& pool);

}  // namespace sprawl::format
