#include <sprawl/cook/output_file.h>

#include <fcntl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <mutex>
#include <random>

namespace sprawl::cook {
namespace {

namespace fs = std::filesystem;

/// Holds back the signals that end a program, and delivers one once no thread holds them back any more.
class DeferredSignals {
public:
    DeferredSignals() {
        const std::scoped_lock lock{mutex_};
        if (holders_++ > 0) return;
        struct sigaction defer{};
        defer.sa_handler = [](int signal) { received_ = signal; };
        defer.sa_flags = SA_RESTART;
        for (auto& [signal, previous] : saved_) sigaction(signal, &defer, &previous);
    }
    ~DeferredSignals() {
        const std::scoped_lock lock{mutex_};
        if (--holders_ > 0) return;
        for (const auto& [signal, previous] : saved_) sigaction(signal, &previous, nullptr);
        if (const int signal = received_.exchange(0)) raise(signal);
    }

private:
    static inline std::atomic<int> received_;
    static inline std::mutex mutex_;
    static inline int holders_ = 0;
    static inline std::array<std::pair<int, struct sigaction>, 3> saved_{{{SIGINT, {}}, {SIGTERM, {}}, {SIGHUP, {}}}};
};

Result<> copy_to(const File& from, const fs::path& path) {
    const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
    if (descriptor < 0) return system_failure(from.name(), "write");
    const File copy{descriptor, from.name()};
    for (off_t offset = 0, size = off_t(from.size()); offset < size;) {
        if (sendfile(descriptor, from.descriptor(), &offset, std::size_t(size - offset)) <= 0) {
            return system_failure(from.name(), "write");
        }
    }
    if (fsync(descriptor) != 0) return system_failure(from.name(), "write");
    return {};
}

Result<> replace(const File& file, const fs::path& temporary, const fs::path& target) {
    // Only a file from O_TMPFILE can be given a name again.
    const std::string self = "/proc/self/fd/" + std::to_string(file.descriptor());
    if (linkat(AT_FDCWD, self.c_str(), AT_FDCWD, temporary.c_str(), AT_SYMLINK_FOLLOW) != 0) {
        SPRAWL_TRY(copy_to(file, temporary));
    }
    if (struct stat old{}; stat(target.c_str(), &old) == 0) chmod(temporary.c_str(), old.st_mode & ACCESSPERMS);
    if (rename(temporary.c_str(), target.c_str()) != 0) return system_failure(file.name(), "replace");
    return {};
}

}  // namespace

Result<OutputFile> OutputFile::create(const fs::path& path) {
    if (path.empty()) return fail(ErrorCode::bad_input, "the output has no name");
    struct stat status{};
    const bool exists = stat(path.c_str(), &status) == 0;
    if (!exists && errno != ENOENT) return system_failure(path.native(), "write");
    if (exists ? !S_ISREG(status.st_mode) : !path.has_filename()) {
        return fail(ErrorCode::bad_input, path.native(), ": cannot write: it is a folder or a device, not a file");
    }
    std::error_code ignored;
    fs::path target = path;
    while (fs::is_symlink(target, ignored)) target = target.parent_path() / fs::read_symlink(target, ignored);
    return OutputFile{SPRAWL_TRY(File::create_unnamed(target)), target};
}

Result<> OutputFile::commit(Flush flush) const {
    if (flush == Flush::yes && fsync(file_.descriptor()) != 0) return system_failure(file_.name(), "write");
    const fs::path temporary = path_.parent_path() / (".sprawl-" + std::to_string(std::random_device{}()));
    const DeferredSignals deferred;
    const Result<> replaced = replace(file_, temporary, path_);
    if (!replaced) unlink(temporary.c_str());
    return replaced;
}

}  // namespace sprawl::cook
