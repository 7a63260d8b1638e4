#pragma once

#include <cstdint>

namespace sprawl::ai {

/// What a traffic light shows.
enum class Light : std::uint8_t { red, amber, green };

}  // namespace sprawl::ai
