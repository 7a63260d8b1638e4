// A list of names as stored: the length of each, then their letters end to end.
#pragma once

#include <sprawl/format/detail/bytes.h>

#include <string_view>

namespace sprawl::format::detail {

struct StoredNames {
    Columns<std::uint32_t> lengths;
    ByteSpan letters;

    [[nodiscard]] std::size_t loaded_bytes() const;
    [[nodiscard]] Result<std::span<const std::string_view>> load(Arrays& arrays) const;
};

void write_names(Writer& writer, std::span<const std::string_view> names, memory::Pool& pool);

}  // namespace sprawl::format::detail
