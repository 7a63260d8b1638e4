#pragma once

#include <sprawl/resource/detail/entry.h>

#include <boost/intrusive/list.hpp>
#include <boost/intrusive/set.hpp>

#include <atomic>

namespace sprawl::resource::detail {

/// One part on its way to an entry. It does not keep the entry alive, which is how it is cancelled.
struct Load : boost::intrusive::list_base_hook<boost::intrusive::link_mode<boost::intrusive::auto_unlink>>,
              boost::intrusive::set_base_hook<> {
    Load(Weak<Entry> of, const format::Part& from, std::uint32_t index, Priority urgency)
        : entry{std::move(of)}, part{from}, part_index{index}, priority{urgency} {}

    [[nodiscard]] std::uint64_t end() const { return part.offset + part.stored_bytes; }
    /// Such a part grows with the world and is read once, so its bytes are charged to `world` on their way too.
    [[nodiscard]] bool is_of_whole_world() const {
        return part.name.kind == format::PartKind::manifest || part.name.kind == format::PartKind::roads;
    }

    Weak<Entry> entry;
    format::Part part;
    std::uint32_t part_index;
    std::atomic<Priority> priority;
    jobs::Deferral finished{jobs::Priority::background};

    Shared<Load> self_while_queued;
    std::uint64_t buffered_bytes = 0;  ///< What it added to its read, with the gap that it bridged.
    bool is_spoilt = false;            ///< By the simulation: every read that holds it fails.
};

}  // namespace sprawl::resource::detail
