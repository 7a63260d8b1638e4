#include <sprawl/cook/detail/parallel.h>
#include <sprawl/cook/detail/part_files.h>

namespace sprawl::cook::detail {

Result<format::PackedPart> pack(format::ByteSpan raw, int effort) { return format::pack_part(raw, effort, pool()); }

Result<format::PackedPart> read_packed(const File& file, const format::Part& part) {
    format::PackedPart packed{part, SPRAWL_TRY(memory::SharedBytes::try_allocate(pool(), part.stored_bytes))};
    SPRAWL_TRY(file.read(part.offset, packed.stored.span()));
    return packed;
}

Result<format::Part> Scratch::put(const format::PackedPart& packed) {
    format::Part part = packed.part;
    part.offset = end_.fetch_add(part.stored_bytes);
    SPRAWL_TRY(file_.write(part.offset, packed.stored.span()));
    return part;
}

Result<> ArchiveWriter::append(format::PartKind kind, const format::PackedPart& packed) {
    std::vector<format::Part>& of_kind = parts_[std::to_underlying(kind)];
    format::Part part = packed.part;
    part.name = {kind, std::uint32_t(of_kind.size())};
    part.offset = std::exchange(end_, end_ + part.stored_bytes);
    of_kind.push_back(part);
    return file_.write(part.offset, packed.stored.span());
}

Result<> ArchiveWriter::finish() {
    const auto listed = parts_ | std::views::join | std::ranges::to<std::vector>();
    const format::PackedPart packed = SPRAWL_TRY(pack(format::encode_part_table(listed, pool()).span()));
    SPRAWL_TRY(append(format::PartKind::table, packed));
    const format::Part& table = parts_[std::to_underlying(format::PartKind::table)].front();
    return file_.write(0, format::encode_header({.file_bytes = end_, .table = table}));
}

}  // namespace sprawl::cook::detail
