#pragma once

#include "power.h"

#include <sprawl/shader/all.h>

using namespace sprawl;

struct Scale {
    float factor;
};

SL_COMPUTE(1, 1, 1) inline void scale(ConstantBuffer<Scale> constants, RWBuffer<float> numbers) {
    for (int step = 0; step < kPower; ++step) numbers[0] *= constants->factor;
    numbers[0] += BIAS;
}
