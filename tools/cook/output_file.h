#pragma once

#include <sprawl/cook/file.h>

namespace sprawl::cook {

/// Whether a file must outlast a power cut.
enum class Flush : bool { no, yes };

/// A file that appears whole or not at all. Until commit() it has no name, so a failure or a kill leaves nothing
/// behind.
class OutputFile {
public:
    /// Call it before slow work: it fails at once if `path` cannot be written, or is a folder or a device.
    /// A symbolic link is followed, and stays.
    [[nodiscard]] static Result<OutputFile> create(const std::filesystem::path& path);

    [[nodiscard]] const File& file() const { return file_; }
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    /// Flushes the file to the disk and puts it in place of whatever was at the path.
    [[nodiscard]] Result<> commit(Flush flush = Flush::yes) const;

private:
    OutputFile(File file, std::filesystem::path path) : file_(std::move(file)), path_(std::move(path)) {}

    File file_;
    std::filesystem::path path_;
};

}  // namespace sprawl::cook
