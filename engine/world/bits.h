// Sets of small numbers, as spans of words.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace sprawl::world {

using BitWord = std::uint64_t;
constexpr std::uint32_t kWordBits = 64;

constexpr std::size_t words_for(std::size_t bits) { return (bits + kWordBits - 1) / kWordBits; }

constexpr bool test_bit(std::span<const BitWord> words, std::uint32_t index) {
    return (words[index / kWordBits] >> (index % kWordBits) & 1) != 0;
}
constexpr void set_bit(std::span<BitWord> words, std::uint32_t index) {
    words[index / kWordBits] |= BitWord{1} << (index % kWordBits);
}
constexpr void clear_bit(std::span<BitWord> words, std::uint32_t index) {
    words[index / kWordBits] &= ~(BitWord{1} << (index % kWordBits));
}

/// Calls `visit` with each member in rising order. It may take that member out.
template <class Visit>
void for_each_bit(std::span<const BitWord> words, Visit visit) {
    for (std::uint32_t word = 0; word < words.size(); ++word) {
        for (BitWord rest = words[word]; rest != 0; rest &= rest - 1) visit(word * kWordBits + std::countr_zero(rest));
    }
}

/// Calls `visit` with each member of `words` that is not in `except`, in rising order, for as long as it returns true.
/// Returns whether it reached the end.
template <class Visit>
bool for_each_bit_except(std::span<const BitWord> words, std::span<const BitWord> except, Visit visit) {
    for (std::uint32_t word = 0; word < words.size(); ++word) {
        for (BitWord rest = words[word] & ~except[word]; rest != 0; rest &= rest - 1) {
            if (!visit(word * kWordBits + std::countr_zero(rest))) return false;
        }
    }
    return true;
}

}  // namespace sprawl::world
