#include <sprawl/jobs/builder.h>
#include <sprawl/resource/detail/reader.h>

#include <algorithm>

namespace sprawl::resource::detail {

using memory::SharedBytes;

Reader::Reader(Shared<Archive> archive, Unique<File> file)
    : archive_{std::move(archive)}, disk_{std::move(file), archive_->table().parts.size()} {}

Reader::~Reader() {
    disk_.close();
    archive_->queue().close();
}

void Reader::run() {
    while (true) {
        const Vector<Read> sweep = archive_->queue().take(disk_.head(), disk_.costs());
        if (sweep.empty()) return;
        for (const Read& read : sweep) {
            for (const Shared<Load>& load : read.loads) load->is_spoilt = disk_.start_load(load->part_index);
        }
        Vector<Read> singles = read_all(sweep);
        std::ranges::sort(singles, {}, &Read::offset);
        for (std::size_t first = 0; first < singles.size(); first += kMaxReadsAtOnce) {
            std::ignore = read_all({&singles[first], std::min(singles.size() - first, kMaxReadsAtOnce)});
        }
    }
}

Vector<Read> Reader::read_all(std::span<const Read> reads) {
    const trace::Zone zone{"resource.read"};
    Vector<Read> singles{memory::pools::archives};
    const auto give_up = [&](const Read& read, const Error& cause) {
        if (read.loads.size() == 1) return archive_->abandon(*read.loads[0], cause);
        for (const Shared<Load>& load : read.loads) singles.emplace_back(load);
    };

    StaticVector<std::pair<const Read*, SharedBytes>, kMaxReadsAtOnce> started;
    StaticVector<Extent, kMaxReadsAtOnce> extents;
    for (const Read& read : reads) {
        const bool is_of_whole_world = std::ranges::any_of(read.loads, &Load::is_of_whole_world);
        Result<SharedBytes> buffer =
            SharedBytes::try_allocate(is_of_whole_world ? memory::pools::world : memory::pools::archives, read.bytes());
        if (!buffer) {
            give_up(read, buffer.error());
            continue;
        }
        extents.push_back({read.offset, buffer->span()});
        started.emplace_back(&read, *std::move(buffer));
    }
    disk_.read_all(extents, [&](std::size_t index, const Result<>& outcome) {
        const auto [read, buffer] = std::move(started[index]);
        if (!outcome) return give_up(*read, outcome.error());
        if (std::ranges::any_of(read->loads, &Load::is_spoilt)) {
            return give_up(*read, fail(ErrorCode::io, "cannot read: simulated disk error").error());
        }
        start_decoding(*read, buffer);
    });
    return singles;
}

void Reader::start_decoding(const Read& read, const SharedBytes& buffer) {
    jobs::Builder all{jobs::Priority::background};
    for (const Shared<Load>& load : read.loads) {
        all.add_parallel("resource.decode", [archive = archive_, load, stored = buffer,
                                             start = load->part.offset - read.offset]() mutable {
            archive->decode(load, std::move(stored), start);
        });
    }
}

}  // namespace sprawl::resource::detail
