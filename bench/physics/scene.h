// The scene that both contenders step: heaps of crates, each of which is tossed again before it can fall asleep.
#pragma once

#include <sprawl/math/functions.h>

#include <cstdint>
#include <functional>

namespace sprawl::bench {

constexpr std::size_t kCrates = 1000;
constexpr std::size_t kCratesInAHeap = 20;
constexpr std::size_t kStepsInARun = 20;
constexpr float kCrateHalfSize = 0.4f, kCrateMass = 10, kFriction = 0.6f;
constexpr float3 kFloorHalfSize{200, 1, 200};
constexpr float3 kToss{0, 25, 0};

/// On a grid of 1/64 m, which both contenders hold exactly.
inline float3 place_of(std::size_t crate) {
    const std::size_t heap = crate / kCratesInAHeap, within = crate % kCratesInAHeap;
    const int3 cell{int(heap % 8 * 12 + within % 2), int(within / 4), int(heap / 8 * 12 + within / 2 % 2)};
    return float3(cell) * 0.875f + float3{float(cell.y % 2) * 0.25f, kFloorHalfSize.y + 0.5f, 0};
}

inline bool is_tossed(std::size_t crate, std::size_t step) { return crate % 100 == step * 7 % 100; }

/// Folds in one crate's velocity, bit for bit.
inline std::uint64_t checksum(std::uint64_t so_far, float3 velocity) {
    return so_far * 31 + std::bit_cast<std::uint32_t>(velocity.x + velocity.y + velocity.z);
}

/// Jolt alone, on its own thread pool. Each call takes kStepsInARun steps, and gives a checksum.
std::function<std::uint64_t()> make_plain_jolt(unsigned threads);

}  // namespace sprawl::bench
