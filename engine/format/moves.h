// The timing that a person's clips and the simulation that moves that person agree on.
#pragma once

#include <sprawl/math/functions.h>

namespace sprawl::format {

constexpr float kDodgeSeconds = 0.9f;
constexpr float kDodgeMetres = 1.5f;
constexpr float kFallSeconds = 1.0f;
constexpr float kGetUpSeconds = 2.2f;

/// How far to the side a dodge has gone, in metres.
constexpr float dodged_after(float seconds) { return kDodgeMetres * smoothstep(0.05f, 0.8f, seconds); }

}  // namespace sprawl::format
