#pragma once

#include <sprawl/memory/containers.h>
#include <sprawl/resource/options.h>

#include <cstdint>
#include <span>

struct io_uring;

namespace sprawl::resource::detail {

constexpr std::size_t kMaxReadsAtOnce = 32;

struct Extent {
    std::uint64_t offset;
    std::span<std::byte> into;
};

/// A file open for reading. Its calls block. Its errors give only the cause. Threads: one at a time.
class File {
public:
    [[nodiscard]] static Result<Unique<File>> open(const char* path, ReadMethod method);
    File(int descriptor, std::uint64_t size, ReadMethod method);
    File(const File&) = delete;
    ~File();

    [[nodiscard]] std::uint64_t size() const { return size_; }
    [[nodiscard]] ReadMethod method() const { return ring_ ? ReadMethod::io_uring : ReadMethod::thread; }

    [[nodiscard]] Result<> read(Extent extent) const;

    /// Reads at most kMaxReadsAtOnce extents, and calls `on_read(index, result)` as each one ends.
    template <class OnRead>
    void read_all(std::span<const Extent> extents, OnRead on_read) {
        const std::size_t submitted = submit(extents);
        for (std::size_t count = 0; count < submitted; ++count) {
            // A plain read fetches whatever the ring left out, or finds the reason.
            const auto [index, bytes] = wait_for_one();
            on_read(index, read({extents[index].offset + bytes, extents[index].into.subspan(bytes)}));
        }
        if (submitted < extents.size()) close_ring();
        for (std::size_t index = submitted; index < extents.size(); ++index) on_read(index, read(extents[index]));
    }

private:
    /// Returns how many of the first extents the ring took.
    [[nodiscard]] std::size_t submit(std::span<const Extent> extents);
    /// The extent's index, and how many of its bytes were read.
    [[nodiscard]] std::pair<std::size_t, std::size_t> wait_for_one();
    void close_ring();

    int descriptor_;
    std::uint64_t size_;
    Unique<io_uring> ring_;
};

}  // namespace sprawl::resource::detail
