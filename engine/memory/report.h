#pragma once

#include <sprawl/memory/containers.h>

// What the pools hold. Every function here is safe from any thread.

namespace sprawl::memory {

struct Usage {
    std::size_t bytes = 0;
    std::size_t blocks = 0;
};

struct PoolReport {
    Text<47> name;
    Text<47> parent;  ///< Empty for a root.
    std::uint32_t depth = 0;
    std::size_t budget = kNoBudget;
    std::size_t peak = 0;
    Usage inclusive;             ///< Live, children included.
    Usage exclusive;             ///< Live, in this pool itself.
    Usage last_frame;            ///< Allocated between the last two calls of `end_frame`, children included.
    std::uint32_t overruns = 0;  ///< How often the pool has gone over its budget.
    AllocatorMetrics allocator;  ///< Zero unless the pool has an allocator of its own.
};

/// Every live pool, each followed by its descendants.
[[nodiscard]] Vector<PoolReport> pool_reports();
/// The same as a table, without the pools that have neither a budget nor a peak.
[[nodiscard]] String report_table();
/// The same as a JSON list.
[[nodiscard]] String report_json();

/// Closes the span that `PoolReport::last_frame` covers. Call it once a frame. Allocates nothing.
void end_frame();

/// Takes each message about an overrun or a leak, on the thread that met it. The default writes to standard error.
/// An overrun is told once, and again only after the pool has fallen below seven eighths of its budget.
using WarningHandler = void (*)(std::string_view message);
/// Returns the handler that it replaces.
WarningHandler set_warning_handler(WarningHandler handler);

}  // namespace sprawl::memory
