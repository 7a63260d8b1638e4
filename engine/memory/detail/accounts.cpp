#include <sprawl/memory/detail/accounts.h>
#include <sprawl/memory/detail/thread_state.h>
#include <sprawl/memory/detail/tracker.h>
#include <sprawl/memory/report.h>

#include <cstdio>

namespace sprawl::memory {
namespace detail {

constinit std::array<std::atomic<std::uint64_t>, kMostPools> posting_limits{};
constinit std::mutex registry_mutex;
constinit ThreadState* first_thread = nullptr;

namespace {

constexpr auto kRelaxed = std::memory_order_relaxed;
constexpr std::size_t kMostUnposted = 64_KiB;
/// A thread holds back at most this share of the smallest budget that a pool is under.
constexpr std::size_t kUnpostedShare = 512;
/// Within this share of a budget, posted figures are too rough to decide on.
constexpr std::int64_t kNearShare = 8;

constexpr std::array kTotalsFields{&Totals::allocated_bytes, &Totals::allocated_blocks, &Totals::freed_bytes,
                                   &Totals::freed_blocks};

constinit std::atomic<WarningHandler> warning_handler{[](std::string_view message) {
    std::fprintf(stderr, "warning: %.*s\n", static_cast<int>(message.size()), message.data());
}};

Totals totals_of(Tally allocated, Tally freed) {
    return {bytes_in(allocated), blocks_in(allocated), bytes_in(freed), blocks_in(freed)};
}

Totals unposted_totals(std::uint32_t slot) {
    Totals sum;
    for (const ThreadState* thread = first_thread; thread; thread = thread->next) {
        const Unposted& unposted = thread->unposted[slot];
        const Totals part = totals_of(unposted.allocated.load(kRelaxed), unposted.freed.load(kRelaxed));
        for (const auto field : kTotalsFields) sum.*field += part.*field;
    }
    return sum;
}

bool is_within(std::uint32_t slot, std::uint32_t ancestor) {
    while (slot != ancestor && slot != kNoParent) slot = accounts[slot].parent;
    return slot == ancestor;
}

std::int64_t budget_of(const Account& account) {
    const std::size_t budget = account.budget.load(kRelaxed);
    return static_cast<std::int64_t>(budget == kNoBudget ? kImpossibleSize * kNearShare
                                                         : std::min(budget, kImpossibleSize));
}

bool is_near(std::int64_t bytes, std::int64_t budget) { return bytes > budget - budget / kNearShare; }

std::int64_t locked_inclusive_bytes(std::uint32_t slot) {
    const std::scoped_lock lock{registry_mutex};
    return exact_inclusive_bytes(slot);
}

void raise_peak(Account& account, std::int64_t bytes) {
    std::int64_t peak = account.peak.load(kRelaxed);
    while (bytes > peak && !account.peak.compare_exchange_weak(peak, bytes, kRelaxed)) {
    }
}

void add_to_posted(std::uint32_t slot, const Totals& change) {
    for (const auto field : kTotalsFields) {
        if (change.*field != 0) std::atomic_ref{accounts[slot].posted.*field}.fetch_add(change.*field, kRelaxed);
    }
}

void check_budget(std::uint32_t slot) {
    Account& account = accounts[slot];
    const std::int64_t budget = budget_of(account);
    const std::int64_t posted = account.inclusive_bytes.load(kRelaxed);
    if (account.over_budget.load(kRelaxed)) {
        if (!is_near(posted, budget)) account.over_budget.store(false, kRelaxed);
        return;
    }
    if (posted <= budget) return;
    const std::int64_t bytes = locked_inclusive_bytes(slot);
    if (bytes <= budget || account.over_budget.exchange(true, kRelaxed)) return;
    account.overruns.fetch_add(1, kRelaxed);
    warn(Text<160>{"memory pool '", account.name.data(), "' is over its budget: ", bytes, " of ", budget, " bytes"});
}

}  // namespace

void warn(std::string_view message) { warning_handler.load()(message); }

Totals take_unposted(ThreadState& thread, std::uint32_t slot) {
    Unposted& unposted = thread.unposted[slot];
    const Totals taken = totals_of(unposted.allocated.load(kRelaxed), unposted.freed.load(kRelaxed));
    unposted.allocated.store(0, kRelaxed);
    unposted.freed.store(0, kRelaxed);
    return taken;
}

void post_quietly(std::uint32_t slot, const Totals& change) {
    add_to_posted(slot, change);
    const std::int64_t bytes = change.live_bytes();
    for (; bytes != 0 && slot != kNoParent; slot = accounts[slot].parent) {
        raise_peak(accounts[slot], accounts[slot].inclusive_bytes.fetch_add(bytes, kRelaxed) + bytes);
    }
}

void post(std::uint32_t slot, const Totals& change) {
    post_quietly(slot, change);
    for (; slot != kNoParent; slot = accounts[slot].parent) check_budget(slot);
}

Result<> try_post(std::uint32_t slot, std::size_t size) {
    const auto bytes = static_cast<std::int64_t>(std::min(size, kImpossibleSize));
    // Each level is claimed only if it has room, so rivals cannot pass a budget between them.
    for (std::uint32_t level = slot; level != kNoParent; level = accounts[level].parent) {
        Account& account = accounts[level];
        const std::int64_t budget = budget_of(account);
        std::int64_t posted = account.inclusive_bytes.load(kRelaxed);
        do {
            const std::int64_t held = is_near(posted + bytes, budget) ? locked_inclusive_bytes(level) : posted;
            if (held + bytes <= budget) continue;
            for (; slot != level; slot = accounts[slot].parent)
                accounts[slot].inclusive_bytes.fetch_sub(bytes, kRelaxed);
            return fail(ErrorCode::over_budget, "memory pool '", account.name.data(), "' has no room for ", size,
                        " bytes: it holds ", held, " of its budget of ", budget);
        } while (!account.inclusive_bytes.compare_exchange_weak(posted, posted + bytes, kRelaxed));
    }
    add_to_posted(slot, {.allocated_bytes = bytes, .allocated_blocks = 1});
    for (; slot != kNoParent; slot = accounts[slot].parent) {
        raise_peak(accounts[slot], std::min(accounts[slot].inclusive_bytes.load(kRelaxed), budget_of(accounts[slot])));
    }
    return {};
}

Totals exact_totals(std::uint32_t slot) {
    Totals sum = unposted_totals(slot);
    for (const auto field : kTotalsFields) sum.*field += std::atomic_ref{accounts[slot].posted.*field}.load(kRelaxed);
    return sum;
}

std::int64_t exact_inclusive_bytes(std::uint32_t slot) {
    std::int64_t bytes = accounts[slot].inclusive_bytes.load(kRelaxed);
    for (std::uint32_t other = 0; other < slots_touched; ++other) {
        if (accounts[other].pool && is_within(other, slot)) bytes += unposted_totals(other).live_bytes();
    }
    bytes = std::max<std::int64_t>(bytes, 0);
    raise_peak(accounts[slot], bytes);
    return bytes;
}

void update_posting_limits() {
    for (std::uint32_t slot = 0; slot < slots_touched; ++slot) {
        if (!accounts[slot].pool) continue;
        std::size_t limit = kMostUnposted;
        for (std::uint32_t level = slot; level != kNoParent; level = accounts[level].parent) {
            limit = std::min(limit, static_cast<std::size_t>(budget_of(accounts[level])) / kUnpostedShare);
        }
        const bool watched = accounts[slot].allocator || is_tracking() || kAddressSanitizer;
        posting_limits[slot].store(watched ? 0 : tally_of_bytes(limit), kRelaxed);
    }
}

}  // namespace detail

WarningHandler set_warning_handler(WarningHandler handler) { return detail::warning_handler.exchange(handler); }

}  // namespace sprawl::memory
