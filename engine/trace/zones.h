#pragma once

#include <sprawl/memory/containers.h>
#include <sprawl/memory/pools.h>

namespace sprawl::trace {

struct RecordedZone {
    const char* name;
    double start_milliseconds;  ///< Since start().
    double milliseconds;
};

struct RecordedThread {
    Text<31> name;
    Vector<RecordedZone> zones{memory::pools::trace};  ///< In the order in which they ended.
};

/// Stops recording, and gives the zones that lay wholly inside it, for each thread that had any. Safe from any thread.
[[nodiscard]] Vector<RecordedThread> take_zones();

}  // namespace sprawl::trace
