#include <sprawl/resource/detail/read_queue.h>

#include <algorithm>

namespace sprawl::resource::detail {
namespace {

constexpr std::size_t kMaxUndecodedBytes = 8_MiB;

}  // namespace

void ReadQueue::push(Shared<Read> read, Priority priority) {
    {
        const std::scoped_lock lock{mutex_};
        lines_[std::to_underlying(priority)].push_back(std::move(read));
    }
    changed_.notify_one();
}

bool ReadQueue::has_room() const { return is_closed_ || undecoded_bytes_ < kMaxUndecodedBytes; }

bool ReadQueue::take_first(Line& line, ReadBatch& batch) {
    while (!line.empty()) {
        Shared<Read> read = std::move(line.front());
        line.pop_front();
        if (std::exchange(read->has_left_queue, true) || read->entry.expired()) continue;
        undecoded_bytes_ += read->part.stored_bytes;
        batch.push_back(std::move(read));
        return true;
    }
    return false;
}

ReadBatch ReadQueue::take() {
    ReadBatch batch;
    std::unique_lock lock{mutex_};
    while (true) {
        if (has_room()) {
            for (Line& line : lines_) take_first(line, batch);
        }
        for (Line& line : lines_) {
            while (batch.size() < batch.capacity() && has_room() && take_first(line, batch)) {
            }
        }
        if (!batch.empty() || is_closed_) return batch;
        changed_.wait(lock);
    }
}

void ReadQueue::retire(const Read& read) {
    const std::scoped_lock lock{mutex_};
    const bool had_room = has_room();
    undecoded_bytes_ -= read.part.stored_bytes;
    if (!had_room) changed_.notify_one();
}

void ReadQueue::close() {
    const std::scoped_lock lock{mutex_};
    is_closed_ = true;
    changed_.notify_one();
}

bool ReadQueue::is_closed() {
    const std::scoped_lock lock{mutex_};
    return is_closed_;
}

void ReadQueue::sleep_until(std::chrono::steady_clock::time_point time) {
    std::unique_lock lock{mutex_};
    changed_.wait_until(lock, time, [this] { return is_closed_; });
}

}  // namespace sprawl::resource::detail
