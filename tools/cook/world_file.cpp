#include <sprawl/cook/detail/parallel.h>
#include <sprawl/cook/world_file.h>
#include <sprawl/format/geometry.h>

namespace sprawl::cook {

using detail::pool;
using format::ByteSpan;
using format::PartKind;

Result<WorldFile> WorldFile::open(const std::filesystem::path& path) {
    WorldFile world{SPRAWL_TRY(File::open(path))};
    const std::uint64_t size = world.file_.size();
    std::vector<std::byte> start(std::min(size, format::kHeaderBytes));
    SPRAWL_TRY(world.file_.read(0, start));
    world.header_ = SPRAWL_TRY(in(format::decode_header(start, size), world.name()));
    world.table_ = SPRAWL_TRY(world.read(
        {PartKind::table}, [&](ByteSpan raw) { return format::decode_part_table(raw, world.header_, pool()); }));
    return world;
}

Result<memory::SharedBytes> WorldFile::unpack(format::PartName part) const {
    const format::Part* listed = part.kind == PartKind::table ? &header_.table : table_.find(part);
    if (listed == nullptr) return fail(ErrorCode::not_found, "there is no such part");
    memory::SharedBytes stored = SPRAWL_TRY(memory::SharedBytes::try_allocate(pool(), listed->stored_bytes));
    SPRAWL_TRY(file_.read(listed->offset, stored.span()));
    return format::unpack_part(*listed, stored.span(), pool());
}

Result<format::Manifest> WorldFile::manifest() const {
    return read({PartKind::manifest}, [&](ByteSpan raw) { return format::decode_manifest(raw, table_, pool()); });
}

Result<format::Sector> WorldFile::sector(std::uint32_t index, const format::Manifest& manifest) const {
    return read({PartKind::sector, index},
                [&](ByteSpan raw) { return format::decode_sector(raw, index, manifest, pool(), pool()); });
}

Result<format::Sources> WorldFile::sources(std::uint32_t sector, const format::Manifest& manifest) const {
    return read({PartKind::sources, sector}, [&](ByteSpan raw) {
        return format::decode_sources(raw, manifest.sectors[sector].placement_count, pool());
    });
}

Result<memory::SharedBytes> WorldFile::mesh(std::uint32_t index, const format::Manifest& manifest) const {
    return read({PartKind::mesh, index},
                [&](ByteSpan raw) { return format::decode_library_mesh(raw, index, manifest, pool()); });
}

}  // namespace sprawl::cook
