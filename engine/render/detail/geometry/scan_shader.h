// A prefix sum over the instances' slots, by blocks, which gives lists an order that no race can change.
#pragma once

#include <sprawl/shader/language.h>

namespace sprawl::render {

constexpr uint kSlotsABlock = 64;
constexpr uint kScanThreads = 256;

/// One more than the slots need, which ends up with the sum of all.
inline uint block_count(uint slots) { return (slots + kSlotsABlock - 1u) / kSlotsABlock + 1u; }

struct ScanArgs {
    Ptr<uint> block_totals;
    uint block_count;
};

SL_SHARED uint scan_run_totals[kScanThreads];

/// One group. Replaces each total with the sum of those before it.
SL_COMPUTE(kScanThreads, 1, 1) inline void scan_block_totals(const ScanArgs& args) {
    const uint run_length = (args.block_count + kScanThreads - 1u) / kScanThreads;
    const uint first = local_index() * run_length;
    const uint end = min(first + run_length, args.block_count);
    uint sum = 0;
    for (uint block = first; block < end; ++block) sum += args.block_totals[block];
    scan_run_totals[local_index()] = sum;
    group_barrier();

    sum = 0;
    for (uint run = 0; run < local_index(); ++run) sum += scan_run_totals[run];
    for (uint block = first; block < end; ++block) {
        const uint total = args.block_totals[block];
        args.block_totals[block] = sum;
        sum += total;
    }
}

}  // namespace sprawl::render
