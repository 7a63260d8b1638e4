#pragma once

#include <sprawl/memory/containers.h>
#include <sprawl/memory/pools.h>

#include <mutex>

namespace sprawl::trace::detail {

struct Event {
    enum class Kind : std::uint8_t { zone, plot, lead_to, follow, merge };

    Kind kind;
    const char* name;
    std::uint64_t time;   ///< In nanoseconds. For a merge, the link that is merged from.
    std::uint64_t value;  ///< A duration, the bits of a double, or a link.
};

/// One thread's events, in pieces of one size so that adding one never copies the others.
struct Track {
    static constexpr std::size_t kEventsPerPiece = 2048;

    Text<31> name;
    std::mutex mutex;  ///< Contended only while a trace is started or written.
    Vector<Vector<Event>> pieces{memory::pools::trace};
};

struct Recording {
    std::mutex mutex;
    std::uint64_t start_time = 0;
    Vector<Shared<Track>> tracks{memory::pools::trace};
};

/// Made on first use and never destroyed.
Recording& the_recording();

}  // namespace sprawl::trace::detail
