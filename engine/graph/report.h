#pragma once

#include <sprawl/memory/containers.h>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace sprawl::graph {

constexpr std::size_t kMaxPasses = 1280;

struct PassTime {
    std::string_view name;  ///< Lives as long as the program.
    float milliseconds;
};

/// From GPU timestamps.
struct FrameTimes {
    float milliseconds = 0;
    /// Passes of one name are added together, whichever view they belong to. The queues overlap, so the sum may be more
    /// than the frame's time.
    StaticVector<PassTime, kMaxPasses> passes;
};

/// Between which of a frame's timestamps some passes ran.
struct TimedSpan {
    std::string_view name;
    std::uint32_t start_mark;
    std::uint32_t end_mark;
};
using TimedSpans = StaticVector<TimedSpan, kMaxPasses>;

/// Bytes, at their peak.
struct MemoryUse {
    std::uint64_t transient = 0;
    std::uint64_t transient_unaliased = 0;  ///< What they would take if none shared memory.
};

}  // namespace sprawl::graph
