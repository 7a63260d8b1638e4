#pragma once

#include <cstdint>
#include <string_view>

// Hashes that give the same value on every machine and in every run, so files and lock-step state may hold them.

namespace sprawl {

/// Spreads each bit of `value` over the whole result (one step of SplitMix64). No two values give the same result.
[[nodiscard]] constexpr std::uint64_t hash_mix(std::uint64_t value) {
    value += 0x9e3779b97f4a7c15;
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
    value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
    return value ^ (value >> 31);
}

/// Folds `value` into `seed`. The order matters.
[[nodiscard]] constexpr std::uint64_t hash_combine(std::uint64_t seed, std::uint64_t value) {
    return hash_mix(hash_mix(seed) ^ value);
}

/// 64-bit FNV-1a, for short names.
[[nodiscard]] constexpr std::uint64_t hash_name(std::string_view name) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char letter : name) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
    return hash;
}

}  // namespace sprawl
