#pragma once

#include <cstdint>

namespace sprawl::jobs {

/// A free worker takes the most urgent job there is. All but `background` are work that a frame may be waiting for.
enum class Priority : std::uint8_t {
    critical,  ///< On the frame's critical path.
    high,
    normal,
    background,  ///< Loading and cooking. May run long, and may make large allocations.
};

}  // namespace sprawl::jobs
