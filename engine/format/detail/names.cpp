#include <sprawl/format/detail/names.h>

namespace sprawl::format::detail {

std::size_t StoredNames::loaded_bytes() const {
    return lengths.loaded_bytes() + Arrays::bytes_for<char>(letters.size()) +
           Arrays::bytes_for<std::string_view>(lengths.size());
}

Result<std::span<const std::string_view>> StoredNames::load(Arrays& arrays) const {
    std::string_view text = arrays.copy_text(letters);
    const std::span<std::string_view> names = arrays.take<std::string_view>(lengths.size());
    for (auto name = names.begin(); const std::uint32_t length : lengths.load(arrays)) {
        if (length > text.size()) return damaged("a name runs past the end");
        *name++ = {text.data(), length};
        text.remove_prefix(length);
    }
    if (!text.empty()) return damaged("letters follow the last name");
    return names;
}

void write_names(Writer& writer, std::span<const std::string_view> names, memory::Pool& pool) {
    Arrays scratch{pool, Arrays::bytes_for<std::uint32_t>(names.size())};
    const std::span<std::uint32_t> lengths = scratch.take<std::uint32_t>(names.size());
    std::ranges::transform(names, lengths.begin(), [](std::string_view name) { return std::uint32_t(name.size()); });
    writer.columns(lengths);
    for (const std::string_view name : names) writer.bytes(std::as_bytes(std::span{name}));
}

}  // namespace sprawl::format::detail
