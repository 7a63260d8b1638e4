#pragma once

#include <sprawl/shader/language.h>

namespace sprawl::render {

struct alignas(16) EffectWords {
    uint4 words;
};

struct CopyEffectsArgs {
    Ptr<const EffectWords> source;
    Ptr<EffectWords> target;
    uint count;
};

SL_COMPUTE(128, 1, 1) inline void copy_effects(const CopyEffectsArgs& args) {
    if (thread_id().x < args.count) args.target[thread_id().x] = args.source[thread_id().x];
}

}  // namespace sprawl::render
