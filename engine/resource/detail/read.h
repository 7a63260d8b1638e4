#pragma once

#include <sprawl/resource/detail/entry.h>

#include <atomic>

namespace sprawl::resource::detail {

/// One load, from the queue to its end. It does not keep the entry alive, which is how a load is cancelled.
struct Read {
    Read(Weak<Entry> of, const format::Part& from, std::uint32_t index, Priority urgency)
        : entry{std::move(of)}, part{from}, part_index{index}, priority{urgency} {}

    Weak<Entry> entry;
    format::Part part;
    std::uint32_t part_index;
    std::atomic<Priority> priority;
    bool has_left_queue = false;  ///< A read that was made more urgent is in the queue twice.
    jobs::Deferral finished{jobs::Priority::background};
};

}  // namespace sprawl::resource::detail
