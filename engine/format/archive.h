// The container of a .world file: a header, the parts, and last a table of the parts. docs/world-format.md has the
// layout.
//
// This holds for every function in format/. Threads: pure, so any jobs may call them at once; none does I/O or starts
// a job. Decoders trust nothing: they fail with `bad_input` on bytes that are wrong in any way, and with `over_budget`
// if the pool has no room. Their messages give only the cause, so put the file's and the part's name in front.
// Results own their memory, and keep nothing of their input. Moving or copying one leaves its spans valid.
#pragma once

#include <sprawl/core/result.h>
#include <sprawl/memory/shared_bytes.h>

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>

namespace sprawl::format {

using ByteSpan = std::span<const std::byte>;

constexpr std::uint32_t kFormatVersion = 1;
constexpr std::size_t kHeaderBytes = 64;
constexpr std::size_t kMaxPartBytes = std::size_t{1} << 30;

/// The numbers are stored: never reorder. `sources` N names the nodes of `sector` N.
enum class PartKind : std::uint32_t {
    table,
    manifest,
    roads,
    sector,
    sources,
    mesh,
    texture,
    cast,
    figure,
    clip,
    collision
};
constexpr std::uint32_t kPartKindCount = 11;

struct PartName {
    PartKind kind = PartKind::table;
    std::uint32_t index = 0;  ///< Counts from 0 within its kind, with no gaps.

    friend constexpr auto operator<=>(PartName, PartName) = default;
};

/// Such as "manifest" or "sector/12".
[[nodiscard]] Text<32> to_text(PartName name);

/// Where one zstd frame lies in the file.
struct Part {
    PartName name;
    std::uint64_t offset = 0;
    std::uint32_t stored_bytes = 0;
    std::uint32_t raw_bytes = 0;
    std::uint64_t checksum = 0;  ///< XXH3 of the stored bytes.
};

struct FileHeader {
    std::uint32_t version = kFormatVersion;
    std::uint64_t file_bytes = 0;
    Part table;
};

/// Every part but the table itself, in order of name. Each lies inside the file.
struct PartTable {
    std::span<const Part> parts;
    memory::SharedBytes storage;

    /// Null if there is none.
    [[nodiscard]] const Part* find(PartName name) const;
    [[nodiscard]] std::span<const Part> of_kind(PartKind kind) const;
};

/// `start` is the file's first kHeaderBytes, or all of a shorter file; `file_bytes` is its real size.
/// Tells an empty, a foreign, a truncated and a damaged file apart. Another version is `unsupported`.
[[nodiscard]] Result<FileHeader> decode_header(ByteSpan start, std::uint64_t file_bytes);
[[nodiscard]] std::array<std::byte, kHeaderBytes> encode_header(const FileHeader& header);

/// Checks a part's stored bytes and decompresses them, giving the `raw` that every other decoder takes.
/// zstd's working memory is charged to `pool` during the call.
[[nodiscard]] Result<memory::SharedBytes> unpack_part(const Part& part, ByteSpan stored, memory::Pool& pool);

struct PackedPart {
    Part part;  ///< Its name and offset are left for the writer to fill in.
    memory::SharedBytes stored;
};

/// `effort` is a zstd level.
[[nodiscard]] Result<PackedPart> pack_part(ByteSpan raw, int effort, memory::Pool& pool);

/// `raw` is `header.table`, unpacked. A table that decodes has a manifest, roads, and sources for every sector.
[[nodiscard]] Result<PartTable> decode_part_table(ByteSpan raw, const FileHeader& header, memory::Pool& pool);
/// `parts` are in order of name.
[[nodiscard]] memory::SharedBytes encode_part_table(std::span<const Part> parts, memory::Pool& pool);

}  // namespace sprawl::format
