#pragma once

#include <sprawl/frame/system.h>

namespace sprawl::physics::detail {

constexpr float kStepSeconds = float(frame::kStep.count());
constexpr float kGravity = 9.81f;

}  // namespace sprawl::physics::detail
