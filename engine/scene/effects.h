#pragma once

#include <sprawl/memory/containers.h>

namespace sprawl::scene {

/// What is made afresh for each frame, and has no slot.
struct Effects {};

}  // namespace sprawl::scene
