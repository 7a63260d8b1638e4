#pragma once

#include <sprawl/shader/all.h>

namespace sprawl {

struct GlowArgs {  // The push constants: at most 128 bytes.
    Ptr<const float4> source;
    RWTexture2D<float3> target;
    float3 tint;
};

SL_SHARED float3 row[64];

SL_COMPUTE(64, 1, 1) inline void glow(const GlowArgs& args) {
    row[local_index()] = args.source[thread_id().x].xyz * args.tint;
    group_barrier();
    args.target.store(int2(thread_id().xy), lerp(row[local_index()], row[local_index() ^ 1], 0.5f));
}

}  // namespace sprawl
