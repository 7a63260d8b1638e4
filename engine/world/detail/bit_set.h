#pragma once

#include <sprawl/memory/containers.h>
#include <sprawl/world/bits.h>

namespace sprawl::world::detail {

/// A bitset that knows which of its words are in use, so that a visit costs by its members and not by its size.
class BitSet {
public:
    BitSet(std::size_t count, memory::Pool& pool)
        : words_(words_for(count), 0, pool), used_words_(words_for(words_.size()), 0, pool) {}

    [[nodiscard]] bool test(std::uint32_t index) const { return test_bit(words_, index); }
    void set(std::uint32_t index) { add_word(index / kWordBits, BitWord{1} << (index % kWordBits)); }
    void reset(std::uint32_t index) {
        clear_bit(words_, index);
        if (words_[index / kWordBits] == 0) clear_bit(used_words_, index / kWordBits);
    }
    void add_word(std::uint32_t word, BitWord members) {
        words_[word] |= members;
        if (members != 0) set_bit(used_words_, word);
    }
    void clear() {
        for_each_bit(used_words_, [this](std::uint32_t word) { words_[word] = 0; });
        std::ranges::fill(used_words_, 0);
    }

    /// Calls `visit` with each member in rising order. It may take that member out.
    template <class Visit>
    void for_each(Visit visit) const {
        for_each_bit(used_words_, [&](std::uint32_t word) { visit_word(word, words_[word], visit); });
    }
    /// The same, but passes over the members of `other`.
    template <class Visit>
    void for_each_except(const BitSet& other, Visit visit) const {
        for_each_bit(used_words_,
                     [&](std::uint32_t word) { visit_word(word, words_[word] & ~other.words_[word], visit); });
    }

private:
    template <class Visit>
    static void visit_word(std::uint32_t word, BitWord members, Visit& visit) {
        for (; members != 0; members &= members - 1) visit(word * kWordBits + std::countr_zero(members));
    }

    Vector<BitWord> words_;
    Vector<BitWord> used_words_;
};

}  // namespace sprawl::world::detail
