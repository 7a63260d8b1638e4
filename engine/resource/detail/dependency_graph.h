#pragma once

#include <sprawl/resource/detail/read_queue.h>

namespace sprawl::resource::detail {

/// Which unfinished entries wait for which. It holds no cycle, and hands priorities down. Threads: any.
class DependencyGraph {
public:
    explicit DependencyGraph(ReadQueue& queue) : queue_{queue} {}

    /// Returns false, and adds nothing, if `needed` is `dependent` or waits for it.
    [[nodiscard]] bool add(Entry& dependent, const Shared<Entry>& needed);
    /// Takes no lock unless the entry is unfinished and less urgent.
    void hurry(Entry& entry, Priority priority);
    /// Gives what the entry waited for, in the order of its requests.
    [[nodiscard]] Vector<Shared<Entry>> release(Entry& dependent);

private:
    [[nodiscard]] bool reaches(Entry& from, const Entry& target);
    void hurry_locked(Entry& entry, Priority priority);

    ReadQueue& queue_;
    std::mutex mutex_;
    std::uint64_t searches_ = 0;
};

}  // namespace sprawl::resource::detail
