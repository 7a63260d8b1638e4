// A shader, in C++. Save this file while the game runs, and the picture changes.
#pragma once

#include <sprawl/render/placeholders/fill.h>

using namespace sprawl;

// Darkens the corners.
struct Look : render::PostSlot {
    static float3 apply(const render::PostInput& input) {
        const float3 light = input.radiance.load(input.pixel);
        return light * (1.0f - 0.8f * smoothstep(0.3f, 0.75f, length(input.uv - 0.5f)));
    }
};

SPRAWL_FILL_SLOTS(Look)
