#include <sprawl/memory/detail/accounts.h>
#include <sprawl/memory/detail/default_allocator.h>
#include <sprawl/memory/detail/tracker.h>
#include <sprawl/memory/pools.h>
#include <sprawl/memory/threads.h>
#include <sprawl/memory/tracking.h>

#include <cstdio>
#include <cstdlib>

namespace sprawl::memory {

using namespace detail;

constinit std::atomic<bool> detail::tracking{false};

namespace {

/// The tracker's own memory, kept out of the books so that watching changes no figure.
class Unaccounted final : public Source {
public:
    void* allocate(std::size_t size, std::size_t alignment, CallSite) override {
        const BackgroundScope uncounted;
        return DefaultAllocator::get().allocate(size, alignment);
    }
    void free(void* block) override {
        if (block) DefaultAllocator::get().free(block);
    }
};

struct TrackedBlock {
    CallSite site;
    std::size_t size;
};

struct Tracker {
    Unaccounted source;
    std::mutex mutex;
    /// By pool as well as address: a pool's allocator may carve up a block of another pool.
    HashMap<std::pair<std::uint32_t, void*>, TrackedBlock> blocks{source};
    std::size_t small_bytes_asked = 0;
    std::size_t small_bytes_given = 0;
};

Tracker& tracker() {
    [[clang::no_destroy]] static Tracker instance;
    return instance;
}

template <class Filter>
Vector<SiteReport> sites_in(Filter wants_slot) {
    Tracker& state = tracker();
    const std::scoped_lock lock{state.mutex};
    Vector<SiteReport> sites{state.source};
    HashMap<std::tuple<std::uint32_t, std::string_view, std::uint32_t>, std::size_t> indices{state.source};
    for (const auto& [key, block] : state.blocks) {
        const std::uint32_t slot = key.first;
        if (!wants_slot(slot)) continue;
        const auto [index, is_new] =
            indices.try_emplace({slot, block.site.file_name(), block.site.line()}, sites.size());
        if (is_new) sites.push_back({block.site, Text<kLongestPoolName>{accounts[slot].name.data()}, {}});
        sites[index->second].live.bytes += block.size;
        ++sites[index->second].live.blocks;
    }
    std::ranges::sort(sites, std::greater{}, [](const SiteReport& site) { return site.live.bytes; });
    return sites;
}

/// Made before the program's own globals and destroyed after them, so that what they hold is no leak.
[[gnu::init_priority(101)]] const struct ReportAtExit {
    ReportAtExit() {
        if (is_wanted) set_tracking(true);
    }
    ~ReportAtExit() {
        if (!is_wanted) return;
        const double waste = slab_waste();  // Before the report adds blocks of its own.
        std::fputs(report_table().c_str(), stderr);
        std::fprintf(stderr, "slab waste: %.1f%%\n", 100 * waste);
        if (report_leaks() == 0) std::fputs("no leaks\n", stderr);
    }

    const char* setting = std::getenv("SPRAWL_MEMORY_REPORT");
    bool is_wanted = setting && std::string_view{setting} == "1";
} report_at_exit;

}  // namespace

void detail::track(std::uint32_t slot, void* block, std::size_t asked, std::size_t size, CallSite site) {
    Tracker& state = tracker();
    const std::scoped_lock lock{state.mutex};
    if (!is_tracking()) return;
    state.blocks.insert_or_assign({slot, block}, TrackedBlock{site, size});
    if (asked > kLargestSlabBlock || accounts[slot].allocator) return;
    state.small_bytes_asked += asked;
    state.small_bytes_given += size;
}

void detail::untrack(std::uint32_t slot, void* block) {
    const std::scoped_lock lock{tracker().mutex};
    tracker().blocks.erase({slot, block});
}

bool detail::report_leaks_of(std::uint32_t slot) {
    Text<200> summary;
    {
        const std::scoped_lock lock{registry_mutex};
        const Totals totals = exact_totals(slot);
        if (!accounts[slot].pool || (totals.live_blocks() == 0 && totals.live_bytes() == 0)) return false;
        summary = Text<200>{"memory pool '", accounts[slot].name.data(), "' leaks ", totals.live_bytes(),
                            " bytes in ",    totals.live_blocks(),       " blocks"};
    }
    warn(summary);
    for (const SiteReport& leak : sites_in([slot](std::uint32_t other) { return other == slot; })) {
        warn(Text<400>{"  ", leak.live.bytes, " bytes in ", leak.live.blocks, " blocks from ", leak.site.file_name(),
                       ":", leak.site.line()});
    }
    const std::scoped_lock lock{tracker().mutex};
    erase_if(tracker().blocks, [slot](const auto& entry) { return entry.first.first == slot; });
    return true;
}

void set_tracking(bool on) {
    Tracker& state = tracker();
    const std::scoped_lock lock{state.mutex, registry_mutex};
    if (tracking.exchange(on) == on) return;
    state.blocks.clear();
    state.small_bytes_asked = state.small_bytes_given = 0;
    update_posting_limits();
}

Vector<SiteReport> live_sites() {
    return sites_in([](std::uint32_t) { return true; });
}

double slab_waste() {
    Tracker& state = tracker();
    const std::scoped_lock lock{state.mutex};
    if (state.small_bytes_given == 0) return 0;
    return 1 - static_cast<double>(state.small_bytes_asked) / static_cast<double>(state.small_bytes_given);
}

std::size_t report_leaks() {
    std::size_t leaking = 0;
    for (std::uint32_t slot = 0; slot < kMostPools; ++slot) {
        std::unique_lock lock{registry_mutex};
        const Pool* pool = accounts[slot].pool;
        lock.unlock();
        if (pool && pool != &pools::scratch && pool != &pools::trace) leaking += report_leaks_of(slot);
    }
    return leaking;
}

}  // namespace sprawl::memory
