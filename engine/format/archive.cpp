#include <sprawl/format/archive.h>
#include <sprawl/format/detail/bytes.h>

#define XXH_INLINE_ALL
#define ZSTD_STATIC_LINKING_ONLY  // For contexts in memory of our own.
#include <xxhash.h>
#include <zstd.h>

#include <algorithm>

namespace sprawl::format {
namespace {

using detail::damaged;

constexpr std::array<char, 8> kMagic{'S', 'P', 'R', 'A', 'W', 'L', '\r', '\n'};
constexpr std::array<std::string_view, kPartKindCount> kKindNames{
    "table", "manifest", "roads", "sector", "sources", "mesh", "texture", "cast", "figure", "clip", "collision"};
/// zstd's smallest block has 4 bytes, and none holds more than 128 KiB.
constexpr std::uint64_t kMaxCompressionRatio = 32768;

/// Every version starts with the magic and the version.
struct StoredHeader {
    std::array<char, 8> magic = kMagic;
    std::uint32_t version = 0;
    std::uint32_t unused = 0;
    std::uint64_t file_bytes = 0;
    Part table;
    std::uint64_t checksum = 0;

    [[nodiscard]] std::uint64_t expected_checksum() const { return XXH3_64bits(this, sizeof *this - sizeof checksum); }
};
static_assert(sizeof(StoredHeader) == kHeaderBytes && std::has_unique_object_representations_v<StoredHeader>);

bool fits(const Part& part, std::uint64_t file_bytes) {
    return part.offset >= kHeaderBytes && part.offset <= file_bytes && part.stored_bytes <= file_bytes - part.offset &&
           part.stored_bytes > 0 && part.raw_bytes <= kMaxPartBytes &&
           part.raw_bytes <= part.stored_bytes * kMaxCompressionRatio;
}

bool follows(PartName name, PartName previous) {
    if (std::to_underlying(name.kind) >= kPartKindCount || name.kind == PartKind::table) return false;
    return name.kind == previous.kind ? name.index == previous.index + 1 : name.kind > previous.kind && name.index == 0;
}

}  // namespace

Text<32> to_text(PartName name) {
    const std::string_view kind = kKindNames[std::to_underlying(name.kind)];
    return name.kind < PartKind::sector || name == PartName{PartKind::cast} ? Text<32>{kind}
                                                                            : Text<32>{kind, '/', name.index};
}

const Part* PartTable::find(PartName name) const {
    const std::span<const Part> candidates = of_kind(name.kind);
    return name.index < candidates.size() ? &candidates[name.index] : nullptr;
}

std::span<const Part> PartTable::of_kind(PartKind kind) const {
    return std::ranges::equal_range(parts, kind, {}, [](const Part& part) { return part.name.kind; });
}

Result<FileHeader> decode_header(ByteSpan start, std::uint64_t file_bytes) {
    if (start.empty()) return damaged("the file is empty");
    if (std::memcmp(start.data(), kMagic.data(), std::min(start.size(), kMagic.size())) != 0) {
        return damaged("not a Sprawl world file; `sprawl cook` makes one from a map or a model");
    }
    if (start.size() < kHeaderBytes) return damaged("the file is truncated: it ends inside its header");

    const auto header = detail::Reader{start}.record<StoredHeader>();
    if (header.version != kFormatVersion) {
        return fail(ErrorCode::unsupported, "the file has format version ", header.version,
                    ", and this program reads version ", kFormatVersion);
    }
    if (header.checksum != header.expected_checksum()) return damaged("the header is damaged");
    if (file_bytes != header.file_bytes) {
        return damaged(file_bytes < header.file_bytes ? "the file is truncated" : "the file is too long", ": it has ",
                       file_bytes, " bytes and should have ", header.file_bytes);
    }
    if (header.table.name != PartName{} || !fits(header.table, file_bytes)) {
        return damaged("the header gives an impossible place or size for the table");
    }
    return FileHeader{header.version, header.file_bytes, header.table};
}

std::array<std::byte, kHeaderBytes> encode_header(const FileHeader& header) {
    StoredHeader stored{.version = header.version, .file_bytes = header.file_bytes, .table = header.table};
    stored.checksum = stored.expected_checksum();
    return std::bit_cast<std::array<std::byte, kHeaderBytes>>(stored);
}

Result<memory::SharedBytes> unpack_part(const Part& part, ByteSpan stored, memory::Pool& pool) {
    if (stored.size() != part.stored_bytes || XXH3_64bits(stored.data(), stored.size()) != part.checksum) {
        return damaged("damaged: its checksum does not match");
    }
    if (ZSTD_getFrameContentSize(stored.data(), stored.size()) != part.raw_bytes) {
        return damaged("damaged: it is not a compressed frame of the listed size");
    }
    memory::SharedBytes raw = SPRAWL_TRY(memory::SharedBytes::try_allocate(pool, part.raw_bytes));
    memory::SharedBytes workspace = SPRAWL_TRY(memory::SharedBytes::try_allocate(pool, ZSTD_estimateDCtxSize()));
    ZSTD_DCtx* context = ZSTD_initStaticDCtx(workspace.data(), workspace.size());
    const std::size_t size = ZSTD_decompressDCtx(context, raw.data(), raw.size(), stored.data(), stored.size());
    if (size != raw.size()) return damaged("damaged: it does not decompress");
    return raw;
}

Result<PackedPart> pack_part(ByteSpan raw, int effort, memory::Pool& pool) {
    if (raw.size() > kMaxPartBytes) {
        return fail(ErrorCode::bad_input, "it takes ", raw.size(), " bytes, and the limit is ", kMaxPartBytes);
    }
    // A size of 0 would mean "unknown", which takes the most memory.
    ZSTD_compressionParameters parameters = ZSTD_getCParams(effort, std::max<std::size_t>(raw.size(), 1), 0);
    // Repeats lie close by, within a column, and clearing a larger table costs more than it finds.
    parameters.hashLog = std::min(parameters.hashLog, 17u);
    memory::SharedBytes workspace =
        SPRAWL_TRY(memory::SharedBytes::try_allocate(pool, ZSTD_estimateCCtxSize_usingCParams(parameters)));
    memory::SharedBytes room = SPRAWL_TRY(memory::SharedBytes::try_allocate(pool, ZSTD_compressBound(raw.size())));
    ZSTD_CCtx* context = ZSTD_initStaticCCtx(workspace.data(), workspace.size());
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, effort);
    ZSTD_CCtx_setParameter(context, ZSTD_c_hashLog, int(parameters.hashLog));
    ZSTD_CCtx_setParameter(context, ZSTD_c_contentSizeFlag, 1);  // A static context starts without the defaults.
    if (effort > 1) {
        // A part is a run of unlike columns, which gain from code tables of their own, and whose repeats are short.
        ZSTD_CCtx_setParameter(context, ZSTD_c_splitAfterSequences, ZSTD_ps_enable);
        ZSTD_CCtx_setParameter(context, ZSTD_c_minMatch, int(std::min(parameters.minMatch, 4u)));
    }
    const std::size_t size = ZSTD_compress2(context, room.data(), room.size(), raw.data(), raw.size());
    if (ZSTD_isError(size)) return fail(ErrorCode::full, "it cannot be compressed: ", ZSTD_getErrorName(size));

    memory::SharedBytes stored = SPRAWL_TRY(memory::SharedBytes::try_allocate(pool, size));
    std::memcpy(stored.data(), room.data(), size);
    const Part part{.stored_bytes = std::uint32_t(size),
                    .raw_bytes = std::uint32_t(raw.size()),
                    .checksum = XXH3_64bits(stored.data(), size)};
    return PackedPart{part, std::move(stored)};
}

Result<PartTable> decode_part_table(ByteSpan raw, const FileHeader& header, memory::Pool& pool) {
    detail::Reader reader{raw};
    const auto stored = reader.columns<Part>(reader.record<std::uint32_t>());
    SPRAWL_TRY(reader.finish());
    detail::Arrays arrays = SPRAWL_TRY(detail::Arrays::try_create(pool, stored.loaded_bytes()));
    PartTable table{stored.load(arrays), arrays.storage()};

    PartName previous;
    for (const Part& part : table.parts) {
        if (!follows(part.name, previous)) return damaged("the part after ", to_text(previous), " is out of order");
        if (!fits(part, header.file_bytes)) return damaged(to_text(part.name), " has an impossible place or size");
        previous = part.name;
    }
    if (table.of_kind(PartKind::manifest).size() != 1 || table.of_kind(PartKind::roads).size() != 1 ||
        table.of_kind(PartKind::sources).size() != table.of_kind(PartKind::sector).size()) {
        return damaged("a part is missing");
    }
    const bool needs_cast = !table.of_kind(PartKind::figure).empty() || !table.of_kind(PartKind::clip).empty();
    if (table.of_kind(PartKind::cast).size() != (needs_cast ? 1 : 0)) return damaged("it has no cast, or one too many");
    return table;
}

memory::SharedBytes encode_part_table(std::span<const Part> parts, memory::Pool& pool) {
    detail::Writer writer{pool};
    writer.record(std::uint32_t(parts.size()));
    writer.columns(parts);
    return writer.finish();
}

}  // namespace sprawl::format
