#pragma once

#include <sprawl/memory/containers.h>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace sprawl::graph {

constexpr std::size_t kMaxPasses = 320;

struct PassTime {
    std::string_view name;  ///< Lives as long as the program.
    float milliseconds;
};

/// From GPU timestamps.
struct FrameTimes {
    float milliseconds = 0;
    StaticVector<PassTime, 96> passes;  ///< Passes of one name are added together.
};

/// Bytes, at their peak.
struct MemoryUse {
    std::uint64_t transient = 0;
    std::uint64_t transient_unaliased = 0;  ///< What they would take if none shared memory.
};

}  // namespace sprawl::graph
