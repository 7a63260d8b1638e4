#pragma once

#include <sprawl/memory/source.h>

#include <atomic>
#include <cstdint>

namespace sprawl::memory::detail {

extern constinit std::atomic<bool> tracking;

inline bool is_tracking() { return tracking.load(std::memory_order_relaxed); }

void track(std::uint32_t slot, void* block, std::size_t asked, std::size_t size, CallSite site);
void untrack(std::uint32_t slot, void* block);
/// Warns of what one pool still holds, and forgets its tracked blocks. False if it holds nothing.
bool report_leaks_of(std::uint32_t slot);

}  // namespace sprawl::memory::detail
