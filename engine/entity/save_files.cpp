#include <sprawl/entity/save_files.h>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <climits>
#include <cstdio>

namespace sprawl::entity {
namespace {

using memory::pools::gameplay;
using Path = Text<PATH_MAX + 32>;

struct Descriptor {
    explicit Descriptor(int opened) : number{opened} {}
    Descriptor(const Descriptor&) = delete;
    ~Descriptor() {
        if (number >= 0) close(number);
    }

    int number;
};

std::unexpected<Error> os_refused(std::string_view path, std::string_view verb) {
    const int cause = errno;
    std::array<char, 128> room{};
    return fail(cause == ENOENT ? ErrorCode::not_found : ErrorCode::io, path, ": cannot ", verb, ": ",
                strerror_r(cause, room.data(), room.size()));
}

std::unexpected<Error> too_large(std::string_view path) {
    return fail(ErrorCode::bad_input, path, ": it is past the limit of ", kMostSaveBytes / 1_MB, " MB for a save");
}

std::unexpected<Error> not_a_file(std::string_view path) {
    return fail(ErrorCode::bad_input, path, ": it is a folder or a device, not a file");
}

bool write_to_disk(int file, std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const ssize_t count = TEMP_FAILURE_RETRY(write(file, bytes.data(), bytes.size()));
        if (count < 0) return false;
        bytes = bytes.subspan(std::size_t(count));
    }
    return fsync(file) == 0;
}

/// Gives the last. What fails here shows when the file is made.
Path make_folders(std::string_view path) {
    Path folder{path.starts_with('/') ? "/" : "."};
    for (std::size_t slash = path.find('/', 1); slash != std::string_view::npos; slash = path.find('/', slash + 1)) {
        folder = Path{path.substr(0, slash)};
        mkdir(folder.c_str(), ACCESSPERMS);
    }
    return folder;
}

Result<> write_save(const char* path, const Save& save, OldFile old_file) {
    const memory::SharedBytes bytes = save.encode();
    if (bytes.size() > kMostSaveBytes) return too_large(path);
    if (struct stat old{}; stat(path, &old) == 0 && !S_ISREG(old.st_mode)) return not_a_file(path);
    // A symbolic link is followed, and stays.
    std::array<char, PATH_MAX> resolved{};
    const char* const target = realpath(path, resolved.data()) ? resolved.data() : path;
    const Path folder = make_folders(target);

    const Path temporary{target, ".new-", gettid()};
    const Descriptor file{open(temporary.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, DEFFILEMODE)};
    if (file.number < 0) return os_refused(path, "write");
    const auto make_way = [&] {
        return old_file == OldFile::replaced || rename(target, Path{target, ".old"}.c_str()) == 0 || errno == ENOENT;
    };
    if (!write_to_disk(file.number, bytes.span()) || !make_way() || rename(temporary.c_str(), target) != 0) {
        const auto failure = os_refused(path, "write");
        unlink(temporary.c_str());
        return failure;
    }
    // Makes the new name last. Some file systems cannot, and then the old save is what a power cut leaves.
    fsync(Descriptor{open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)}.number);
    return {};
}

Result<Shared<const Save>> read_save(const char* path) {
    const Descriptor file{open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC)};
    struct stat status{};
    if (file.number < 0 || fstat(file.number, &status) != 0) return os_refused(path, "read");
    if (!S_ISREG(status.st_mode)) return not_a_file(path);
    if (std::size_t(status.st_size) > kMostSaveBytes) return too_large(path);

    const auto bytes = memory::SharedBytes::allocate(gameplay, std::size_t(status.st_size));
    std::size_t size = 0;
    while (size < bytes.size()) {
        const ssize_t count = TEMP_FAILURE_RETRY(read(file.number, bytes.data() + size, bytes.size() - size));
        if (count < 0) return os_refused(path, "read");
        if (count == 0) break;
        size += std::size_t(count);
    }
    return make_shared_in<Save>(gameplay, SPRAWL_TRY(Save::decode(bytes.span().first(size), path)));
}

}  // namespace

SaveFiles::~SaveFiles() {
    const std::scoped_lock lock{mutex_};
    is_closing_ = true;
    has_work_.notify_one();
}

jobs::Future<> SaveFiles::write(std::string_view path, Save save, OldFile old_file) {
    Task task{detail::copy_of(path), std::move(save), old_file};
    const jobs::Future<> written = task.written.future();
    add(std::move(task));
    return written;
}

jobs::Future<Shared<const Save>> SaveFiles::read(std::string_view path) {
    Task task{detail::copy_of(path), std::nullopt};
    const jobs::Future<Shared<const Save>> save = task.read.future();
    add(std::move(task));
    return save;
}

void SaveFiles::add(Task task) {
    const std::scoped_lock lock{mutex_};
    tasks_.push_back(std::move(task));
    has_work_.notify_one();
}

void SaveFiles::work() {
    while (true) {
        std::unique_lock lock{mutex_};
        has_work_.wait(lock, [this] { return is_closing_ || !tasks_.empty(); });
        if (tasks_.empty()) return;
        Task task = std::move(tasks_.front());
        tasks_.pop_front();
        lock.unlock();
        task.to_write ? task.written.set(write_save(task.path.c_str(), *task.to_write, task.old_file))
                      : task.read.set(read_save(task.path.c_str()));
    }
}

}  // namespace sprawl::entity
