#include <sprawl/format/detail/names.h>
#include <sprawl/format/sources.h>

namespace sprawl::format {

Result<Sources> decode_sources(ByteSpan raw, std::uint32_t placement_count, memory::Pool& pool) {
    detail::Reader reader{raw};
    const detail::StoredNames stored{reader.columns<std::uint32_t>(placement_count), reader.rest()};
    SPRAWL_TRY(reader.finish());
    detail::Arrays arrays = SPRAWL_TRY(detail::Arrays::try_create(pool, stored.loaded_bytes()));
    const std::span<const std::string_view> names = SPRAWL_TRY(stored.load(arrays));
    return Sources{names, arrays.storage()};
}

memory::SharedBytes encode_sources(std::span<const std::string_view> names, memory::Pool& pool) {
    detail::Writer writer{pool};
    detail::write_names(writer, names, pool);
    return writer.finish();
}

}  // namespace sprawl::format
