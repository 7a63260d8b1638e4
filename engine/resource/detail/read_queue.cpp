#include <sprawl/resource/detail/file.h>
#include <sprawl/resource/detail/read_queue.h>

#include <algorithm>

namespace sprawl::resource::detail {
namespace {

constexpr std::size_t kMaxUndecodedBytes = 8_MiB;
/// An urgent load waits for the sweep under way.
constexpr double kSecondsInASweep = 0.1;

}  // namespace

bool ReadQueue::push(const Shared<Load>& load) {
    {
        const std::scoped_lock lock{mutex_};
        if (is_closed_) return false;
        load->self_while_queued = load;
        lines_[std::to_underlying(load->priority.load())].push_back(*load);
        places_.insert(*load);
    }
    changed_.notify_one();
    return true;
}

void ReadQueue::hurry(Load& load) {
    const std::scoped_lock lock{mutex_};
    if (!load.self_while_queued) return;
    load.list_base_hook::unlink();
    lines_[std::to_underlying(load.priority.load())].push_back(load);
}

bool ReadQueue::has_room() const { return is_closed_ || undecoded_bytes_ < kMaxUndecodedBytes; }

Shared<Load> ReadQueue::remove(Load& load) {
    load.list_base_hook::unlink();
    places_.erase(places_.iterator_to(load));
    return std::move(load.self_while_queued);
}

bool ReadQueue::absorb(Read& read, Load& neighbour, double longest_gap) {
    if (neighbour.entry.expired()) {
        remove(neighbour)->finished.complete();
        return true;
    }
    const std::uint64_t offset = std::min(read.offset, neighbour.part.offset);
    const std::uint64_t end = std::max(read.end, neighbour.end());
    const std::uint64_t added = end - offset - read.bytes();
    if (double(added) > neighbour.part.stored_bytes + longest_gap) return false;
    if (added > 0 && end - offset > kMaxMergedBytes) return false;
    read.offset = offset;
    read.end = end;
    neighbour.buffered_bytes = added;
    read.loads.push_back(remove(neighbour));
    return true;
}

std::optional<Read> ReadQueue::take_oldest(Line& line, double longest_gap) {
    while (!line.empty() && line.front().entry.expired()) remove(line.front())->finished.complete();
    if (line.empty()) return std::nullopt;

    Load& oldest = line.front();
    oldest.buffered_bytes = oldest.part.stored_bytes;
    auto after = std::next(places_.iterator_to(oldest));
    Read read{remove(oldest)};
    while (after != places_.end()) {
        const auto next = std::next(after);
        if (!absorb(read, *after, longest_gap)) break;
        after = next;
    }
    while (after != places_.begin() && absorb(read, *std::prev(after), longest_gap)) {
    }
    undecoded_bytes_ += read.bytes();
    return read;
}

Vector<Read> ReadQueue::take_sweep(const DiskCosts& costs) {
    Vector<Read> sweep{memory::pools::archives};
    double seconds = 0;
    const auto serve = [&](Line& line) {
        std::optional<Read> read = take_oldest(line, costs.break_even_gap());
        if (!read) return false;
        seconds += costs.seconds(1, read->bytes());
        sweep.push_back(*std::move(read));
        return true;
    };
    for (Line& line : lines_) serve(line);
    for (Line& line : lines_) {
        while (sweep.size() < kMaxReadsAtOnce && seconds < kSecondsInASweep && has_room() && serve(line)) {
        }
    }
    return sweep;
}

Vector<Read> ReadQueue::take(std::uint64_t head, const DiskCosts& costs) {
    std::unique_lock lock{mutex_};
    while (true) {
        changed_.wait(lock, [this] { return is_closed_ || (has_room() && !places_.empty()); });
        Vector<Read> sweep = take_sweep(costs);
        if (sweep.empty() && !is_closed_) continue;
        lock.unlock();
        // What lies behind the head wraps round, and so sorts last.
        std::ranges::sort(sweep, {}, [&](const Read& read) { return read.offset - head; });
        return sweep;
    }
}

void ReadQueue::retire(const Load& load) {
    const std::scoped_lock lock{mutex_};
    const bool had_room = has_room();
    undecoded_bytes_ -= load.buffered_bytes;
    if (!had_room) changed_.notify_one();
}

void ReadQueue::close() {
    const std::scoped_lock lock{mutex_};
    is_closed_ = true;
    changed_.notify_one();
}

}  // namespace sprawl::resource::detail
