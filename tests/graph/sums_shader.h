#pragma once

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

}  // namespace sprawl::test
