#pragma once

// What the test shaders share: run-time inputs, so that nothing folds, and a row of results for each invocation.

#include <sprawl/shader/language.h>

namespace sprawl::test {

inline constexpr uint kProbeGroupSize = 32;
inline constexpr uint kRowWords = 128;
inline constexpr uint kScratchBytes = 32768;

struct Input {
    int a, b;  ///< Small, of either sign, and never zero.
    uint bits;
    float x, y;  ///< Sixteenths between -4 and 4, never zero: their sums and products are exact.
};

struct Probe {
    Ptr<const Input> inputs;
    Ptr<uint> rows;
    Ptr<uint> scratch;  ///< Zeros, aligned to 16.

    Input input() const { return inputs[thread_id().x]; }
};

class Row {
public:
    explicit Row(const Probe& probe) : next_{probe.rows + thread_id().x * kRowWords} {}

    void put(uint word) {
        *next_ = word;
        next_ = next_ + 1;
    }
    void put(int number) { put(uint(number)); }
    void put(bool flag) { put(uint(flag)); }
    // Vulkan need not keep -0 apart from 0.
    void put(float number) { put(number == 0 ? 0u : asuint(number)); }
    void put(uint64 number) { put(uint2{uint(number), uint(number >> 32)}); }
    void put(int64 number) { put(uint64(number)); }

    template <math_detail::VectorLike V>
    void put(const V& operand) {
        const math_detail::ValueOf<V> vector = operand;
        for (int lane = 0; lane < math_detail::Traits<V>::kSize; ++lane) put(vector[lane]);
    }

private:
    Ptr<uint> next_;
};

}  // namespace sprawl::test
