#pragma once

#include <cstddef>
#include <cstdint>

namespace sprawl::gpu {

/// What a queue is for. A role that the device has no queue for shares the main one.
enum class QueueRole : std::uint8_t { main, compute, transfer };
constexpr std::size_t kQueueRoles = 3;

}  // namespace sprawl::gpu
