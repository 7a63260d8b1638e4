#pragma once

#include <sprawl/core/result.h>

#include <cstdint>
#include <filesystem>
#include <span>

namespace sprawl::cook {

/// An open file, whose errors start with `name`. Its calls block.
/// Threads: reads and writes of different bytes may overlap.
class File {
public:
    /// Fails with `not_found`, `io`, or `bad_input` for a folder or a device.
    [[nodiscard]] static Result<File> open(const std::filesystem::path& path);
    /// An empty file in the folder of `target`. It has no name, so it vanishes with the process, however that ends.
    [[nodiscard]] static Result<File> create_unnamed(const std::filesystem::path& target);

    File(int descriptor, std::string name) : descriptor_(descriptor), name_(std::move(name)) {}
    File(File&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)), name_(std::move(other.name_)) {}
    ~File();

    [[nodiscard]] Result<> read(std::uint64_t offset, std::span<std::byte> bytes) const;
    [[nodiscard]] Result<> write(std::uint64_t offset, std::span<const std::byte> bytes) const;
    [[nodiscard]] std::uint64_t size() const;
    [[nodiscard]] int descriptor() const { return descriptor_; }
    [[nodiscard]] const std::string& name() const { return name_; }

private:
    int descriptor_;
    std::string name_;
};

/// The failure that `errno` stands for, such as "city.world: cannot write: No space left on device".
[[nodiscard]] std::unexpected<Error> system_failure(std::string_view name, std::string_view action);

/// Puts `place` and a colon in front of an error's message.
template <class T, class... Pieces>
[[nodiscard]] Result<T> in(Result<T> result, const Pieces&... place) {
    if (!result) return fail(result.error().code, place..., ": ", result.error().message);
    return result;
}

}  // namespace sprawl::cook
