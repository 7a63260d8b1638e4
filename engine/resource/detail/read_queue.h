#pragma once

#include <sprawl/resource/detail/disk_costs.h>
#include <sprawl/resource/detail/load.h>

#include <array>
#include <condition_variable>
#include <mutex>

namespace sprawl::resource::detail {

/// One stretch of the file, and the loads whose parts lie in it.
struct Read {
    explicit Read(Shared<Load> first) : offset{first->part.offset}, end{first->end()} {
        loads.push_back(std::move(first));
    }
    [[nodiscard]] std::uint64_t bytes() const { return end - offset; }

    std::uint64_t offset;
    std::uint64_t end;
    Vector<Shared<Load>> loads{memory::pools::archives};
};

/// Loads that wait for the disk. Threads: any may add; only the reader's thread takes.
class ReadQueue {
public:
    static constexpr std::uint64_t kMaxMergedBytes = 1_MiB;

    /// False once it is closed.
    [[nodiscard]] bool push(const Shared<Load>& load);
    /// Call it after raising the load's priority.
    void hurry(Load& load);

    /// One sweep of the disk, in rising order from `head` and then from the file's start. It serves the oldest load of
    /// each priority, and then the most urgent, for about a tenth of a second; each brings its near neighbours along.
    ///
    /// Waits for loads, and for the decoding of earlier ones to keep up. Once closed it gives what is left without
    /// waiting, and then nothing. Each load that it gives is later passed to retire().
    [[nodiscard]] Vector<Read> take(std::uint64_t head, const DiskCosts& costs);
    void retire(const Load& load);

    void close();

private:
    struct ByOffset {
        bool operator()(const Load& one, const Load& other) const { return one.part.offset < other.part.offset; }
    };
    using Line = boost::intrusive::list<Load, boost::intrusive::constant_time_size<false>>;
    using Places = boost::intrusive::multiset<Load, boost::intrusive::compare<ByOffset>>;

    [[nodiscard]] bool has_room() const;
    [[nodiscard]] Shared<Load> remove(Load& load);
    /// Nothing if the line holds no load that is still wanted.
    [[nodiscard]] std::optional<Read> take_oldest(Line& line, double longest_gap);
    /// Returns false if `neighbour` is too far away.
    bool absorb(Read& read, Load& neighbour, double longest_gap);
    [[nodiscard]] Vector<Read> take_sweep(const DiskCosts& costs);

    std::mutex mutex_;
    std::condition_variable changed_;
    std::array<Line, 3> lines_;  ///< By priority, oldest first.
    Places places_;
    std::size_t undecoded_bytes_ = 0;
    bool is_closed_ = false;
};

}  // namespace sprawl::resource::detail
