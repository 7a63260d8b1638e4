#pragma once

#include <sprawl/memory/containers.h>
#include <sprawl/memory/report.h>

// Optional tracking of every live block by call site. Every function here is safe from any thread.

namespace sprawl::memory {

/// While tracking is on, each allocation and free takes a lock. Turning it off forgets what was tracked.
void set_tracking(bool on);

struct SiteReport {
    CallSite site;
    Text<47> pool;
    Usage live;
};

/// The live blocks that were allocated since tracking was turned on, by call site and pool, most bytes first.
[[nodiscard]] Vector<SiteReport> live_sites();

/// Of all blocks of up to 512 bytes allocated while tracking, the share of their bytes that was not asked for.
[[nodiscard]] double slab_waste();

/// For shutdown. Warns of each pool that still holds memory, with the call sites if tracking is on, and returns how
/// many do. `scratch` and `trace` are passed over: they hold memory for as long as threads live.
std::size_t report_leaks();

}  // namespace sprawl::memory
