// The two files that a cook writes parts to.
#pragma once

#include <sprawl/cook/file.h>
#include <sprawl/format/archive.h>

#include <atomic>
#include <vector>

namespace sprawl::cook::detail {

/// zstd levels.
constexpr int kScratchEffort = 1;
constexpr int kFinalEffort = 9;

[[nodiscard]] Result<format::PackedPart> pack(format::ByteSpan raw, int effort = kFinalEffort);
[[nodiscard]] Result<format::PackedPart> read_packed(const File& file, const format::Part& part);

/// Keeps parts on the disk between stages, so that memory does not grow with the world. Threads: any.
class Scratch {
public:
    explicit Scratch(File file) : file_(std::move(file)) {}

    [[nodiscard]] Result<format::Part> put(const format::PackedPart& packed);
    [[nodiscard]] Result<format::PackedPart> get(const format::Part& part) const { return read_packed(file_, part); }

private:
    File file_;
    std::atomic<std::uint64_t> end_ = 0;
};

/// Writes the container. Threads: one call at a time.
class ArchiveWriter {
public:
    explicit ArchiveWriter(const File& file) : file_(file) {}

    /// The part gets the next index of its kind.
    [[nodiscard]] Result<> append(format::PartKind kind, const format::PackedPart& packed);
    /// Adds the table and the header.
    [[nodiscard]] Result<> finish();

private:
    const File& file_;
    std::array<std::vector<format::Part>, format::kPartKindCount> parts_;
    std::uint64_t end_ = format::kHeaderBytes;
};

}  // namespace sprawl::cook::detail
