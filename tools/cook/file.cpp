#include <sprawl/cook/file.h>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

namespace sprawl::cook {

std::unexpected<Error> system_failure(std::string_view name, std::string_view action) {
    const int cause = errno;
    return fail(cause == ENOENT ? ErrorCode::not_found : ErrorCode::io, name, ": cannot ", action, ": ",
                std::generic_category().message(cause));
}

Result<File> File::open(const std::filesystem::path& path) {
    // Without O_NONBLOCK, opening a pipe would wait for a writer.
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) return system_failure(path.native(), "open");
    File file{descriptor, path};
    struct stat status{};
    if (fstat(descriptor, &status) != 0) return system_failure(path.native(), "open");
    if (!S_ISREG(status.st_mode)) {
        return fail(ErrorCode::bad_input, path.native(), S_ISDIR(status.st_mode) ? ": is a folder" : ": is not a file");
    }
    return file;
}

Result<File> File::create_unnamed(const std::filesystem::path& target) {
    const std::filesystem::path folder = target.has_parent_path() ? target.parent_path() : ".";
    int descriptor = ::open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, DEFFILEMODE);
    if (descriptor < 0) {  // Network and shared folders lack O_TMPFILE.
        std::string name = folder / ".sprawl-XXXXXX";
        descriptor = mkostemp(name.data(), O_CLOEXEC);
        if (descriptor < 0) return system_failure(target.native(), "write in its folder");
        unlink(name.c_str());
    }
    return File{descriptor, target};
}

File::~File() {
    if (descriptor_ >= 0) close(descriptor_);
}

Result<> File::read(std::uint64_t offset, std::span<std::byte> bytes) const {
    for (std::size_t done = 0; done < bytes.size();) {
        const ssize_t count = pread(descriptor_, &bytes[done], bytes.size() - done, off_t(offset + done));
        if (count < 0) return system_failure(name_, "read");
        if (count == 0) return fail(ErrorCode::bad_input, name_, ": the file is truncated");
        done += std::size_t(count);
    }
    return {};
}

Result<> File::write(std::uint64_t offset, std::span<const std::byte> bytes) const {
    for (std::size_t done = 0; done < bytes.size();) {
        const ssize_t count = pwrite(descriptor_, &bytes[done], bytes.size() - done, off_t(offset + done));
        if (count < 0) return system_failure(name_, "write");
        done += std::size_t(count);
    }
    return {};
}

std::uint64_t File::size() const {
    struct stat status{};
    fstat(descriptor_, &status);
    return std::uint64_t(status.st_size);
}

}  // namespace sprawl::cook
