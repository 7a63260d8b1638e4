#include <sprawl/core/assert.h>
#include <sprawl/memory/pools.h>
#include <sprawl/resource/detail/file.h>

#include <fcntl.h>
#include <liburing.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

namespace sprawl::resource::detail {

Result<Unique<File>> File::open(const char* path, ReadMethod method) {
    // Checked first, since opening a pipe waits for a writer.
    struct stat status{};
    const bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode)) {
        return fail(ErrorCode::bad_input, S_ISDIR(status.st_mode) ? "is a folder" : "is not a file");
    }
    const int descriptor = ::open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return fail(errno == ENOENT ? ErrorCode::not_found : ErrorCode::io, "cannot open: ", std::strerror(errno));
    // Asked again, in case a cook has just replaced the file.
    fstat(descriptor, &status);
    return make_unique_in<File>(memory::pools::archives, descriptor, static_cast<std::uint64_t>(status.st_size),
                                method);
}

File::File(int descriptor, std::uint64_t size, ReadMethod method) : descriptor_{descriptor}, size_{size} {
    if (method != ReadMethod::io_uring) return;
    ring_ = make_unique_in<io_uring>(memory::pools::archives);
    if (io_uring_queue_init(kMaxReadsAtOnce, ring_.get(), 0) != 0) ring_.reset();
}

File::~File() {
    close_ring();
    close(descriptor_);
}

void File::close_ring() {
    if (ring_) io_uring_queue_exit(ring_.get());
    ring_.reset();
}

Result<> File::read(Extent extent) const {
    while (!extent.into.empty()) {
        const ssize_t count =
            pread(descriptor_, extent.into.data(), extent.into.size(), static_cast<off_t>(extent.offset));
        if (count < 0 && errno == EINTR) continue;
        if (count < 0) return fail(ErrorCode::io, "cannot read: ", std::strerror(errno));
        if (count == 0) return fail(ErrorCode::io, "cannot read: the file has become shorter");
        extent = {extent.offset + count, extent.into.subspan(count)};
    }
    return {};
}

std::size_t File::submit(std::span<const Extent> extents) {
    if (!ring_) return 0;
    for (std::size_t index = 0; index < extents.size(); ++index) {
        io_uring_sqe* request = io_uring_get_sqe(ring_.get());
        const auto& [offset, into] = extents[index];
        io_uring_prep_read(request, descriptor_, into.data(), static_cast<unsigned>(into.size()), offset);
        io_uring_sqe_set_data64(request, index);
    }
    return std::max(io_uring_submit(ring_.get()), 0);
}

std::pair<std::size_t, std::size_t> File::wait_for_one() {
    io_uring_cqe* completion = nullptr;
    for (int status = -1; status != 0;) {
        status = io_uring_wait_cqe(ring_.get(), &completion);
        // There is no going on from here: the kernel may still write to the buffers.
        SPRAWL_CHECK(status == 0 || status == -EINTR || status == -EAGAIN, "io_uring lost a read");
    }
    const std::pair<std::size_t, std::size_t> result{io_uring_cqe_get_data64(completion), std::max(completion->res, 0)};
    io_uring_cqe_seen(ring_.get(), completion);
    return result;
}

}  // namespace sprawl::resource::detail
