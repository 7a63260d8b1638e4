#include <sprawl/cook/detail/parallel.h>
#include <sprawl/cook/detail/store.h>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace sprawl::cook::detail {
namespace {

constexpr std::uint32_t kCacheVersion = 1;

struct CacheHeader {
    std::array<char, 12> magic{"SPRAWLCACHE"};
    std::uint32_t version = kCacheVersion;
    Key build = 0;
    format::Part results;

    [[nodiscard]] static CacheHeader of(const format::Part& results) {
        struct stat program{};
        stat("/proc/self/exe", &program);
        return {.build = key_of(program.st_size, program.st_mtim), .results = results};
    }
};

std::vector<format::Part> parts_named_by(const std::map<Key, Saved>& results, const format::Part& list) {
    std::vector<format::Part> parts{list};
    for (const Saved& result : results | std::views::values) {
        parts.insert(parts.end(), result.parts.begin(), result.parts.end());
    }
    return parts;
}

/// Parts never move, so one that was written while the file was long would keep it long. The next cook makes it again.
void drop_stragglers(std::map<Key, Saved>& results) {
    constexpr std::uint64_t kMostBytesForOneInUse = 3;
    std::uint64_t limit = sizeof(CacheHeader);
    for (const format::Part& part : parts_named_by(results, {})) limit += kMostBytesForOneInUse * part.stored_bytes;
    std::erase_if(results, [&](const auto& result) {
        return std::ranges::any_of(result.second.parts, [&](const format::Part& part) { return part.offset > limit; });
    });
}

}  // namespace

Result<File> Store::open_cache(const std::filesystem::path& path) {
    const int descriptor = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, DEFFILEMODE);
    if (descriptor < 0) return system_failure(path.native(), "open");
    File file{descriptor, path};
    if (struct stat status{}; fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) {
        return fail(ErrorCode::bad_input, path.native(), ": is not a file");
    }
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0) return system_failure(path.native(), "lock");
    return file;
}

Store::Store(File file, Use use, std::stop_token stop) : file_(std::move(file)), use_(use), stop_(std::move(stop)) {
    if (!is_cache() || !read_results()) forget();
}

Store::~Store() {
    if (!is_cache()) return;
    if (kept_bytes_ == 0 || ftruncate(file_.descriptor(), off_t(kept_bytes_)) != 0) unlink(file_.name().c_str());
}

Result<> Store::read_results() {
    CacheHeader header;
    SPRAWL_TRY(file_.read(0, std::as_writable_bytes(std::span{&header, 1})));
    if (key_of(header) != key_of(CacheHeader::of(header.results)) || header.results.stored_bytes > file_.size()) {
        return fail(ErrorCode::unsupported, "it is not from this build");
    }
    recalled_ = SPRAWL_TRY(get_value<Results>(header.results));
    reserve(parts_named_by(recalled_, header.results));
    return {};
}

void Store::reserve(std::vector<format::Part> parts) {
    std::ranges::sort(parts, {}, &format::Part::offset);
    gaps_.clear();
    end_ = sizeof(CacheHeader);
    for (const format::Part& part : parts) {
        if (part.offset > end_) gaps_.emplace(part.offset - end_, end_);
        end_ = std::max(end_, part.offset + part.stored_bytes);
    }
    kept_bytes_ = parts.empty() ? 0 : end_;
}

void Store::forget() {
    recalled_.clear();
    remembered_.clear();
    reserve({});
    is_damaged_ = false;
}

Result<> Store::commit() {
    if (!is_cache()) return {};
    drop_stragglers(remembered_);
    const CacheHeader header = CacheHeader::of(SPRAWL_TRY(put_value(remembered_)));
    SPRAWL_TRY(file_.write(0, std::as_bytes(std::span{&header, 1})));
    reserve(parts_named_by(remembered_, header.results));
    return {};
}

std::uint64_t Store::allocate(std::uint64_t bytes) {
    const std::scoped_lock lock{mutex_};
    const auto gap = gaps_.lower_bound(bytes);
    if (gap == gaps_.end()) return std::exchange(end_, end_ + bytes);
    const auto [size, offset] = *gap;
    gaps_.erase(gap);
    if (size > bytes) gaps_.emplace(size - bytes, offset + bytes);
    return offset;
}

void Store::keep(Key key, Saved result) {
    const std::scoped_lock lock{mutex_};
    remembered_.insert_or_assign(key, std::move(result));
}

Result<format::Part> Store::put(format::ByteSpan raw, int effort) {
    if (stop_.stop_requested()) return fail(ErrorCode::cancelled, "the cook was stopped");
    auto [part, stored] = SPRAWL_TRY(format::pack_part(raw, effort, pool()));
    part.offset = allocate(part.stored_bytes);
    SPRAWL_TRY(file_.write(part.offset, stored.span()));
    return part;
}

Result<> Store::get_stored(const format::Part& part, std::span<std::byte> stored) const {
    const Result<> read = file_.read(part.offset, stored);
    if (read && hash_bytes(stored) == part.checksum) return {};
    is_damaged_ = true;
    return read ? fail(ErrorCode::io, file_.name(), ": the disk gave back other bytes than were written") : read;
}

Result<memory::SharedBytes> Store::get(const format::Part& part) const {
    memory::SharedBytes stored = SPRAWL_TRY(memory::SharedBytes::try_allocate(pool(), part.stored_bytes));
    SPRAWL_TRY(get_stored(part, stored.span()));
    return format::unpack_part(part, stored.span(), pool());
}

}  // namespace sprawl::cook::detail
