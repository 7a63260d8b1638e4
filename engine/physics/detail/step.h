#pragma once

#include <sprawl/frame/system.h>

namespace sprawl::physics::detail {

using frame::kStepSeconds;

constexpr float kGravity = 9.81f;

}  // namespace sprawl::physics::detail
