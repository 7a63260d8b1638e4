#include <sprawl/core/hash.h>
#include <sprawl/jobs/builder.h>
#include <sprawl/resource/detail/reader.h>

#include <algorithm>

namespace sprawl::resource::detail {

using memory::SharedBytes;

Reader::Reader(std::string_view path, Unique<File> file, std::size_t part_count)
    : common_{make_shared_in<Common>(memory::pools::archives, path)},
      file_{std::move(file)},
      simulated_reads_(part_count, 0u, memory::pools::archives) {}

Reader::~Reader() { common_->queue.close(); }

void Reader::simulate(const DiskSimulation& disk) {
    const std::scoped_lock lock{simulation_mutex_};
    simulation_ = disk;
}

std::optional<DiskSimulation> Reader::simulation() {
    const std::scoped_lock lock{simulation_mutex_};
    return simulation_;
}

void Reader::Common::finish(Read& read, Result<SharedBytes> stored) {
    if (const Shared<Entry> entry = read.entry.lock()) {
        Result<SharedBytes> raw = stored.and_then([&](const SharedBytes& bytes) {
            return format::unpack_part(read.part, bytes.span(), memory::pools::resources);
        });
        stored = SharedBytes{};
        const Result<> decoded = raw ? entry->decode(read.part.name, *std::move(raw)) : std::unexpected{raw.error()};
        if (!decoded) {
            const Error& cause = decoded.error();
            entry->set_error(
                fail(cause.code, path.c_str(), ": ", to_text(read.part.name), ": ", cause.message).error());
        }
    }
    // The entry was let go first, so that whoever sees the counter done and drops the last token really frees it.
    stored = SharedBytes{};
    queue.retire(read);
    read.finished.complete();
}

void Reader::run() {
    for (ReadBatch batch; !(batch = common_->queue.take()).empty(); batch.clear()) {
        std::ranges::sort(batch, {}, [](const Shared<Read>& read) { return read->part.offset; });
        const std::optional<DiskSimulation> disk = simulation();
        if (!disk) {
            read_together(batch);
            continue;
        }
        busy_until_ = std::chrono::steady_clock::now();
        for (const Shared<Read>& read : batch) read_simulated(read, *disk);
    }
}

void Reader::read_together(std::span<const Shared<Read>> reads) {
    const trace::Zone zone{"resource.read"};
    const bool is_closed = common_->queue.is_closed();
    StaticVector<std::pair<Shared<Read>, SharedBytes>, kMaxReadsAtOnce> started;
    StaticVector<Extent, kMaxReadsAtOnce> extents;
    for (const Shared<Read>& read : reads) {
        Result<SharedBytes> buffer = is_closed
                                         ? fail(ErrorCode::cancelled, "the file was closed")
                                         : SharedBytes::try_allocate(memory::pools::archives, read->part.stored_bytes);
        if (!buffer) {
            common_->finish(*read, std::move(buffer));
            continue;
        }
        extents.push_back({read->part.offset, buffer->span()});
        started.emplace_back(read, *std::move(buffer));
    }
    file_->read_all(extents, [&](std::size_t index, const Result<>& outcome) {
        if (!outcome) return common_->finish(*started[index].first, std::unexpected{outcome.error()});
        jobs::Builder{jobs::Priority::background}.add("resource.decode",
                                                      [common = common_, read = std::move(started[index])]() mutable {
                                                          common->finish(*read.first, std::move(read.second));
                                                      });
    });
}

void Reader::read_simulated(const Shared<Read>& read, const DiskSimulation& disk) {
    const format::Part& part = read->part;
    double seconds = disk.megabytes_per_second > 0 ? part.stored_bytes / (disk.megabytes_per_second * 1_MB) : 0;
    if (std::exchange(head_offset_, part.offset + part.stored_bytes) != part.offset)
        seconds += disk.seek_milliseconds / 1000;
    busy_until_ += std::chrono::duration_cast<std::chrono::nanoseconds>(std::chrono::duration<double>{seconds});
    common_->queue.sleep_until(busy_until_);

    const std::uint64_t dice = hash_combine(read->part_index, simulated_reads_[read->part_index]++);
    if (static_cast<double>(dice >> 32) * 0x1p-32 < disk.error_share) {
        return common_->finish(*read, fail(ErrorCode::io, "cannot read: simulated disk error"));
    }
    read_together({&read, 1});
}

}  // namespace sprawl::resource::detail
