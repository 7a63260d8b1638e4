#pragma once

#include <cstdint>
#include <span>

namespace sprawl::render {

/// 64 x 64 words, each with two independent masks in its halves. A mask tiles, holds every rank once, and has almost no
/// low frequencies. It is the same on every machine. Threads: any; the first call takes some milliseconds.
[[nodiscard]] std::span<const std::uint32_t> blue_noise();

}  // namespace sprawl::render
