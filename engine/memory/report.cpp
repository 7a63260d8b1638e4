#include <sprawl/core/detail/json_text.h>
#include <sprawl/memory/detail/accounts.h>
#include <sprawl/memory/pools.h>
#include <sprawl/memory/report.h>
#include <sprawl/memory/threads.h>

namespace sprawl::memory {

using namespace detail;

namespace {

/// Figures can dip below zero while another thread is posting.
Usage usage_of(std::int64_t bytes, std::int64_t blocks) {
    return {static_cast<std::size_t>(std::max<std::int64_t>(bytes, 0)),
            static_cast<std::size_t>(std::max<std::int64_t>(blocks, 0))};
}

void add(Usage& sum, const Usage& part) {
    sum.bytes += part.bytes;
    sum.blocks += part.blocks;
}

/// Appends the children of `parent` with their descendants. `reports` has room for every pool.
void report_children(Vector<PoolReport>& reports, std::uint32_t parent, PoolReport* parent_report) {
    for (std::uint32_t slot = 0; slot < slots_touched; ++slot) {
        Account& account = accounts[slot];
        if (!account.pool || account.parent != parent) continue;
        const Totals now = exact_totals(slot);
        const auto& [frame_start, frame_end] = account.at_frame_ends;
        PoolReport& report = reports.emplace_back();
        report.name.append(account.name.data());
        report.budget = account.budget;
        report.overruns = account.overruns;
        report.inclusive = report.exclusive = usage_of(now.live_bytes(), now.live_blocks());
        report.last_frame = usage_of(frame_end.allocated_bytes - frame_start.allocated_bytes,
                                     frame_end.allocated_blocks - frame_start.allocated_blocks);
        // An allocator that is busy may itself be waiting for the registry.
        if (const std::unique_lock lock{account.allocator_mutex, std::try_to_lock}; lock && account.allocator) {
            report.allocator = account.allocator.metrics();
        }
        if (parent_report) {
            report.parent = parent_report->name;
            report.depth = parent_report->depth + 1;
        }
        report_children(reports, slot, &report);
        report.peak = std::max(static_cast<std::size_t>(account.peak), report.inclusive.bytes);
        if (parent_report) {
            add(parent_report->inclusive, report.inclusive);
            add(parent_report->last_frame, report.last_frame);
        }
    }
}

}  // namespace

Vector<PoolReport> pool_reports() {
    const BackgroundScope uncounted;
    Vector<PoolReport> reports{pools::trace};
    reports.reserve(kMostPools);
    const std::scoped_lock lock{registry_mutex};
    report_children(reports, kNoParent, nullptr);
    return reports;
}

String report_table() {
    const BackgroundScope uncounted;
    String table{pools::trace};
    const auto add_row = [&](std::uint32_t depth, std::string_view name, std::string_view note, const auto&... cells) {
        constexpr std::size_t kNameWidth = 34;
        constexpr std::size_t kCellWidth = 13;
        const std::size_t start = table.size();
        table.append(2 * depth, ' ').append(name);
        table.resize(std::max(table.size(), start + kNameWidth), ' ');
        for (const Text<24>& cell : {Text<24>{cells}...}) {
            table.append(kCellWidth - std::min(cell.view().size(), kCellWidth - 1), ' ').append(cell.view());
        }
        table.append(note).push_back('\n');
    };
    add_row(0, "pool", "", "bytes", "blocks", "own bytes", "own blocks", "peak", "budget", "bytes/frame",
            "allocs/frame");
    for (const PoolReport& pool : pool_reports()) {
        if (pool.budget == kNoBudget && pool.peak == 0) continue;
        add_row(pool.depth, pool.name, pool.overruns > 0 ? "  OVER BUDGET" : "", pool.inclusive.bytes,
                pool.inclusive.blocks, pool.exclusive.bytes, pool.exclusive.blocks, pool.peak,
                pool.budget == kNoBudget ? Text<24>{"-"} : Text<24>{pool.budget}, pool.last_frame.bytes,
                pool.last_frame.blocks);
    }
    return table;
}

String report_json() {
    const BackgroundScope uncounted;
    String json{"[", pools::trace};
    const auto put = [&](const auto&... pieces) { json.append(Text<160>{pieces...}.view()); };
    const auto put_usage = [&](std::string_view key, const Usage& usage) {
        put(",\"", key, R"(":{"bytes":)", usage.bytes, R"(,"blocks":)", usage.blocks, "}");
    };
    for (const PoolReport& pool : pool_reports()) {
        put(json.size() > 1 ? ",\n" : "", R"({"name":)");
        write_json_string(pool.name, put);
        put(R"(,"parent":)");
        pool.depth == 0 ? put("null") : write_json_string(pool.parent, put);
        put(R"(,"budget":)", pool.budget, R"(,"peak":)", pool.peak, R"(,"overruns":)", pool.overruns);
        put_usage("inclusive", pool.inclusive);
        put_usage("exclusive", pool.exclusive);
        put_usage("last_frame", pool.last_frame);
        if (pool.allocator.capacity > 0) put(R"(,"allocator_capacity":)", pool.allocator.capacity);
        put("}");
    }
    put("]");
    return json;
}

void end_frame() {
    const std::scoped_lock lock{registry_mutex};
    for (std::uint32_t slot = 0; slot < slots_touched; ++slot) {
        auto& [before, last] = accounts[slot].at_frame_ends;
        if (accounts[slot].pool) before = std::exchange(last, exact_totals(slot));
    }
}

}  // namespace sprawl::memory
