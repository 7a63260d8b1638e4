#include <sprawl/format/detail/bytes.h>
#include <sprawl/format/sources.h>

namespace sprawl::format {

// The length of every name, then their letters end to end.

Result<Sources> decode_sources(ByteSpan raw, std::uint32_t mesh_node_count, memory::Pool& pool) {
    using detail::Arrays;
    detail::Reader reader{raw};
    const auto lengths = reader.columns<std::uint32_t>(mesh_node_count);
    const ByteSpan letters = reader.rest();
    SPRAWL_TRY(reader.finish());
    Arrays arrays =
        SPRAWL_TRY(Arrays::try_create(pool, lengths.loaded_bytes() + Arrays::bytes_for<char>(letters.size()) +
                                                Arrays::bytes_for<std::string_view>(mesh_node_count)));

    std::string_view text = arrays.copy_text(letters);
    const std::span<std::string_view> names = arrays.take<std::string_view>(mesh_node_count);
    for (auto name = names.begin(); const std::uint32_t length : lengths.load(arrays)) {
        if (length > text.size()) return detail::damaged("a name runs past the end");
        *name++ = {text.data(), length};
        text.remove_prefix(length);
    }
    if (!text.empty()) return detail::damaged("letters follow the last name");
    return Sources{names, arrays.storage()};
}

memory::SharedBytes encode_sources(std::span<const std::string_view> names, memory::Pool& pool) {
    detail::Arrays scratch{pool, detail::Arrays::bytes_for<std::uint32_t>(names.size())};
    const std::span<std::uint32_t> lengths = scratch.take<std::uint32_t>(names.size());
    std::ranges::transform(names, lengths.begin(), [](std::string_view name) { return std::uint32_t(name.size()); });

    detail::Writer writer{pool};
    writer.columns(lengths);
    for (const std::string_view name : names) writer.bytes(std::as_bytes(std::span{name}));
    return writer.finish();
}

}  // namespace sprawl::format
