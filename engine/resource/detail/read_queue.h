#pragma once

#include <sprawl/memory/pools.h>
#include <sprawl/resource/detail/file.h>
#include <sprawl/resource/detail/read.h>

#include <boost/container/list.hpp>

#include <array>
#include <chrono>
#include <condition_variable>
#include <mutex>

namespace sprawl::resource::detail {

using ReadBatch = StaticVector<Shared<Read>, kMaxReadsAtOnce>;

/// Reads that wait for the disk. Threads: any may add; only the reader's thread takes and waits.
class ReadQueue {
public:
    void push(Shared<Read> read, Priority priority);

    /// Waits for reads, and for the decoding of earlier ones to keep up. Once closed it gives what is left without
    /// waiting, and then nothing. Each read that it gives is later passed to retire().
    [[nodiscard]] ReadBatch take();
    void retire(const Read& read);

    void close();
    [[nodiscard]] bool is_closed();
    /// Returns early if the queue is closed.
    void sleep_until(std::chrono::steady_clock::time_point time);

private:
    /// Each node is a small block, so a frame may add to it.
    struct Line : boost::container::list<Shared<Read>, memory::ContainerAllocator<Shared<Read>>> {
        Line() : list{memory::pools::archives} {}
    };

    [[nodiscard]] bool has_room() const;
    /// Returns whether the line had a read that is still to be done.
    bool take_first(Line& line, ReadBatch& batch);

    std::mutex mutex_;
    std::condition_variable changed_;
    std::array<Line, 3> lines_;  ///< By priority.
    std::size_t undecoded_bytes_ = 0;
    bool is_closed_ = false;
};

}  // namespace sprawl::resource::detail
