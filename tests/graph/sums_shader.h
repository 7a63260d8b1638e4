#pragma once

#include <sprawl/shader/buffers.h>
#include <sprawl/shader/language.h>

namespace sprawl::test {

struct AddArgs {
    Texture2D<float> before;
    uint has_before;
    Ptr<const float> amount;
    RWTexture2D<float> after;
    Ptr<float> copy;
};

SL_COMPUTE(1, 1, 1) inline void add_amount(const AddArgs& args) {
    const float sum = *args.amount + (args.has_before != 0u ? args.before.load(int2(0)) : 0.0f);
    args.after.store(int2(0), sum);
    *args.copy = sum;
}

struct Amount {
    float value;
};

struct CopyArgs {
    Ptr<float> copy;
};

SL_COMPUTE(1, 1, 1) inline void copy_amount(const CopyArgs& args, ConstantBuffer<Amount> amount) {
    *args.copy = amount->value;
}

struct MixArgs {
    Ptr<const uint> one;
    Ptr<const uint> other;
    Ptr<uint> mixed;
};

inline uint mixed(uint one, uint other) { return one * 31u + other * 17u + 1u; }

SL_COMPUTE(1, 1, 1) inline void mix_words(const MixArgs& args) { *args.mixed = mixed(*args.one, *args.other); }

}  // namespace sprawl::test
